purpose: The first request of an opencode session is served, with its integer bounds of 2^53 and its max_tokens of 32000.
client: opencode
turns:
  - user: Without using a tool, tell me in one sentence what a compiler does.
    model:
      - text: A compiler turns source code into a program that a machine can run.
