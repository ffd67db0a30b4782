purpose: The request's temperature reaches the sampler.
parameters:
  temperature: {greedy: 0, low: 0.25, full: 1}
stream: [false]
request:
  max_tokens: 288
  fields: {temperature: "${temperature}", top_p: 1}
turns:
  - user: Draw-your-tokens-7Q
    # Some hosted models take no temperature but their own.
    expect: {draws: true, answer: served-or-refused}
