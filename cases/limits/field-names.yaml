purpose: The chat API's output limit holds under its current name and under its older one.
sources: [abetlen/llama-cpp-python#1907]
parameters:
  field:
    max_completion_tokens: {sent: {max_completion_tokens: 16}, other: max_tokens}
    max_tokens: {sent: {max_tokens: 16}, other: max_completion_tokens}
apis: [chat]
not_on: {messages: "the API has no such field"}
request:
  max_tokens: 16
  chat: ${field.sent}
  omit: ["${field.other}"]
turns:
  - user: Explain in a hundred words why the sky is blue.
    model:
      - text: >-
          Sunlight holds every colour, and tiny molecules of air scatter short waves far more strongly than
          long ones, so blue light reaches your eyes from all directions while red mostly travels straight on.
    expect: {answer: cut}
