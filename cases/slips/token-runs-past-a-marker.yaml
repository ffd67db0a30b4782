purpose: One token may end the marker that opens a call and start the name of a tool that was not offered.
sources: [ggml-org/llama.cpp#19503]
tools: [get_weather]
turns:
  - user: List what you can do for the weather in Celje.
    request: {max_tokens: 96}
    model:
      # `=list` is one token of Qwen3. A lazy grammar that starts at `<function=` gets the rest of it unchecked.
      - raw:
          qwen-xml: [<tool_call>, "\n", <, function, =list, ">\n", </, function, ">\n", </tool_call>]
    expect:
      agreed: false
      reply: [{call: list}]
