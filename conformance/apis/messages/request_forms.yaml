# What the specification allows in a request. records/request_forms.py describes the sections.
fields:
  temperature: [0.0, 0.7, 1]
  top_k: [1, 40]
  max_tokens: [4096, 32000]
  stop_sequences: [[], [never said], ["§§", END OF LIST, "###"]]
  metadata: [{}, {user_id: null}, {user_id: user-17}]
  service_tier: [auto, standard_only]
  system: ["", [], [{type: text, text: Be brief., cache_control: {type: ephemeral, ttl: 5m}}]]
with_tools:
  tool_choice: [{type: auto}, {type: auto, disable_parallel_tool_use: true}, {type: auto, disable_parallel_tool_use: false}]
doubtful:
  top_p: [0.9]
  thinking: [{type: disabled}, {type: adaptive}, {type: adaptive, display: summarized}]
  output_config: [{}, {effort: low}]
  cache_control: [{type: ephemeral}]
  context_management: [{edits: [{type: clear_tool_uses_20250919}]}]
  tools: [[]]
for_the_model:
  - system: [{type: text, text: $first}, {type: text, text: $second, cache_control: {type: ephemeral}}]
  - tools: [{type: custom, name: look_up, description: $first, input_schema: {type: object}, cache_control: null}]
stop_field: stop_sequences
messages:
  user:
    - [{role: user, content: [{type: text, text: $first}]}]
    - [{role: user, content: [{type: text, text: $first, cache_control: null, citations: null}, {type: text, text: $second}]}]
    - [{role: user, content: [{type: text, text: $first, cache_control: {type: ephemeral}}]}]
    - [{role: user, content: $first}, {role: user, content: $second}]
  assistant:
    - [{role: assistant, content: $first}]
    - [{role: assistant, content: [{type: text, text: $first, citations: null}, {type: text, text: $second}]}]
    - [{role: assistant, content: $first}, {role: assistant, content: $second}]
  call:
    - - &call {role: assistant, content: [{type: tool_use, id: $id, name: look_up, input: {topic: tides}}]}
      - {role: user, content: [{type: tool_result, tool_use_id: $id, content: $first, is_error: false}]}
    - - *call
      - role: user
        content: [{type: tool_result, tool_use_id: $id, content: [{type: text, text: $first}, {type: text, text: $second}]}]
    - - *call
      - {role: user, content: [{type: tool_result, tool_use_id: $id, content: $first, is_error: true}]}
    - - *call
      - {role: user, content: [{type: tool_result, tool_use_id: $id}]}
    - - *call
      - {role: user, content: [{type: tool_result, tool_use_id: $id, content: []}]}
    - - {role: assistant, content: [{type: tool_use, id: $id, name: look_up, input: {topic: $second}, cache_control: null}]}
      - {role: user, content: [{type: tool_result, tool_use_id: $id, content: $first, cache_control: {type: ephemeral}}]}
