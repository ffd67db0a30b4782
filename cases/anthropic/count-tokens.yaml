purpose: count_tokens gives what the request then uses, with its system prompt and its tools.
sources: [router-for-me/CLIProxyAPI#679]
apis: [messages]
stream: [false]
system: You are the porter of a small hotel, and you answer each guest in one short and friendly sentence.
tools: [get_weather, read_file, write_file, run_shell, list_tasks]
turns:
  - user: Without any tool, wish the guest a good night.
    also: [count_tokens]
    model:
      - text: Good night.
