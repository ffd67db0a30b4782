purpose: Messages or input that are a number, or a list of numbers, get a 4xx before any stream starts.
parameters:
  value:
    number: 42
    list-of-numbers: [42]
apis: [chat, responses, messages]
turns:
  - user: This message is replaced.
    request:
      chat: {messages: "${value}"}
      responses: {input: "${value}"}
      messages: {messages: "${value}"}
    expect: {answer: refused}
