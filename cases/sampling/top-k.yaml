purpose: A top_k that the server accepts reaches the sampler.
not_on: {responses: Neither OpenAI nor its SDK has the field there.}
stream: [false]
request:
  max_tokens: 288
  fields: {temperature: 1, top_p: 1, top_k: 2}
turns:
  - user: Draw-your-tokens-7Q
    expect: {draws: true, answer: served-or-refused}
