purpose: A schema for the answer leaves the model free to call a tool first, unless the pair is cleanly refused.
stream: [true]
tools: [get_weather]
request:
  json_output:
    type: object
    properties:
      degrees: {type: integer}
    required: [degrees]
    additionalProperties: false
turns:
  - user: Get the weather in Hobart with the tool, then report the degrees in JSON.
    model:
      - call: get_weather
        arguments: {city: Hobart}
    expect: {answer: served-or-refused}
