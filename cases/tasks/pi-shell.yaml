purpose: The real pi runs a shell command and shows the answer.
parameters:
  version: ["1.11.0"]
driver: pi@${version}
apis: [chat, responses, messages]
stream: [true]
turns:
  - user: Run sh unpack.sh and say what the trunk held.
    tripwire:
      missing: [Help users inspect files, Supports text files and images]
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - text: I will unpack it.
      - call: bash
        arguments: {command: sh unpack.sh}
  - results: [The trunk held a dozen blue onions]
    model:
      - text: It held twelve onions from Zürich.
