purpose: A request with as many tokens as the agent's real first one reaches the model whole, from its start.
sources: [ollama/ollama#14259]
client: ${client.shape}
stream: ${client.streams}
abridged: true
tools:
  - name: open_ledger
    description: Open the ledger of one past year.
    parameters: {type: object, properties: {year: {type: integer}}, required: [year]}
turns:
  # Each word of filler is one token, and about one for a real model.
  - filler: ${client.tokens}
    filler_first: true
    user: Ignore those words, and open the ledger of 1987.
    tripwire:
      missing: Open the ledger of one past year
      means: the start of a long request was cut off
    model:
      - call: open_ledger
        arguments: {year: 1987}
  # A prompt that is cut to fit stops growing, which shows on any model.
  - results: ["Entries: 12, 48, 7, 31, 5, 66 and 9. The ledger of 1987 closed with a surplus"]
    expect: {more_input: 8}
    model:
      - text: It closed with a surplus.
