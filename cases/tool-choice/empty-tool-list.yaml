purpose: An empty list of tools with tool_choice auto is a plain request, or is cleanly refused.
not_on: {messages: "the API has no such field"}
stream: [true]
request:
  fields: {tools: [], tool_choice: auto}
turns:
  - user: Give this conversation a title of three words.
    model:
      - text: A Short Chat
    expect: {answer: served-or-refused}
