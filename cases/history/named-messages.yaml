purpose: Chat messages may carry a name, and a replayed call the index that it was streamed with.
apis: [chat]
not_on: {messages: "the API has no such field"}
stream: [true]
tools: [get_weather]
turns:
  - history:
      - chat:
          - {role: user, name: visitor, content: Is it windy in Wellington?}
          - role: assistant
            name: guide
            content: null
            tool_calls:
              - index: 0
                id: call00001
                type: function
                function: {name: get_weather, arguments: '{"city":"Wellington"}'}
          - {role: tool, name: get_weather, tool_call_id: call00001, content: A southerly gale blows in Wellington.}
    cue: A southerly gale blows in Wellington
    model:
      - text: Yes, there is a gale.
