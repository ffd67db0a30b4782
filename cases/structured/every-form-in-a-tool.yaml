purpose: In a strict tool, each form of JSON Schema is refused, or else is enforced and allows its valid values.
parameters:
  group:
    [types, structure, bounds, patterns, escapes, rare-patterns, lookaround, annotations, open, sizes, unions,
     conditions, references, draft-7, disputed]
apis: [chat]
not_on: {responses: "it is about the engine, which every API shares", messages: "it is about the engine, which every API shares"}
stream: [false]
tags: [costly]
schema_forms: {use: strict-call, group: "${group}"}
turns:
  - user: "For the sheet on ${group}, call the strict tool with exactly this:"
