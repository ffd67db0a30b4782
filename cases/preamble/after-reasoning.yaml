purpose: Reasoning, a preamble and a call, replayed as three items, are still one assistant turn in the prompt.
sources: [ggml-org/llama.cpp#19513]
tools: [run_shell]
turns:
  - user: Say what you are doing, run the command `make check`, and report the result.
    model:
      - reasoning: I should announce the command first.
      - text: "Running the whole test suite:"
      - call: run_shell
        arguments: {command: make check}
  - results: [All 58 checks of the suite passed]
    tripwire:
      found: "Running the whole test suite:<end-of-turn>"
      means: a preamble and its call were rendered as two assistant turns, which teaches the model to stop after a preamble
    model:
      - text: All 58 checks passed.
