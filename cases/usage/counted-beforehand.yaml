purpose: /responses/input_tokens gives what the request then uses, with its instructions and its tools.
apis: [responses]
stream: [false]
request:
  responses: {instructions: "You are the porter of a small hotel, and you answer each guest in one short and friendly sentence."}
tools: [get_weather, read_file]
turns:
  - user: Without any tool, wish the guest a good morning.
    also: [input_tokens]
    model:
      - text: Good morning.
