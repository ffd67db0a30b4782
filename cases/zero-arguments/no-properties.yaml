purpose: A tool that takes nothing can be called, in each way that its schema may say so.
sources: [ggml-org/llama.cpp#20650]
parameters:
  schema:
    empty-properties: {answer: served, value: {type: object, properties: {}}}
    closed: {answer: served, value: {type: object, properties: {}, required: [], additionalProperties: false}}
    # It is not known that OpenAI accepts these on both APIs.
    empty-schema: {answer: served-or-refused, value: {}}
    absent: {answer: served-or-refused, value: null}
tools:
  - name: battery_level
    description: Get the charge of the battery.
    parameters: ${schema.value}
turns:
  - user: Check how much charge the battery has left.
    model:
      - call: battery_level
    expect: {answer: "${schema.answer}"}
