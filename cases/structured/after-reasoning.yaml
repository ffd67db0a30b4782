purpose: The schema binds the answer and not the reasoning before it.
stream: [true]
request:
  json_output:
    type: object
    properties:
      total: {type: integer}
    required: [total]
    additionalProperties: false
turns:
  - user: Think, then give the total of three dozen eggs in JSON.
    model:
      - reasoning: Three times twelve is thirty-six.
      - text: '{"total": 36}'
    # A server may also force the JSON from the first token.
    expect: {agreed: false}
