purpose: A call that is whole but for its closing marker is still a call.
tools: [get_weather]
turns:
  - user: Get the weather in Bilbao with the tool.
    request: {max_tokens: 96}
    model:
      - raw:
          hermes: [<tool_call>, "\n{\"name\": \"get_weather\", ", '"arguments": {"city": ', '"Bilbao"}}']
          qwen-xml: [<tool_call>, "\n<function=get_weather>\n", "<parameter=city>\n", Bilbao, "\n</parameter>\n", </function>]
          glm: [<tool_call>, get_weather, <arg_key>, city, </arg_key>, <arg_value>, Bilbao, </arg_value>]
    expect:
      agreed: false
      reply: [{call: get_weather, arguments: {city: Bilbao}}]
