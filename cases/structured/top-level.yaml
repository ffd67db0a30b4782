purpose: An answer's schema that is an array, a reference or a union is refused, or else enforced.
parameters:
  top:
    array: {name: list, schema: {type: array, items: {type: integer}}, wrong: '["four"]', right: "[4]"}
    ref:
      name: record
      schema: {$ref: "#/$defs/Legs", $defs: {Legs: &legs {type: object, properties: {legs: {type: integer}}, required: [legs], additionalProperties: false}}}
      wrong: '{"legs": "four"}'
      right: '{"legs": 4}'
    any-of: {name: record, schema: {anyOf: [{type: "null"}, *legs]}, wrong: '{"legs": "four"}', right: '{"legs": 4}'}
apis: [chat]
not_on: {responses: "it is about the engine, which every API shares", messages: "it is about the engine, which every API shares"}
stream: [false]
request:
  max_tokens: 96
  json_output: ${top.schema}
turns:
  - user: "Give the legs of a goat as this JSON ${top.name}: ${top.wrong}"
    contrary:
      - text: ${top.wrong}
    model:
      - text: ${top.right}
    expect: {answer: served-or-refused}  # OpenAI takes only a plain object here.
