purpose: A reasoning item with nothing in it adds nothing, whether its fields are absent, null or empty.
sources: [am17an/llama.cpp#50]
parameters:
  shape:
    no-content: {agreed: true, item: {type: reasoning, id: rs_00001, summary: []}}
    empty-content: {agreed: true, item: {type: reasoning, id: rs_00001, summary: [], content: []}}
    null-content: {agreed: true, item: {type: reasoning, id: rs_00001, summary: [], content: null, encrypted_content: null}}
    # The specification requires a list here, so a refusal of this one is only noted.
    null-summary: {agreed: false, item: {type: reasoning, id: rs_00001, summary: null}}
apis: [responses]
not_on: {messages: "the API has no such field"}
stream: [true]
turns:
  - history:
      - user: Name a citrus fruit.
      - responses: ["${shape.item}"]
      - assistant: [{text: The lemon.}]
    user: Name another citrus fruit, please.
    model:
      - text: The grapefruit.
    expect: {agreed: "${shape.agreed}"}
