purpose: The Responses API takes a bare string as its input.
apis: [responses]
not_on: {messages: "the API has no such field"}
needed_by: [openai-sdk]
request:
  responses:
    input: Name the highest mountain of Africa.
turns:
  - user: Name the highest mountain of Africa.
    model:
      - text: It is Kilimanjaro.
