purpose: A request with no max_tokens is served or gets a 4xx, never a 5xx.
apis: [messages]
stream: [false]
request: {omit: [max_tokens]}
turns:
  - user: With no limit set, name one metal.
    model:
      - text: Iron.
    expect: {answer: served-or-refused}
