purpose: A stop sequence that starts inside a failed match of itself is still found.
apis: [chat, messages]
stream: [true]
request:
  chat: {stop: ["==>"]}
  messages: {stop_sequences: ["==>"]}
turns:
  - user: Draw a long arrow of equals signs from x to y.
    model:
      - text: x===>y
        write: {split: every-character}
    expect:
      reply:
        - text: x=
