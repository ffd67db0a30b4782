purpose: The real opencode 2 sends back a turn of reasoning, text and a call, and shows the answer.
parameters:
  version: ["2.2.5"]
driver: opencode-2@${version}
apis: [chat]
stream: [true]
turns:
  - user: Think first, then run sh unpack.sh and weigh the chest.
    model:
      - reasoning: The script prints the weight.
      - text: I will run the script.
      - call: shell
        arguments: {command: sh unpack.sh}
  - results: [The red chest weighs nine kilograms]
    model:
      - reasoning: That is the weight.
      - text: It weighs nine kilograms.
