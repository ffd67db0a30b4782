purpose: Where one call ends and the next begins does not depend on how much of a call each token holds.
sources: [vllm-project/vllm#31778]
parameters:
  split: [whole, every-character]
stream: [true]
tools: [add, get_weather]
request: {parallel_tool_calls: true}
turns:
  - user: For the ${split} report, add 8 and 5 and get the weather in Perth, with two calls at once.
    model:
      - call: add
        arguments: {a: 8, b: 5}
        write: {split: "${split}"}
      - call: get_weather
        arguments: {city: Perth}
        write: {split: "${split}"}
