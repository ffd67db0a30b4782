purpose: A stored response lists its request's input items in order.
apis: [responses]
stream: [false]
request: {responses: {store: true}}
tools: [get_weather]
turns:
  - history:
      - user: How is the weather in Cork?
      - assistant: [{call: get_weather, arguments: {city: Cork}}]
      - results: [Soft rain over the river]
      - assistant: [{text: It is raining.}]
    user: Would a coat be wise, in one word?
    also: [input_items]
    model: [{text: "Yes."}]
