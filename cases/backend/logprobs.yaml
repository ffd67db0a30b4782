purpose: Asking for log probabilities, some of them vanishingly small, does not break the answer.
sources: [vllm-project/vllm#57017]
apis: [chat]
not_on: {messages: "the API has no log probabilities"}
tags: [arithmetic]
request:
  chat: {logprobs: true, top_logprobs: 3}
turns:
  - user: "Repeat this exactly: bright vixens jump over dozy fowl"
    model:
      - {text: bright vixens jump over dozy fowl, exact: true}
    expect: {answer: served-or-refused}
