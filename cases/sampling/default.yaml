purpose: A request with no temperature gets the one that the server is set up with.
stream: [false]
request:
  max_tokens: 288
  fields: {top_p: 1}
  omit: [temperature]
turns:
  - user: Draw-your-tokens-7Q
    expect: {draws: true}
