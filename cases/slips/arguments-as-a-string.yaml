purpose: Arguments that the model writes as a string of JSON are not encoded a second time.
tools: [get_weather]
turns:
  - user: Get the weather in Ostrava with the tool.
    request: {max_tokens: 96}
    model:
      - raw:
          hermes:
            [<tool_call>, "\n{\"name\": \"get_weather\", ", '"arguments": ', '"{\"city\": \"Ostrava\"}"', "}\n", </tool_call>]
    expect:
      agreed: false
      reply: [{call: get_weather, arguments: {city: Ostrava}}]
