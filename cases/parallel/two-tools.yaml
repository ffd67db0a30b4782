purpose: Calls to two different tools in one turn both arrive, in order.
sources: [ggml-org/llama.cpp#16415, sgl-project/sglang#24293, sgl-project/sglang#39782]
tags: [smoke]
tools: [add, multiply]
request: {parallel_tool_calls: true}
turns:
  - user: With two calls at once, add 11 and 49, then multiply 3 by 12.
    model:
      - call: add
        arguments: {a: 11, b: 49}
      - call: multiply
        arguments: {a: 3, b: 12}
