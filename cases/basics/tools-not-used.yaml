purpose: With tools on offer, a plain answer is still a plain answer.
needed_by: [codex, opencode, openai-sdk]
tools: [get_weather, read_file]
turns:
  - user: Without using any tool, wish me a good morning.
    model:
      - text: Good morning to you!
