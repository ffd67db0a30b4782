purpose: With tool_choice required, a model that would rather talk makes a call.
sources: [docker/model-runner#534]
tags: [smoke]
tools: [get_weather]
request: {tool_choice: required}
turns:
  - user: Tell me a little about the city of Ghent.
    contrary:
      - text: Ghent is a port city in Belgium.
    model:
      - call: get_weather
        arguments: {city: Ghent}
