purpose: With previous_response_id, the model gets an earlier turn of text and two calls as one turn.
apis: [responses]
delivery: stored
stream: [true]
tools: [get_weather]
turns:
  - user: Say that you will look, and get the weather in Umeå and in Faro with two calls at once.
    model:
      - text: I will look at both.
      - {call: get_weather, arguments: {city: Umeå}}
      - {call: get_weather, arguments: {city: Faro}}
  - results: [Light snow in the north since dawn, Warm wind on the southern coast]
    model: [{text: Snow there and wind here.}]
