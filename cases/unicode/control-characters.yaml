purpose: Control characters, which JSON can hold only as escapes, stay escaped in the arguments.
tools: [save_lines]
turns:
  - user: 'Save the lines of this JSON array of terminal codes: ["\u001b[1mbold", "a\u0000b"]'
    model:
      - call: save_lines
        arguments: {lines: ["\e[1mbold", "a\0b"]}
        write: {split: every-character}
