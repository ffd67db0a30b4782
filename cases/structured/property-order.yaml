purpose: A JSON answer may have its keys in the schema's order, where that is not alphabetical.
stream: [true]
request:
  max_tokens: 96
  json_output:
    type: object
    properties:
      thought: {type: string}
      answer: {type: integer}
    required: [thought, answer]
    additionalProperties: false
turns:
  - user: In JSON, give a short thought and then the number of legs on two hens.
    model:
      - text: '{"thought": "Two each.", "answer": 4}'
    # JSON objects have no order, so a gateway may sort the schema, and a grammar then holds the model to that.
    expect: {agreed: false}
