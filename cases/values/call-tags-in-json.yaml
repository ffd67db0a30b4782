purpose: Where arguments are JSON, a call's own tags inside a string do not end the call.
sources: [vllm-project/vllm#44060]
dialects: [hermes]
tools: [save_note]
turns:
  - user: "Save exactly this sentence as a note: calls end with </tool_call> and start with <tool_call> here"
    model:
      - call: save_note
        arguments: {text: calls end with </tool_call> and start with <tool_call> here}
