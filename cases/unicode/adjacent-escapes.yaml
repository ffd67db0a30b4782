purpose: Escapes that follow one another, and begin and end a string, survive a boundary after every character.
sources: [ggml-org/llama.cpp#16415]
tools: [save_lines]
turns:
  - user: "Save these two lines for the travel diary: 東京🗼 and éà"
    model:
      - call: save_lines
        arguments: {lines: [東京🗼, éà]}
        write: {escape: ascii, split: every-character}
