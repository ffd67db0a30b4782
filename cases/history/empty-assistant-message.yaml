purpose: An earlier answer with no text does not block the conversation.
sources: [defilantech/LLMKube#935]
parameters:
  shape:
    empty-string:
      agreed: true
      message:
        chat: [{role: assistant, content: ""}]
        responses: [{role: assistant, content: ""}]
    # OpenAI's chat API asks for content or calls, so a refusal of this one is only noted.
    no-content:
      agreed: false
      message:
        chat: [{role: assistant, content: null}]
        responses: [{type: message, role: assistant, content: []}]
apis: [chat, responses]
not_on: {messages: "it takes no empty message"}
stream: [true]
turns:
  - history:
      - user: Name a stringed instrument.
      - ${shape.message}
    user: I got no answer. Please name a stringed instrument.
    model:
      - text: The cello.
    expect: {agreed: "${shape.agreed}"}
