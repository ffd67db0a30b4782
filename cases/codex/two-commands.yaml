purpose: Codex 0.177 allows parallel calls, and sends both outputs back in one request.
client: codex-0.177
turns:
  - user: Run `pwd` and `whoami` as two exec_command calls at once, giving only cmd.
    model:
      - text: I will run both.
      - call: exec_command
        arguments: {cmd: pwd}
      - call: exec_command
        arguments: {cmd: whoami}
  - results: ["Exit code 0\n/home/dev/project\n", "Exit code 0\nbuild-account-seven\n"]
    model:
      - text: You are build-account-seven, in /home/dev/project.
