purpose: An output limit larger than the context is served or cleanly refused.
stream: [true]
turns:
  - user: Name the chemical symbol of gold, and nothing more.
    request: {max_tokens: 10000000}
    model:
      - text: Au
    expect: {answer: served-or-refused}
