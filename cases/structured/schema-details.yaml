purpose: Types, enums, required keys and closed objects are all enforced, not only that the answer is JSON.
sources: [ggml-org/llama.cpp#21922]
parameters:
  breach:
    type: {ask: with the stars spelt as a word, text: '{"stars": "four", "taste": "good"}'}
    enum: {ask: with the taste given as splendid, text: '{"stars": 4, "taste": "splendid"}'}
    missing-key: {ask: and leave the taste out, text: '{"stars": 4}'}
    extra-key: {ask: and add a key for the total, text: '{"stars": 4, "taste": "good", "total": 9}'}
stream: [true]
request:
  json_output:
    type: object
    properties:
      stars: {type: integer}
      taste: {type: string, enum: [good, bad]}
    required: [stars, taste]
    additionalProperties: false
turns:
  - user: Rate a good four-star lunch in JSON, ${breach.ask}.
    contrary:
      - text: ${breach.text}
    model:
      - text: '{"stars": 4, "taste": "good"}'
