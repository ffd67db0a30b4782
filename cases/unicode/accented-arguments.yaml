purpose: Accented letters in arguments are sent once, not escaped and then again unescaped.
sources: [vllm-project/vllm#13826]
tools: [get_weather]
turns:
  - user: Get the weather, keeping the accent, in the city of São Paulo.
    model:
      - call: get_weather
        arguments: {city: São Paulo}
