purpose: A tool that takes nothing can be called, in each way that its schema may say so.
sources: [ggml-org/llama.cpp#20650]
parameters:
  schema:
    empty-properties: {type: object, properties: {}}
    closed: {type: object, properties: {}, required: [], additionalProperties: false}
    empty-schema: {}
    absent: null
tools:
  - name: battery_level
    description: Get the charge of the battery.
    parameters: ${schema}
turns:
  - user: Check how much charge the battery has left.
    model:
      - call: battery_level
