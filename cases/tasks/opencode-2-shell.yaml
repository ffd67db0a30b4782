purpose: The real opencode 2 runs a shell command and shows the answer.
parameters:
  version: ["2.2.5"]
driver: opencode-2@${version}
apis: [chat]
stream: [true]
turns:
  - user: Run sh unpack.sh and say what the chest held.
    tripwire:
      missing: [Help the user accomplish their goals, by finding and replacing exact text]
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - text: I will unpack it.
      - call: shell
        arguments: {command: sh unpack.sh}
  - results: [The chest held a dozen red onions]
    model:
      - text: It held twelve onions from Zürich.
