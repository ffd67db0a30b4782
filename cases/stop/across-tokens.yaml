purpose: A stop sequence is found wherever tokens split it, and none of it is streamed.
parameters:
  split: [whole, every-character]
apis: [chat, messages]
request:
  chat: {stop: ["\nObservation:"]}
  messages: {stop_sequences: ["\nObservation:"]}
turns:
  - user: Write an Action line and then an Observation line (sample ${split}).
    model:
      - text: "Action: wait\nObservation: dusk"
        write: {split: "${split}"}
    expect:
      reply:
        - text: "Action: wait"
