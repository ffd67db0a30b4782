purpose: In opencode's loop, each prompt has what was sent, and starts with the prompt before it.
client: opencode
abridged: true
turns:
  - user: Use glob with only the pattern **/*.ini and say what is there.
    mirror: true
    model:
      - {call: glob, arguments: {pattern: "**/*.ini"}}
  - results: [/home/dev/project/tools/lint.ini]
    mirror: true
