purpose: The real opencode runs a shell command and shows the answer.
parameters:
  version: ["1.19.5"]
driver: opencode@${version}
needed_by: [opencode]
apis: [chat]
stream: [true]
turns:
  - user: Run sh unpack.sh and say what the barrel held.
    tripwire:
      missing: [interactive CLI tool that helps users, Executes a given bash command]
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - call: bash
        arguments: {command: sh unpack.sh}
  - results: [The barrel held a dozen green pears]
    model:
      - text: It held twelve pears from Zürich.
