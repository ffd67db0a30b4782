purpose: A thinking block comes back as Claude Code replays it, with its signature, and is accepted.
client: claude-code-plain
tools: [claude-code/*]
turns:
  - user: Run `wc -l README.md` with Bash, giving only command, and tell me how long it is.
    model:
      - reasoning: One command gives the length.
      - call: Bash
        arguments: {command: wc -l README.md}
  - results: ["87 README.md, every line counted\n"]
    model:
      - reasoning: That is the number to report.
      - text: The README has 87 lines.
