purpose: A developer message reaches the model.
not_on: {messages: it has no developer role}
turns:
  - history:
      - developer: Never round a sum of money in an answer.
    user: How much did the shop take in yesterday?
    mirror: true
