purpose: An assistant message with a call is accepted with its content absent, null or empty.
parameters:
  content:
    absent:
      role: assistant
      tool_calls: &calls
        - {id: call00001, type: function, function: {name: get_weather, arguments: '{"city":"Bergen"}'}}
    "null": {role: assistant, content: null, tool_calls: *calls}
    empty: {role: assistant, content: "", tool_calls: *calls}
apis: [chat]
not_on: {messages: "the API has no such field"}
stream: [true]
tags: [smoke]
needed_by: [opencode, openai-sdk]
tools: [get_weather]
turns:
  - history:
      - user: Do I need an umbrella in Bergen?
      - chat:
          - ${content}
          - {role: tool, tool_call_id: call00001, content: Heavy rain in Bergen until midnight.}
    cue: Heavy rain in Bergen until midnight
    model:
      - text: Yes, take an umbrella.
