purpose: A tool result may be an empty string, as from a command that prints nothing.
stream: [true]
needed_by: [openai-sdk]
tools: [run_shell]
turns:
  - history:
      - user: Create the folder named archive, then tell me when it is done.
      - assistant: [{call: run_shell, arguments: {command: mkdir archive}}]
      - results: [""]
    cue: Create the folder named archive, then tell me
    model:
      - text: The folder is there.
