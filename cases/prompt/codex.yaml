purpose: In Codex's loop, each prompt has what was sent, and starts with the prompt before it.
client: codex-0.177
abridged: true
turns:
  - user: Run `ls docs` with exec_command, giving only cmd, and say what is there.
    mirror: true
    model:
      - {call: exec_command, arguments: {cmd: ls docs}}
  - results: ["Exit code 0\nglossary.md and nothing else\n"]
    mirror: true
