purpose: A request for reasoning effort is served, or refused where the model has no such setting.
parameters:
  effort: [low, high]
apis: [chat, responses, messages]
stream: [true]
request:
  chat: {reasoning_effort: "${effort}"}
  responses: {reasoning: {effort: "${effort}"}}
  messages: {output_config: {effort: "${effort}"}}
turns:
  - user: How many sides does a heptagon have?
    model:
      - text: It has seven sides.
    expect: {answer: served-or-refused}
