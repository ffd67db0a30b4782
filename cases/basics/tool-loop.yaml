purpose: The server takes its own calls back with their results, round after round, up to the answer.
sources: [BerriAI/litellm#33678]
needed_by: [codex, opencode, openai-sdk]
tools: [read_file]
turns:
  - user: Read start.txt and follow its pointers until you find the door code.
    model:
      - call: read_file
        arguments: {path: start.txt}
  - results: [The door code has moved. Read hallway.txt next.]
    model:
      - call: read_file
        arguments: {path: hallway.txt}
  - results: [You have arrived. The door code is 7291.]
    model:
      - text: The code is 7291.
