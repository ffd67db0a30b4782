purpose: A request with no messages or input gets a 4xx before any stream starts.
tags: [smoke]
turns:
  - user: This message is never sent.
    request:
      omit: [messages, input]
    # OpenAI refuses it. A server that answers anyway loses nothing that a client sent.
    expect: {answer: refused, agreed: false}
