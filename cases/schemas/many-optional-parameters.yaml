purpose: A tool with 110 optional parameters is accepted, and a required call is still enforced.
sources: [ggml-org/llama.cpp#21139]
stream: [true]
tools: [control-panel/*]
request: {tool_choice: required}
turns:
  - user: On the control panel set kitchen_light to 3 and study_timer to 9, and nothing else.
    contrary:
      - text: I would rather leave the panel alone.
    model:
      - call: set_controls
        arguments: {kitchen_light: 3, study_timer: 9}
