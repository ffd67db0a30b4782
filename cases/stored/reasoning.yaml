purpose: With an id in place of a reply, the model gets the reasoning that led to its call.
apis: [responses]
parameters:
  by: [stored, item-references]
delivery: ${by}
stream: [true]
tools: [get_weather]
turns:
  - user: Think about which city is the capital of Estonia, then get its weather.
    model:
      - reasoning: The capital of Estonia is Tallinn, so I ask for that.
      - {call: get_weather, arguments: {city: Tallinn}}
  - results: [Sleet over the old harbour all day]
    model: [{text: It is sleeting in Tallinn.}]
