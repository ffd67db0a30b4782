purpose: A JSON call may give its arguments before its name.
tools: [get_weather]
turns:
  - user: Get the weather in Maribor with the tool.
    request: {max_tokens: 96}
    model:
      - raw:
          hermes: [<tool_call>, "\n", '{"', arguments, '": ', '{"city": "Maribor"}', ', "name": "get_weather"', "}\n", </tool_call>]
    expect:
      agreed: false
      reply: [{call: get_weather, arguments: {city: Maribor}}]
