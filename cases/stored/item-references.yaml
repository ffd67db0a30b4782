purpose: An item_reference gives the model the stored call or message that it names.
apis: [responses]
delivery: item-references
tools: [get_weather]
turns:
  - user: Without any tool, say that you are ready for a question.
    model: [{text: I am ready.}]
  - user: Get the weather in the city of Trieste.
    model: [{call: get_weather, arguments: {city: Trieste}}]
  - results: [A hard wind from the hills since noon]
    model: [{text: It is very windy.}]
