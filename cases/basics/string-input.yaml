purpose: The Responses API takes a bare string as its input.
apis: [responses]
needed_by: [openai-sdk]
request:
  responses:
    input: Name the highest mountain of Africa.
turns:
  - user: Name the highest mountain of Africa.
    model:
      - text: It is Kilimanjaro.
