purpose: opencode gets a shell call, sends its output back, and gets the answer.
client: opencode
turns:
  - user: Run `git branch --show-current` with bash, giving only command, and tell me the branch.
    model:
      - call: bash
        arguments: {command: git branch --show-current}
  - results: ["feature/quieter-retry-logging\n"]
    model:
      - text: You are on feature/quieter-retry-logging.
