# What the specification allows in a request. records/request_forms.py describes the sections.
fields:
  temperature: [null, 0.0, 0.7, 1, 2]
  top_p: [null, 0.1, 1]
  max_output_tokens: [null, 4096]
  max_tool_calls: [null]
  instructions: [null, ""]
  previous_response_id: [null]
  conversation: [null]
  prompt: [null]
  background: [null, false]
  include: [null, []]
  reasoning: [null, {}, {effort: null, summary: null}]
  text: [{}, {format: {type: text}}, {verbosity: null}]
  truncation: [null, disabled, auto]
  metadata: [null, {}, {job: nightly}]
  user: [user-17]
  safety_identifier: [null, user-17]
  prompt_cache_key: [null, cache-1]
  service_tier: [null, auto, default]
  store: [null, false]
  parallel_tool_calls: [null]
  stream_options: [null]
when_streamed:
  stream_options: [{include_obfuscation: false}]
with_tools:
  tool_choice: [auto]
  parallel_tool_calls: [true, false]
doubtful:
  store: [true]
  include: [[reasoning.encrypted_content], [message.output_text.logprobs]]
  reasoning: [{effort: none}, {effort: low}, {effort: high, summary: auto}, {generate_summary: concise}]
  text: [{verbosity: low}]
  top_logprobs: [2]
  max_tool_calls: [3]
  prompt_cache_retention: [in_memory]
  tools: [[]]
for_the_model:
  - instructions: $first
  - tools: [{type: function, name: look_up, description: $first, parameters: null, strict: null}]
messages:
  system:
    - [{role: system, content: $first}]
    - [{role: developer, content: $first}]
    - [{type: message, role: developer, status: completed, content: [{type: input_text, text: $first}]}]
    - [{role: system, content: [{type: input_text, text: $first}, {type: input_text, text: $second}]}]
    - [{role: system, content: $first}, {role: developer, content: $second}]
  user:
    - [{role: user, content: $first}]
    - [{type: message, role: user, content: $first}]
    - [{role: user, content: [{type: input_text, text: $first}, {type: input_text, text: $second}]}]
    - [{type: message, role: user, status: completed, content: [{type: input_text, text: $first}]}]
    - [{role: user, content: $first}, {role: user, content: $second}]
  assistant:
    - [{role: assistant, content: $first}]
    - [{type: message, role: assistant, content: $first, phase: null}]
    - [{role: assistant, content: $first, phase: commentary}, {role: assistant, content: $second, phase: final_answer}]
    - - type: message
        id: msg_$id
        role: assistant
        status: incomplete
        content:
          - {type: output_text, text: $first, annotations: [], logprobs: []}
          - {type: output_text, text: $second, annotations: [], logprobs: []}
    - [{type: message, id: msg_$id, role: assistant, status: completed, content: [{type: refusal, refusal: I cannot.}]}]
    - [{type: reasoning, id: rs_$id, summary: []}, {role: assistant, content: $first}]
    - - {type: reasoning, id: rs_$id, summary: [{type: summary_text, text: I weighed it.}], encrypted_content: null}
      - {role: assistant, content: $first}
  call:
    - - &call {type: function_call, call_id: $id, name: look_up, arguments: '{"topic":"tides"}'}
      - {type: function_call_output, call_id: $id, output: $first}
    - - {type: function_call, id: fc_$id, status: completed, call_id: $id, name: look_up, arguments: '{"topic": "$second"}'}
      - {type: function_call_output, id: fco_$id, status: completed, call_id: $id, output: $first}
    - - *call
      - {type: function_call_output, id: null, status: null, call_id: $id, output: $first}
    - - *call
      - type: function_call_output
        call_id: $id
        output: [{type: input_text, text: $first}, {type: input_text, text: $second}]
    - [*call, {type: function_call_output, call_id: $id, output: ""}]
