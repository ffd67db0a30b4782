purpose: Reasoning is kept apart from the call that follows it at once.
needed_by: [codex, opencode]
tools: [get_weather]
turns:
  - user: Think about which city is the capital of Peru, then get its weather.
    model:
      - reasoning: The capital of Peru is Lima.
      - call: get_weather
        arguments: {city: Lima}
