# What the specification allows in a request. records/request_forms.py describes the sections.
fields:
  temperature: [null, 0.0, 0.7, 1, 2]
  top_p: [null, 0.1, 1]
  "n": [null, 1]
  seed: [null, 0, 7, -1, 4294967296, 9007199254740991]
  stop: [null, never said, [never said], ["\n\n\n\n", "§§", END OF LIST, "###"]]
  frequency_penalty: [null, 0, 0.5, -0.5]
  presence_penalty: [null, 0, 0.5, -0.5]
  logit_bias: [null, {}]
  logprobs: [null, false]
  top_logprobs: [null]
  max_tokens: [null, 4096]
  max_completion_tokens: [null, 4096]
  response_format: [{type: text}]
  user: [user-17, ""]
  safety_identifier: [null, user-17]
  prompt_cache_key: [null, cache-1]
  service_tier: [null, auto, default]
  store: [null, false]
  metadata: [null]
  modalities: [null, [text]]
  audio: [null]
  reasoning_effort: [null]
  verbosity: [null]
when_streamed:
  stream_options: [null, {}, {include_usage: false}, {include_usage: true, include_obfuscation: false}]
with_tools:
  tool_choice: [auto]
  parallel_tool_calls: [true, false]
doubtful:
  "n": [2]
  logprobs: [true]
  store: [true]
  metadata: [{job: nightly}]
  reasoning_effort: [none, minimal, low, high, xhigh]
  verbosity: [low]
  prompt_cache_retention: [in_memory]
  prediction: [{type: content, content: A guess at the answer.}]
  tools: [[]]
for_the_model:
  - functions: [{name: look_up, description: $first, parameters: {type: object, properties: {}}}]
  - functions: [{name: look_up, description: $first, parameters: {type: object, properties: {}}}]
    function_call: auto
stop_field: stop
messages:
  system:
    - [{role: system, content: [{type: text, text: $first}]}]
    - [{role: system, content: [{type: text, text: $first}, {type: text, text: $second}]}]
    - [{role: system, name: operator, content: $first}]
    - [{role: developer, content: $first}]
    - [{role: developer, content: [{type: text, text: $first}, {type: text, text: $second}]}]
    - [{role: system, content: $first}, {role: system, content: $second}]
    - [{role: system, content: ""}, {role: developer, content: $first}]
  user:
    - [{role: user, content: [{type: text, text: $first}]}]
    - [{role: user, content: [{type: text, text: $first}, {type: text, text: $second}]}]
    - [{role: user, content: [{type: text, text: ""}, {type: text, text: $first}]}]
    - [{role: user, name: Ada, content: $first}]
    - [{role: user, content: $first}, {role: user, content: $second}]
  assistant:
    - [{role: assistant, content: [{type: text, text: $first}]}]
    - [{role: assistant, content: [{type: text, text: $first}, {type: text, text: $second}]}]
    - [{role: assistant, name: helper, content: $first}]
    - [{role: assistant, content: $first, refusal: null, audio: null, function_call: null}]
    - [{role: assistant, content: $first}, {role: assistant, content: $second}]
    - [{role: assistant, content: [{type: refusal, refusal: I cannot help with that.}]}]
    - [{role: assistant, content: "", refusal: I cannot help with that.}]
  call:
    - - role: assistant
        tool_calls: &calls [{id: $id, type: function, function: {name: look_up, arguments: '{"topic":"tides"}'}}]
      - {role: tool, tool_call_id: $id, content: $first}
    - - {role: assistant, content: null, refusal: null, function_call: null, tool_calls: *calls}
      - {role: tool, tool_call_id: $id, content: [{type: text, text: $first}]}
    - - {role: assistant, content: "", tool_calls: *calls}
      - {role: tool, tool_call_id: $id, content: [{type: text, text: $first}, {type: text, text: $second}]}
    - - role: assistant
        tool_calls: [{id: $id, type: function, function: {name: look_up, arguments: "{\n  \"topic\": \"$second\"\n}"}}]
      - {role: tool, tool_call_id: $id, content: $first}
    - - {role: assistant, content: null, tool_calls: *calls}
      - {role: tool, tool_call_id: $id, content: ""}
