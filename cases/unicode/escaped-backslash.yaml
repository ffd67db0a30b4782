purpose: A backslash followed by u in the value itself is not decoded a second time, nor waited on as half an escape.
tools: [save_lines]
turns:
  - user: 'Save these two lines with their backslashes kept as typed: \u2013 and C:\users'
    model:
      - call: save_lines
        arguments: {lines: ['\u2013', 'C:\users']}
        write: {split: every-character}
