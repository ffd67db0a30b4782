purpose: Braces, brackets and quotes inside a string do not end the arguments.
needed_by: [codex, opencode]
tools: [write_file]
turns:
  - user: 'Write exactly this scrap to scrap.txt: "}} ], "arguments": {"name": [{'
    model:
      - call: write_file
        arguments:
          path: scrap.txt
          content: '"}} ], "arguments": {"name": [{'
