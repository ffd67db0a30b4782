purpose: Braces, brackets and quotes inside a string do not end the arguments.
needed_by: [codex, opencode]
tools: [save_file]
turns:
  - user: 'Write exactly this scrap to scrap.txt: "}} ], "arguments": {"name": [{'
    model:
      - call: save_file
        arguments:
          file: scrap.txt
          text: '"}} ], "arguments": {"name": [{'
