purpose: The real OpenAI Agents SDK sends back a turn of reasoning, text and a call, and shows the answer.
parameters:
  version: ["0.30.0"]
driver: openai-agents@${version}
apis: [chat, responses]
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
