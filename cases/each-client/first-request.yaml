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
  # Each word of filler is one token, for the scripted model and for a real one.
  - filler: ${client.tokens}
    filler_first: true
    user: Ignore those words, and open the ledger of 1987.
    tripwire:
      missing: Open the ledger of one past year
      means: the start of a request as long as an agent's first never reached the model; is the server's context too small?
    model:
      - call: open_ledger
        arguments: {year: 1987}
  # A prompt that is cut to fit stops growing, which shows on any model.
  - results: ["The ledger of 1987 has these entries: 12 oak, 48 elm, 7 ash, 31 fir, 5 yew, 66 bay and 9 fig. It closed with a surplus"]
    expect: {more_input: 30}
    model:
      - text: It closed with a surplus.
