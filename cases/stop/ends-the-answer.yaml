purpose: The answer ends just before the earliest stop sequence, given as a string or in a list.
parameters:
  stop:
    string: ;
    list: [violet, ;, never]
apis: [chat]
request:
  chat: {stop: "${stop}"}
turns:
  - user: List the colours of the rainbow, with a semicolon after the warm ones.
    model:
      - text: red, orange, yellow; green, blue, indigo, violet
    expect:
      reply:
        - text: red, orange, yellow
