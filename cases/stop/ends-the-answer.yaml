purpose: The answer ends just before the earliest stop sequence, given as a string or in a list.
sources: [vllm-project/vllm#45807]
parameters:
  stop:
    string: ;
    list: [violet, ;, never]
apis: [chat, messages]
request:
  chat: {stop: "${stop}"}
  messages: {stop_sequences: [violet, ;, never]}
turns:
  - user: List the colours of the rainbow, with a semicolon after the warm ones.
    model:
      - text: red, orange, yellow; green, blue, indigo, violet
    expect:
      reply:
        - text: red, orange, yellow
