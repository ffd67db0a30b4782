purpose: A call arrives with an id, a name, and its arguments as a string of JSON.
sources:
  - ml-explore/mlx#3460
  - huggingface/text-generation-inference#2136
  - ggml-org/llama.cpp#20607
  - BerriAI/litellm#22102
tags: [smoke]
needed_by: [codex, opencode, openai-sdk]
tools: [get_weather]
turns:
  - user: Look up the weather in Tromso with the tool.
    model:
      - call: get_weather
        arguments: {city: Tromso}
