# An entry applies if all its conditions fit. Each is a pattern with `*`, or a list of them:
# `server` (its tracker), `rule`, `key`, `says` (the finding's message), `case` and `breaks` (a client).
# It gives one or more of:
#   try      a step that has been seen to work. tests/real_servers/test_advice.py takes those for llama-server.
#            Only the first is shown.
#   limit    what the server's own documents say.
#   reports  threads with this symptom that no case cites.
- server: ggml-org/llama.cpp
  key: "error: a later system message"
  says: "*System message must be at the beginning*"
  try: >-
    the model's chat template refuses a later system message; load a copy that renders it, with --chat-template-file
    (`conformance doctor` writes one)
  reports: [ggml-org/llama.cpp#20733, ggml-org/llama.cpp#27107]
- server: ollama/ollama
  rule: prompt.tripwire
  case: each-client/first-request*
  says: "*the start of a long request was cut off*"
  try: start Ollama with OLLAMA_CONTEXT_LENGTH=32768
- key: responses.event-index
  breaks: openai-sdk
  try: with the OpenAI SDK, call responses.create(stream=True) in place of responses.stream()
- server: ggml-org/llama.cpp
  rule: tools.choice
  case: mcp/required-with-large-bound*
  try: take the large maxLength out of the tool's schema, or switch that tool off
- rule: snapshot.match
  try: if the change is meant, run with --snapshot-update

- server: ggml-org/llama.cpp
  key:
    - "schema.enforced: not"
    - "schema.enforced: uniqueItems"
    - "schema.enforced: contains"
    - "schema.enforced: then"
    - "schema.*: patternProperties"
    - "error: a `$ref` to an `$anchor`"
  limit: llama.cpp's grammars/README.md lists this keyword as unsupported.
- server: ggml-org/llama.cpp
  key: "schema.enforced: dependencies"
  limit: llama.cpp's grammars/README.md lists `dependentSchemas` as unsupported.
- server: ggml-org/llama.cpp
  key: "schema.enforced: anyOf"
  limit: llama.cpp's grammars/README.md says that `anyOf` cannot stand beside `properties`.
- server: ggml-org/llama.cpp
  key: "schema.enforced: format"
  limit: llama.cpp's grammars/README.md lists the formats `uri` and `email` as unsupported.
- server: ggml-org/llama.cpp
  key: "schema.enforced: pattern"
  says: "*a pattern with no anchor*"
  limit: llama.cpp's grammars/README.md says that a pattern has to start with `^` and end with `$`.
- server: ggml-org/llama.cpp
  key: "schema.enforced: number bounds"
  limit: llama.cpp's grammars/README.md says that bounds hold only for integers.
- server: ggml-org/llama.cpp
  key: "schema.*: prefixItems"
  limit: llama.cpp's grammars/README.md says that `prefixItems` is broken.
- server: ollama/ollama
  rule: tools.choice
  limit: Ollama's pages on compatibility list `tool_choice` as unsupported.
- server: ollama/ollama
  rule: error.accepted
  case: input/previous-response*
  limit: Ollama's page on OpenAI compatibility lists `previous_response_id` as unsupported.

- server: ggml-org/llama.cpp
  key: "error: an assistant message with no `type`"
  reports: [ggml-org/llama.cpp#26394]
- server: ggml-org/llama.cpp
  key: "error: a reasoning item with no `content`"
  reports: [ggml-org/llama.cpp#28737]
- server: ggml-org/llama.cpp
  key: "responses.required-fields: response lacks *"
  says: ["*created_at*", "*model*"]
  reports: [ggml-org/llama.cpp#20607]
- server: ggml-org/llama.cpp
  rule: tools.choice
  case: tool-choice/named*chat*
  reports: [ggml-org/llama.cpp#26535]
- server: ggml-org/llama.cpp
  rule: tools.strict
  says: "*is not one of*"
  reports: [ggml-org/llama.cpp#28668]
- server: ggml-org/llama.cpp
  rule: reply.arguments
  case: schemas/top-level*
  reports: [ggml-org/llama.cpp#28651]
- server: ollama/ollama
  key: "reply.cut: hidden cut"
  case: "*responses*"
  reports: [ollama/ollama#17239]
- server: ollama/ollama
  rule: tools.strict
  reports: [ollama/ollama#17597]
- server: vllm-project/vllm
  rule: reply.arguments
  case: [schemas/references*, schemas/recursion*, schemas/same-definition-names*, each-client/mcp-tool*]
  says: '*the client got *: "{*'
  reports: [vllm-project/vllm#46924]
- server: vllm-project/vllm
  case: values/call-tags-in-json*
  rule: [reply.calls, tools.arguments-json]
  reports: [vllm-project/vllm#45167]
- server: vllm-project/vllm
  case: [history/empty-assistant-message*responses*, history/refusal-part*responses*]
  says: ["*list index out of range*", "*ResponseOutputRefusal*"]
  reports: [vllm-project/vllm#48237]
- server: BerriAI/litellm
  key: "gateway.failure: success"
  reports: [BerriAI/litellm#40260]
- server: BerriAI/litellm
  rule: output.stop
  case: "*messages*"
  reports: [BerriAI/litellm#37118]
- server: ollama/ollama
  key: "prompt: developer message lost"
  reports: [ollama/ollama#18305]
- server: ollama/ollama
  says: "*element <parameter> closed by </function>*"
  reports: [ollama/ollama#15705, ollama/ollama#18563]
- server: ollama/ollama
  rule: reply.arguments
  says: '*the client got *: "{*'
  reports: [ollama/ollama#17407]
- server: ollama/ollama
  key: ["reply.text: lost", responses.item-done]
  case: "*responses*"
  reports: [ollama/ollama#18343]
- server: ollama/ollama
  key: "messages.required-fields: message.content is null"
  reports: [ollama/ollama#17293]
- server: ollama/ollama
  rule: output.limit
  case: "*max_completion_tokens*"
  reports: [ollama/ollama#7125]
- server: ollama/ollama
  key: "reply.text: shortened"
  case: [basics/text-ends-like-a-marker*, values/text-like-a-call*]
  reports: [ollama/ollama#14835]
- server: ollama/ollama
  key: stored.*
  limit: Ollama's page on OpenAI compatibility lists stateful requests as unsupported.
- server: lemonade-sdk/lemonade
  key: "prompt: later system message lost"
  case: "*messages*"
  reports: [lemonade-sdk/lemonade#2662]
- server: lemonade-sdk/lemonade
  key: "error: a later system message"
  case: "*responses*"
  reports: [lemonade-sdk/lemonade#2674]
- server: BerriAI/litellm
  key: 'responses.required-fields: item of type "reasoning" lacks summary'
  reports: [BerriAI/litellm#41262]
