purpose: Empty arguments that arrive a character at a time are {} once, not an empty string or two pairs of braces.
stream: [true]
tools: [current_time]
turns:
  - user: Use your tool to find out what time it is right now.
    model:
      - call: current_time
        write: {split: every-character}
