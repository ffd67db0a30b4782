purpose: Usage is the same streamed and not, counts the tools both ways, and agrees with what the model wrote.
sources: [BerriAI/litellm#36114, vllm-project/vllm#40912]
stream: [true]
tools: [get_weather, read_file, write_file, run_shell, list_tasks]
turns:
  - user: Leave the tools be, and name the twelve months.
    twin: true
    model:
      - text: January, February, March, April, May, June, July, August, September, October, November and December.
