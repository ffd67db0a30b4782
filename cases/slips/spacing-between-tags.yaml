purpose: Newlines between a call's tags may be missing or added.
tools: [get_weather]
turns:
  - user: Get the weather in Aarhus with the tool.
    request: {max_tokens: 96}
    model:
      - raw:
          hermes: [<tool_call>, '{"name":"get_weather",', '"arguments":{"city":', '"Aarhus"}}', </tool_call>]
          qwen-xml: [<tool_call>, <function=get_weather>, <parameter=city>, Aarhus, </parameter>, </function>, </tool_call>]
          glm: [<tool_call>, get_weather, "\n", <arg_key>, city, </arg_key>, "\n", <arg_value>, Aarhus, </arg_value>, "\n", </tool_call>]
    expect:
      agreed: false
      reply: [{call: get_weather, arguments: {city: Aarhus}}]
