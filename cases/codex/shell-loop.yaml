purpose: Codex gets a shell call, sends its output back, and gets the answer.
sources: [lemonade-sdk/lemonade#2674, ggml-org/llama.cpp#20607]
parameters:
  version: ["0.144", "0.177"]
client: codex-${version}
turns:
  - user: Run `git status --short` with exec_command, giving only cmd, and tell me what changed.
    model:
      - call: exec_command
        arguments: {cmd: git status --short}
  - results: ["Exit code 0\n M src/billing/invoice_totals.py\n"]
    model:
      - text: One file changed, src/billing/invoice_totals.py.
