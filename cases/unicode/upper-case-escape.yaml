purpose: Escapes with upper-case hex digits decode like lower-case ones.
sources: [ggml-org/llama.cpp#16415]
tools: [save_note]
turns:
  - user: "Save this as a note for the breakfast menu: café 🍞"
    model:
      - raw:
          hermes:
            - <tool_call>
            - "\n"
            - '{"name": "save_note", "arguments": {"text": "caf'
            - \u00E
            - '9 \uD83C'
            - \uDF
            - '5E"}}'
            - "\n"
            - </tool_call>
    expect:
      reply:
        - call: save_note
          arguments: {text: café 🍞}
