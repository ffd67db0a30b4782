purpose: In an ordinary tool, each form of JSON Schema is accepted, and values that fit it come through.
sources: [ggml-org/llama.cpp#27397]
parameters:
  group:
    [types, structure, bounds, patterns, escapes, rare-patterns, lookaround, annotations, open, sizes, unions,
     conditions, references, draft-7, disputed]
apis: [chat]
not_on: {responses: "it is about the engine, which every API shares", messages: "it is about the engine, which every API shares"}
stream: [false]
tags: [costly]
schema_forms: {use: call, group: "${group}"}
turns:
  - user: "For the sheet on ${group}, call the tool with exactly these arguments:"
