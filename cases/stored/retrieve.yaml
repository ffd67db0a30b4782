purpose: A stored response is retrieved as the client got it.
apis: [responses]
request: {responses: {store: true}}
tools: [get_weather]
turns:
  - user: Get the weather in the city of Tromsø.
    also: [retrieve]
    model: [{call: get_weather, arguments: {city: Tromsø}}]
  - results: [Northern lights under a clear sky]
    also: [retrieve]
    model: [{text: The sky is clear.}]
