purpose: Arguments that the model writes as a string of JSON are not encoded a second time.
stream: [true]
tools: [get_weather]
turns:
  - user: Get the weather in Ostrava with the tool.
    twin: true
    model:
      - raw:
          hermes:
            [<tool_call>, "\n{\"name\": \"get_weather\", ", '"arguments": ', '"{\"city\": \"Ostrava\"}"', "}\n", </tool_call>]
    expect:
      agreed: false
      reply: [{call: get_weather, arguments: {city: Ostrava}}]
