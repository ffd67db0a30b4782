purpose: No form of JSON Schema in the tools that are offered keeps a required call from being enforced.
parameters:
  group: [all, disputed]
apis: [chat]
not_on: {responses: "it is about the engine, which every API shares", messages: "it is about the engine, which every API shares"}
stream: [false]
tools: [get_weather]
request: {tool_choice: required}
schema_forms: {use: offered, group: "${group}"}
turns:
  - user: Never mind the forms. Might it rain in Bergen?
    contrary:
      - text: It usually does.
    model:
      - call: get_weather
        arguments: {city: Bergen}
