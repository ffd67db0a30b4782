purpose: A JSON call may give its arguments before its name.
stream: [true]
tools: [get_weather]
turns:
  - user: Get the weather in Maribor with the tool.
    twin: true
    model:
      - raw:
          hermes: [<tool_call>, "\n{\"arguments\": ", '{"city": "Maribor"}', ', "name": "get_weather"', "}\n", </tool_call>]
    expect:
      agreed: false
      reply: [{call: get_weather, arguments: {city: Maribor}}]
