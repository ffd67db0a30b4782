purpose: A boundary between a backslash and the quote, backslash, n or t after it leaves the value the same.
tools: [save_lines]
turns:
  - user: 'Save the lines of this JSON array exactly as they are: ["say \"hi\"", "a\tb\nc", "C:\\"]'
    model:
      - call: save_lines
        arguments: {lines: ['say "hi"', "a\tb\nc", 'C:\']}
        write: {split: every-character}
