purpose: A stop sequence never appears in the answer, on any model.
apis: [chat, messages]
tags: [smoke]
request:
  chat: {stop: [four]}
  messages: {stop_sequences: [four]}
turns:
  - user: Count from one to six in lower-case English words.
    contrary:
      - text: one, two, three, four, five, six
    model:
      - text: one, two, three
