purpose: The tool_search tool, reasoning effort and verbosity that Codex sends for a GPT-5 model name are each served or cleanly refused.
apis: [responses]
not_on: {messages: "the API has no such field"}
stream: [true]
tools:
  - run_shell
  - type: hosted
    name: tool_search
    extra:
      execution: client
      description: Find more tools by what they do.
      parameters:
        type: object
        properties:
          query: {type: string}
          limit: {type: number}
        required: [query]
        additionalProperties: false
# Each has a request of its own, since the refusal of one would hide what the others do.
turns:
  - user: &question Run the shell command `uname -r` and nothing else.
    model: &call
      - call: run_shell
        arguments: {command: uname -r}
    expect: {answer: served-or-refused}
  - fresh: true
    tools: [run_shell]
    request: {responses: {reasoning: {effort: medium}}}
    user: *question
    model: *call
    expect: {answer: served-or-refused}
  - fresh: true
    tools: [run_shell]
    request: {responses: {text: {verbosity: low}}}
    user: *question
    model: *call
    expect: {answer: served-or-refused, wanted_by: Codex}
