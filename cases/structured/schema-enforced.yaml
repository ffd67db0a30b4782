purpose: A JSON Schema for the answer is enforced on a model that would rather write prose.
sources: [ggml-org/llama.cpp#21922]
tags: [smoke]
request:
  json_output:
    type: object
    properties:
      city: {type: string}
    required: [city]
    additionalProperties: false
turns:
  - user: Which city is the capital of Hungary?
    contrary:
      - text: The capital is Budapest.
    model:
      - text: '{"city": "Budapest"}'
