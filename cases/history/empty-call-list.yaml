purpose: An assistant message whose tool_calls is an empty list is served or cleanly refused.
apis: [chat]
not_on: {messages: "the API has no such field"}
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
