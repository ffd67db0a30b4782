purpose: In an answer's schema, each form of JSON Schema is refused, or else is enforced and allows its valid values.
sources: [ggml-org/llama.cpp#19051, ggml-org/llama.cpp#27580, vllm-project/vllm#45592, vllm-project/vllm#56556, vllm-project/vllm#57550]
parameters:
  group:
    [types, structure, bounds, patterns, escapes, rare-patterns, lookaround, annotations, open, sizes, unions,
     conditions, references, draft-7, disputed]
apis: [chat]
not_on: {responses: "it is about the engine, which every API shares", messages: "it is about the engine, which every API shares"}
stream: [false]
tags: [costly]
schema_forms: {use: answer, group: "${group}"}
turns:
  - user: "For the sheet on ${group}, answer with exactly this JSON:"
