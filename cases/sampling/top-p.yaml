purpose: The request's top_p reaches the sampler.
stream: [false]
request:
  max_tokens: 288
  fields: {temperature: 1, top_p: 0.6}
turns:
  - user: Draw-your-tokens-7Q
    expect: {draws: true, answer: served-or-refused}
