purpose: A call is the same whether it comes in a few long tokens or a character at a time.
sources: [vllm-project/vllm#31778]
parameters:
  split: [whole, every-character]
stream: [true]
tools: [get_weather]
turns:
  - user: Get the weather for Quimby with the tool (sample ${split}).
    model:
      - call: get_weather
        arguments: {city: Quimby}
        write: {split: "${split}"}
