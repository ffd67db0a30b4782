purpose: A model that ends its turn at once gives an empty answer, which the server takes back as history.
sources: [defilantech/LLMKube#935]
turns:
  - user: Reply to this message with nothing at all.
    model: []
  - user: You were silent. Now say that you are still here.
    model:
      - text: I am still here.
