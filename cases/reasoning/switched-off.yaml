purpose: With thinking switched off in the API's own way, the answer comes with no reasoning.
needs: [thinking-off]
apis: [chat, responses, messages]
stream: [false]
request:
  chat: {reasoning_effort: none}
  responses: {reasoning: {effort: none}}
  messages: {thinking: {type: disabled}}
turns:
  - user: At once, say how many legs a beetle has.
    model:
      - text: A beetle has six.
