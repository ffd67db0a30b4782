purpose: A key that `patternProperties` allows is let through in a closed object, or the schema is refused.
stream: [false]
request:
  max_tokens: 96
  json_output:
    type: object
    properties:
      extensions: {type: object, patternProperties: {"^x-": {type: integer}}, additionalProperties: false}
    required: [extensions]
    additionalProperties: false
turns:
  - user: Answer in JSON, with the one extension x-size set to 3.
    model:
      - text: '{"extensions": {"x-size": 3}}'
    expect: {answer: served-or-refused}
