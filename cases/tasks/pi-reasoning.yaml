purpose: The real pi sends back a turn of reasoning, text and a call, and shows the answer.
parameters:
  version: ["1.11.0"]
driver: pi@${version}
apis: [chat, responses, messages]
stream: [true]
turns:
  - user: Think first, then run sh unpack.sh and weigh the trunk.
    model:
      - reasoning: The script prints the weight.
      - text: I will run the script.
      - call: bash
        arguments: {command: sh unpack.sh}
  - results: [The blue trunk weighs nine kilograms]
    model:
      - reasoning: That is the weight.
      - text: It weighs nine kilograms.
