purpose: A preamble and its call, replayed as the server returned them, are one assistant turn in the prompt.
sources: [ggml-org/llama.cpp#19513]
tools: [read_file]
turns:
  - user: Read the files lexer.c and parser.c one after the other, announcing each.
    model:
      - text: "I will begin with the lexer:"
      - call: read_file
        arguments: {path: lexer.c}
  - results: [int next_token(struct lexer *state);]
    tripwire:
      found: "begin with the lexer:<end-of-turn>"
      means: a preamble and its call were rendered as two assistant turns, which teaches the model to stop after a preamble
    model:
      - text: "Now the parser:"
      - call: read_file
        arguments: {path: parser.c}
