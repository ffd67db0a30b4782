purpose: A call is whole when its closing marker comes in the same step as the end of its arguments.
sources: [vllm-project/vllm#31778]
tools: [get_weather]
turns:
  - user: Get the weather in Porto with the tool.
    request: {max_tokens: 96}
    model:
      - raw:
          hermes: [<tool_call>, "\n{\"name\": \"get_weather\", ", '"arguments": {"city": "Po', "rto\"}}\n</tool_call>"]
          qwen-xml:
            [<tool_call>, "\n<function=get_weather>\n", "<parameter=city>\nPo", "rto\n</parameter>\n</func", "tion>\n</tool_call>"]
          glm: [<tool_call>, get_weather, <arg_key>, city, </arg_key>, <arg_value>, Po, rto</arg_value></tool_call>]
    expect:
      # The marker is spelt in ordinary text here, which a server that knows it by its token id need not see.
      agreed: false
      reply: [{call: get_weather, arguments: {city: Porto}}]
