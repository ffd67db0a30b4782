# notes.py describes the sections and their patterns.
root: anthropic.types.message_create_params:MessageCreateParamsNonStreaming
stop_field: stop_sequences
anchors:
  - &schema {type: object, properties: {topic: {type: string}}, required: [topic], additionalProperties: false}
  - &tools [{name: look_up, description: Look a topic up., input_schema: *schema}]
  - &asks {role: user, content: Go on.}
  - &answers {role: assistant, content: Done.}
  - &calls {role: assistant, content: [{type: tool_use, id: $id, name: look_up, input: {topic: tides}}]}
  - &result {role: user, content: [{type: tool_result, tool_use_id: $id, content: High at noon.}]}

values:
  "**.content": [$text]
  "**.text": [$text]
  system: [$text]
  "**.id": [$id]
  "**.tool_use_id": [$id]
  "**.schema": [*schema]
  "**.input_schema": [*schema]
  "**.properties": [{topic: {type: string}}]
  "**.description": [Look a topic up.]
  "**.url": ["https://example.com/"]
  "tools[].name": [tool_$id]
  "**name": [look_up]
  "**.budget_tokens": [1024]
  "stop_sequences[]": [never said, "§§"]
  max_tokens: [1000]

always:
  "tools[]": {description: Look a topic up., input_schema: *schema}
  "**[type=tool_result]": {content: $text}
  "**[type=document]": {source: {type: text, media_type: text/plain, data: High at noon.}}

needs:
  # A request has at most four breakpoints, and the longer-lived ones come first.
  '**cache_control[*].ttl: "1h"': {cache_share: 1}
  "**cache_control": {cache_share: 0.25}
  "messages[role=user].content[type=tool_result]": {tools: *tools, history: [*asks, *calls, $here, *answers]}
  "messages[role=user]": {history: [$here, *answers]}
  "messages[role=assistant].content[type=tool_use]": {tools: *tools, history: [*asks, $here, *result, *answers]}
  "messages[role=assistant]": {history: [*asks, $here]}
  "messages[role=system]": {history: [*asks, $here, *answers]}
  "tool_choice[type=none]": {tools: *tools, answer: text}
  "tool_choice[type=any]": {feature: forced-calls}
  "tool_choice[type=tool]": {feature: forced-calls}
  tool_choice: {tools: *tools, answer: call}
  output_config.format: {answer: json, feature: json-schemas}
  "thinking[type=enabled]": {fields: {max_tokens: 2048}}
  thinking: {omit: [temperature], answer: text}

known_as:
  "messages[role=system]": a later system message

left_out:
  Every request has it.: [model, "stream: false"]
  The request would be invalid.:
    - "messages: []"
    - '**name: ""'
    - '**.id: ""'
    - '**.tool_use_id: ""'
    - "tools[].input_schema[type=object].required[]"
  The SDK sends it as a header.: [user_profile_id, workspace_id]
  The cases of images send it.: ["**[type=image]"]
  The case forms/thinking-off sends it.: ["thinking[type=disabled]"]
  Both roles have one type for their blocks, but only the other role has this block.:
    - "messages[role=user].content[type=*thinking]"
    - "messages[role=user].content[type=*tool_use]"
    - "messages[role=user].content[type=*_tool_result]"
    - "messages[role=assistant].content[type=tool_result]"
    - "messages[role=assistant].content[type=document]"
    - "messages[role=assistant].content[type=search_result]"
    - "messages[role=assistant].content[type=container_upload]"
  Only an assistant cites.:
    - "messages[role=user].**citations[*]"
    - "messages[role=system].**citations[*]"
    - "system[*].citations[*]"

not_entered:
  It belongs to a tool that the vendor hosts, or needs a model or a service that a server may lack.:
    - "tools[type=*]"
    - "**[type=document]"
    - "**[type=search_result]"
    - "**[type=container_upload]"
    - "**[type=server_tool_use]"
    - "**[type=*_tool_result]"
    - "**[type=browser_state]"
    - "**[type=tool_reference]"
    - "**.caller[type=code_execution_*]"
    - "**.citations[type=*]"
    - "container: {}"
    - "diagnostics: {}"

refusable:
  It asks for something that a server may lack.:
    - container
    - inference_geo
    - 'speed: "fast"'
    - "messages[role=system]"
    - "**.toolset_name"
    - '**.status: "running"'
    - "tools[].defer_loading: true"
    - 'tools[].allowed_callers[]: "code_execution_*"'
  Anthropic refuses it for some models.: [thinking, output_config.effort]
  Only the server that wrote it can check or read it.: ["**.content[type=*thinking]"]
  The type allows it, but JSON Schema does not.:
    - "tools[].input_schema[type=object].properties: null"
    - "tools[].input_schema[type=object].required: null"
  The type allows it, but the request then lacks what it is about.: ["**schema: {}"]

ignorable:
  It is newer than the oldest SDK that we support, and changes no answer.:
    - cache_control
    - container
    - diagnostics
    - inference_geo
    - speed
    - "**.caller"
    - "**.toolset_name"
    - "**.status"
    - "tools[].allowed_callers"
    - "tools[].defer_loading"
    - "tools[].eager_input_streaming"
    - "tools[].input_examples"
  It is empty, and Anthropic's types allow that.: ['system: ""', "system: []"]

served:
  - "messages[role=user]"
  - "messages[role=assistant]"
  - "**.content[type=text]"
  - "**.cache_control[type=ephemeral]"
  - '**.cache_control[type=ephemeral].ttl: "5m"'
  - '**.cache_control[type=ephemeral].ttl: "1h"'
  - "messages[role=assistant].content[type=tool_use]"
  - "messages[role=assistant].content[type=tool_use].input: {}"
  - "messages[role=user].content[type=tool_result]"
  - "messages[role=user].content[type=tool_result].content: absent"
  - 'messages[role=user].content[type=tool_result].content: ""'
  - "messages[role=user].content[type=tool_result].content: []"
  - "messages[role=user].content[type=tool_result].is_error"
  - system
  - "system[type=text]"
  - "tools[]"
  - "tools[].description"
  - 'tools[].description: ""'
  - "tools[].input_schema[type=object]"
  - "tools[].input_schema[type=object].properties"
  - "tools[].input_schema[type=object].required: []"
  - "tools[].strict"
  - 'tools[].type: "custom"'
  - "tool_choice[type=auto]"
  - "tool_choice[type=any]"
  - "tool_choice[type=tool]"
  - "tool_choice[type=none]"
  - "tool_choice[*].disable_parallel_tool_use"
  - "output_config: {}"
  - "output_config.format[type=json_schema]"
  - max_tokens
  - "metadata: {}"
  - metadata.user_id
  - 'service_tier: "auto"'
  - 'service_tier: "standard_only"'
  - "stop_sequences[]"
  - "stop_sequences: []"

more:
  - {name: "stream: absent", level: served, omit: [stream], stream: false}
  - name: two assistant messages in a row
    level: served
    parent: "messages[role=assistant]"
    history: [*asks, {role: assistant, content: $text}, {role: assistant, content: $text}]
  # Older SDKs have these three. Anthropic refuses them for its newer models.
  - {name: "temperature: 0.7", level: refusable, fields: {temperature: 0.7}}
  - {name: "top_p: 0.9", level: refusable, fields: {top_p: 0.9}}
  - {name: "top_k: 40", level: refusable, fields: {top_k: 40}}
  # It is in the beta API, and Claude Code sends it.
  - name: "context_management: an object"
    level: refusable
    fields: {context_management: {edits: [{type: clear_tool_uses_20250919}]}}
