purpose: "A reasoning item comes back as Codex replays it, with `content` and `encrypted_content: null`, and is accepted."
parameters:
  version: ["0.144", "0.177"]
client: codex-${version}
turns:
  - user: Run `wc -l Makefile` with exec_command, giving only cmd, and tell me the count.
    model:
      - reasoning: The user wants a line count, so one command is enough.
      - call: exec_command
        arguments: {cmd: wc -l Makefile}
  - results: ["Exit code 0\n214 Makefile, counted in full\n"]
    model:
      - reasoning: The output gives the count.
      - text: The Makefile has 214 lines.
