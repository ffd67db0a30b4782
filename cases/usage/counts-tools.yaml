purpose: Input tokens count the tools on offer.
stream: [false]
turns:
  - user: Say hi, with no tools in sight.
    model:
      - text: Hi.
  - fresh: true
    tools: [get_weather, read_file, write_file, run_shell, list_tasks]
    user: Say hi, and leave the tools be.
    model:
      - text: Hi.
    expect: {more_input: 15}
