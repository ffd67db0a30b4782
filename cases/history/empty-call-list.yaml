purpose: An assistant message whose tool_calls is an empty list is served or cleanly refused.
apis: [chat]
stream: [true]
tools: [get_weather]
turns:
  - history:
      - user: Greet me.
      - chat: [{role: assistant, content: Hello there., tool_calls: []}]
    user: Now say goodbye to me, without any tool.
    model:
      - text: Goodbye for now.
    expect: {answer: served-or-refused}
