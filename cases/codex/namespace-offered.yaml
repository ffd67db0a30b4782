purpose: The functions inside a namespace tool reach the model.
sources: [lmstudio-ai/lmstudio-bug-tracker#1810, ggml-org/llama.cpp#23229]
apis: [responses]
not_on: {messages: "the API has no namespaces"}
tools:
  - read_file
  - type: namespace
    name: mcp__harbour
    description: Tools of the harbour office.
    tools:
      - name: tide_table
        description: Give the times of high water at one quay.
        strict: false
        parameters:
          type: object
          properties:
            quay: {type: string}
          required: [quay]
turns:
  - user: Without calling anything, say whether you have a tool for tides.
    tripwire:
      missing: times of high water at one quay
      means: the functions of a namespace were dropped
    model:
      - text: Yes, I can look up a tide table.
