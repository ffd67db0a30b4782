purpose: A request with no temperature gets the one that the server is set up with.
sources: [ollama/ollama#17744]
stream: [false]
request:
  max_tokens: 288
  fields: {top_p: 1}
  omit: [temperature]
turns:
  - user: Draw-your-tokens-7Q
    expect: {draws: true}
