purpose: The real Claude Code runs a shell command and shows the answer.
parameters:
  version: ["2.1.358"]
driver: claude-code@${version}
needed_by: [claude-code]
apis: [messages]
stream: [true]
turns:
  - user: Run sh unpack.sh and say what the basket held.
    tripwire:
      missing: [working with the user toward their goals, Executes a bash command and returns]
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - call: Bash
        arguments: {command: sh unpack.sh}
  - results: [The basket held a dozen purple plums]
    model:
      - text: It held twelve plums from Zürich.
