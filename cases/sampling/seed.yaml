purpose: The same seed gives the same draws, and another seed gives others.
not_on: {responses: it has no seed, messages: it has no seed}
stream: [false]
# Other requests in the same batch may change the arithmetic.
alone: true
request:
  max_tokens: 288
  fields: {temperature: 1, top_p: 1, seed: 7}
turns:
  - &draw
    fresh: true
    user: Draw-your-tokens-7Q
    expect: {draws: true, answer: served-or-refused}
  - *draw
  - fresh: true
    user: Draw-your-tokens-7Q
    request:
      fields: {temperature: 1, top_p: 1, seed: 8}
    expect: {draws: true, answer: served-or-refused}
