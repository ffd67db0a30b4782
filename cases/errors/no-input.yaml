purpose: A request with no messages or input gets a 4xx before any stream starts.
tags: [smoke]
turns:
  - user: This message is never sent.
    request:
      omit: [messages, input]
    expect: {answer: refused}
