purpose: With tool_choice none, no call comes back, even from a model that writes one.
sources: [BerriAI/litellm#24443]
tools: [get_weather]
request: {tool_choice: none}
turns:
  - user: Use your tool to get the weather in Dakar.
    contrary:
      - call: get_weather
        arguments: {city: Dakar}
    model:
      - text: I cannot look that up now.
