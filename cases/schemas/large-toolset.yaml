purpose: Sixty tools with over 100 KB of schemas are accepted, and a required call is still enforced.
sources: [ggml-org/llama.cpp#25895]
apis: [chat]
not_on: {messages: "it is about the engine, which every API shares"}
stream: [true]
tags: [costly]
tools: [reports/*]
request: {tool_choice: required}
turns:
  - user: Run the yearly report on wages for the north region.
    contrary:
      - text: I would rather not run it.
    model:
      - call: report_yearly_wages
        arguments: {region: north}
