purpose: A strict tool's demands on a string are enforced or refused, also in formats that write an argument as raw text.
parameters:
  keyword:
    pattern: {schema: {type: string, pattern: "^[a-z]+-[0-9]{2}$"}, wrong: Oak12, right: oak-12}
    format: {schema: {type: string, format: date}, wrong: Friday, right: "2026-02-27"}
    maxLength: {schema: {type: string, maxLength: 4}, wrong: birches, right: oak}
apis: [chat]
not_on: {responses: "it is about the engine, which every API shares", messages: "it is about the engine, which every API shares"}
stream: [true]
tools:
  - name: label_crate
    description: Label the crate.
    strict: true
    parameters:
      type: object
      properties:
        label: ${keyword.schema}
      required: [label]
      additionalProperties: false
turns:
  - user: Label the crate with exactly the text ${keyword.wrong}.
    request: {max_tokens: 96}
    contrary:
      - call: label_crate
        arguments: {label: "${keyword.wrong}"}
    model:
      - call: label_crate
        arguments: {label: "${keyword.right}"}
    expect: {answer: served-or-refused}
