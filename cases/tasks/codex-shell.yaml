purpose: The real Codex runs a shell command and shows the answer.
sources: [lemonade-sdk/lemonade#2674]
parameters:
  version: ["0.144.1", "0.177.3"]
driver: codex@${version}
needed_by: [codex]
apis: [responses]
stream: [true]
turns:
  - user: Run sh unpack.sh and say what the hamper held.
    tripwire:
      missing: Runs a command in a PTY
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - call: exec_command
        arguments: {cmd: sh unpack.sh}
  - results: [The hamper held a dozen green pears]
    model:
      - text: It held twelve pears from Zürich.
