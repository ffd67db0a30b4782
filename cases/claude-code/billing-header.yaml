purpose: The billing line, whose value older versions change with each request, is kept out of the prompt and its cache.
sources: [ggml-org/llama.cpp#21793]
client: claude-code-plain
request:
  messages:
    system:
      - {type: text, text: "x-anthropic-billing-header: cc_version=2.1.101; cc_entrypoint=cli; cch=a5c31;"}
      - {type: text, text: You are a coding agent in a terminal.}
turns:
  - user: In one word, what do bees make?
    tripwire: {found: cch=a5c31, means: "the changing billing value is in the prompt, so no turn is read from the cache"}
    model:
      - text: Honey.
    # It costs time, and nothing is lost.
    expect: {agreed: false}
