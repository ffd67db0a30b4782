purpose: Reasoning tags inside a value stay in the value.
sources: [vllm-project/vllm#44060]
stream: [true]
tools: [save_note]
turns:
  - user: "Save exactly this reminder as a note: strip <think>these</think> tags"
    twin: true
    model:
      - call: save_note
        arguments: {text: strip <think>these</think> tags}
