purpose: A string's maxLength is accepted at and around the sizes where grammars give out, at any depth.
sources: [ggml-org/llama.cpp#27087, ggml-org/llama.cpp#25746, docker/model-runner#534]
parameters:
  bound: [1999, 2000, 2001, 65536]
stream: [true]
tools:
  - name: file_report
    description: File a report.
    parameters:
      type: object
      properties:
        title: &bounded {type: string, maxLength: "${bound}"}
        details:
          type: object
          properties:
            body: *bounded
      required: [title]
request: {tool_choice: required}
turns:
  - user: File a report titled Leak, with no details.
    # A server that gives up on the grammar still answers 200, but no longer forces the call.
    contrary:
      - text: I would rather not file it.
    model:
      - call: file_report
        arguments: {title: Leak}
