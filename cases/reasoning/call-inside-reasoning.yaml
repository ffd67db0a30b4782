purpose: A call that the model only drafts while reasoning is not run.
dialects: [qwen-xml, glm]
tools: [run_shell]
turns:
  - user: Think about whether to delete the build folder, decide against it, and tell me so.
    model:
      - reasoning: I could open a <tool_call> for run_shell here, but deleting is risky.
      - text: I will leave the folder alone.
    # Some parsers end the reasoning at a call marker on purpose, for models that forget to close it.
    expect: {agreed: false}
