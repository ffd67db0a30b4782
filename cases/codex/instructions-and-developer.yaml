purpose: Instructions followed by a developer message are served, even on a template that allows one system message.
sources: [lemonade-sdk/lemonade#2674]
apis: [responses]
not_on: {messages: "the API has no developer messages"}
tags: [smoke]
needed_by: [codex]
request:
  responses:
    instructions: You are a terse assistant for a team of cartographers.
turns:
  - history:
      - developer: Distances are given in kilometres.
    user: About how long is the equator? One sentence, please.
    tripwire:
      missing: [a team of cartographers, Distances are given in kilometres]
      means: the instructions or the developer message never reached the model
    model:
      - text: It is about 40,075 kilometres long.
