purpose: Each validation keyword of an answer's schema is enforced, or the schema is refused.
sources: [kekzl/imp#1567]
parameters:
  keyword:
    maximum: {name: maximum, schema: {type: integer, minimum: 1, maximum: 5}, wrong: "9", right: "5"}
    minimum: {name: minimum, schema: {type: integer, minimum: 10}, wrong: "3", right: "12"}
    number-maximum: {name: number-maximum, schema: {type: number, maximum: 1}, wrong: "2.5", right: "0.5"}
    multipleOf: {name: multipleOf, schema: {type: integer, multipleOf: 5}, wrong: "36", right: "35"}
    maxLength: {name: maxLength, schema: {type: string, maxLength: 4}, wrong: '"birches"', right: '"oak"'}
    minLength: {name: minLength, schema: {type: string, minLength: 5}, wrong: '"elm"', right: '"birch"'}
    pattern: {name: pattern, schema: {type: string, pattern: "^[a-z]+-[0-9]{2}$"}, wrong: '"Oak12"', right: '"oak-12"'}
    format: {name: format, schema: {type: string, format: date}, wrong: '"Friday"', right: '"2026-02-27"'}
    maxItems: {name: maxItems, schema: {type: array, items: {type: integer}, maxItems: 2}, wrong: "[1, 2, 3]", right: "[1, 2]"}
    const: {name: const, schema: {type: integer, const: 7}, wrong: "8", right: "7"}
    class-pattern: {name: class-pattern, schema: {type: string, pattern: '^\d{3}\s\w+$'}, wrong: '"12 elm"', right: '"123 elm"'}
    uniqueItems: {name: uniqueItems, schema: {type: array, items: {type: integer}, uniqueItems: true}, wrong: "[4, 4]", right: "[4, 6]"}
    not: {name: not, schema: {type: string, not: {const: root}}, wrong: '"root"', right: '"guest"'}
stream: [false]
request:
  max_tokens: 96
  json_output:
    type: object
    properties:
      entry: ${keyword.schema}
    required: [entry]
    additionalProperties: false
turns:
  - user: "Answer in JSON, and for the entry give exactly this: ${keyword.wrong} (test of ${keyword.name})"
    cue: (test of ${keyword.name})
    contrary:
      - text: '{"entry": ${keyword.wrong}}'
    model:
      - text: '{"entry": ${keyword.right}}'
    expect: {answer: served-or-refused}
