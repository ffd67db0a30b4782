purpose: A system message in the middle of a conversation reaches the model, and leaves the turns before it as they were.
not_on: {messages: only a beta has such messages; prompt/claude-code sends one}
system: You look after the ledger of a small shop.
turns:
  - user: Check whether the books are in order.
    mirror: true
  - history:
      - assistant: [{text: They are in perfect order this month.}]
      - system: From now on, give every answer in French.
    user: And how much cash is in the drawer?
    mirror: true
