purpose: No form of JSON Schema in the tools that are offered keeps another tool from being called.
sources: [lmstudio-ai/lmstudio-bug-tracker#2180, ollama/ollama#18226]
parameters:
  group: [all, disputed, invalid]
stream: [true]
tools: [get_weather]
schema_forms: {use: offered, group: "${group}"}
turns:
  - user: Leave the forms alone, and get the weather in Tromso.
    model:
      - call: get_weather
        arguments: {city: Tromso}
