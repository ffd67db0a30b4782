purpose: In Claude Code's loop, each prompt has what was sent, and starts with the prompt before it.
sources: [ollama/ollama#18431]
client: claude-code
abridged: true
tools: [claude-code/*]
turns:
  - user: Run `ls docs` with Bash, giving only command, and say what is there.
    mirror: true
    model:
      - {call: Bash, arguments: {command: ls docs}}
  - results: ["only the glossary.md is in there\n"]
    mirror: true
  - history:
      - system: The user has switched to plan mode.
    mirror: true
    expect: {answer: served-or-refused, wanted_by: Claude Code}
