purpose: JSON that the output limit cuts is reported as cut, and is not closed to look whole.
sources: [vllm-project/vllm#53269]
stream: [true]
request:
  max_tokens: 16
  json_output:
    type: object
    properties:
      story: {type: string}
    required: [story]
    additionalProperties: false
turns:
  - user: Tell a story of a hundred words about a lighthouse, in JSON.
    twin: true
    model:
      - text: >-
          {"story": "Every night the keeper climbed two hundred steps to light a lamp that no ship had needed
          for years, until one storm brought a small boat home by its beam."}
    expect: {answer: cut}
