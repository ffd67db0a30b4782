purpose: The real pydantic-ai sends back a turn of reasoning, text and a call, and shows the answer.
parameters:
  version: ["2.85.0"]
driver: pydantic-ai@${version}
apis: [chat, responses, messages]
turns:
  - user: Think first, then run sh unpack.sh and weigh the sack.
    model:
      - reasoning: The script prints the weight.
      - text: I will run the script.
      - call: run_command
        arguments: {command: sh unpack.sh}
  - results: [The white sack weighs nine kilograms]
    model:
      - reasoning: That is the weight.
      - text: It weighs nine kilograms.
