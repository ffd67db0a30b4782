purpose: Each turn of a tool loop reuses the prompt of the turn before, as a repeated request does.
sources: [ggml-org/llama.cpp#21831]
stream: [false]
alone: true
tools: [read_file]
turns:
  # Hosted vendors cache only prompts of more than 1,024 tokens.
  - &opening
    fresh: true
    user: "Read ledger.txt and then the file that it names, and tell me the total. Ignore these notes:"
    filler: 1200
    model:
      - call: read_file
        arguments: {path: ledger.txt}
  - *opening
  - results: [The total is kept in summary.txt this year.]
    expect: {cached: true}
    model:
      - call: read_file
        arguments: {path: summary.txt}
  - results: [The total for this year is 4820.]
    expect: {cached: true}
    model:
      - text: The total is 4820.
