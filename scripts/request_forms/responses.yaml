# notes.py describes the sections and their patterns.
root: openai.types.responses.response_create_params:ResponseCreateParamsNonStreaming
anchors:
  - &schema {type: object, properties: {topic: {type: string}}, required: [topic], additionalProperties: false}
  - &tools [{type: function, name: look_up, description: Look a topic up., parameters: *schema, strict: false}]
  - &custom [{type: custom, name: jot_down}]
  - &asks {type: message, role: user, content: [{type: input_text, text: Go on.}]}
  - &answers
    type: message
    id: msg_a$id
    role: assistant
    status: completed
    content: [{type: output_text, text: Done., annotations: [], logprobs: []}]
  - &calls {type: function_call, call_id: $id, name: look_up, arguments: '{"topic":"tides"}'}
  - &result {type: function_call_output, call_id: $id, output: High at noon.}

values:
  "input[type=reasoning].**.text": [I weighed it.]
  "**.content": [$text]
  "**.text": [$text]
  "**.output": [$text]
  instructions: [$text]
  "**.refusal": [I cannot help with that.]
  "input[type=message,*].id": [msg_$id]
  "input[type=reasoning].id": [rs_$id]
  "input[type=function_call].id": [fc_$id]
  "input[type=function_call_output].id": [fco_$id]
  "**.id": [item_$id]
  "**.call_id": [$id]
  "**.arguments": ['{"topic":"tides"}', "{\n  \"topic\": \"tides\"\n}", "{}"]
  "**.parameters": [*schema]
  "**schema": [*schema]
  "**.description": [Look a topic up.]
  "**.definition": ['start: "yes"']
  "**.url": ["https://example.com/"]
  "**.audio_url": ["data:audio/wav;base64,UklGRigAAABXQVZFZm10IBAAAAABAAEAgD4AAAB9AAACABAAZGF0YQQAAAAAAAAA"]
  "tools[type=namespace].name": [group_$id]
  "tools**.name": [tool_$id]
  "input[type=custom_tool_call].name": [jot_down]
  "**.name": [look_up]
  "tool_choice[*].tools[]": [{type: function, name: look_up}]
  temperature: [0.0, 0.7, 1, 2]
  top_p: [0.1, 1]
  max_output_tokens: [1000]
  "context_management[].type": [compaction]
  "**.compact_threshold": [200000]
  max_tool_calls: [3]
  top_logprobs: [0, 2]

always:
  "input[type=message,role=assistant]": {status: completed}
  "input[type=reasoning]": {summary: []}
  "input[type=function_call_output]": {call_id: $id}
  "**[type=output_text]": {annotations: [], logprobs: []}
  "**[type=input_file]": {filename: note.txt, file_data: "data:text/plain;base64,SGk="}
  "tools[type=function]": {description: Look a topic up., strict: false}
  "tools[type=namespace].tools[type=function]": {description: Look a topic up., parameters: *schema}

needs:
  "**.prompt_cache_breakpoint": {cache_share: 0.25}
  # A real model would write no call and no JSON at this temperature.
  "temperature: 2": {answer: text}
  "input[role=system]": {opens: true, history: [$here]}
  "input[role=developer]": {opens: true, history: [$here]}
  instructions: {opens: true}
  "input[role=user]": {history: [$here, *answers]}
  "input[*role=assistant]": {history: [*asks, $here]}
  "input[type=function_call]": {tools: *tools, history: [*asks, $here, *result, *answers]}
  "input[type=function_call_output]": {tools: *tools, history: [*asks, *calls, $here, *answers]}
  "input[type=custom_tool_call]":
    tools: *custom
    history: [*asks, $here, {type: custom_tool_call_output, call_id: $id, output: Noted.}, *answers]
  "input[type=custom_tool_call_output]":
    tools: *custom
    history: [*asks, {type: custom_tool_call, call_id: $id, name: jot_down, input: tides}, $here, *answers]
  input: {history: [*asks, $here, *answers]}
  'tool_choice: "none"': {tools: *tools, answer: text}
  'tool_choice: "required"': {feature: forced-calls}
  "tool_choice[type=function]": {feature: forced-calls}
  "**format[type=json_schema]": {feature: json-schemas}
  tool_choice: {tools: *tools, answer: call}
  "text.format[type=json_*]": {answer: json}
  text: {answer: text}
  top_logprobs: {fields: {include: [message.output_text.logprobs]}}
  stream_options: {stream: true}
  "stream: null": {stream: false}

known_as:
  "**.content[type=refusal]": content of type `refusal`
  '**.arguments: ""': earlier arguments that are not JSON
  "input[role=developer]": the developer role
  "input[role=assistant]": an assistant message with no `type`
  "input[type=reasoning]": a reasoning item with no `content`
  "tools[type=namespace]": a tool of type `namespace`
  "tools[type=custom]": a tool of type `custom`
  "input[type=custom_tool_call]": &custom_call an earlier call to a custom tool
  "input[type=custom_tool_call_output]": *custom_call
  "tools[type=web_search]": a tool of type `web_search`

left_out:
  Every request has it.: [model, "stream: false"]
  The request would be invalid.:
    - '**.name: ""'
    - '**.namespace: ""'
    - '**id: ""'
    - '**.definition: ""'
    - '**.url: ""'
    - '**.token: ""'
    - '**.type: ""'
  The case basics/string-input sends a string, and an empty input is invalid.: ["input: *"]
  The cases of images send it.: ["**[type=input_image]"]
  It is about stored responses, which have their own cases.:
    - "store: true"
    - previous_response_id
    - conversation
    - "input[]"
  The answer would not be in the response.:
    - "background: true"
    - background_options
    - "prompt_cache_options.prewarm: true"
    - "input[type=compaction_trigger]"
  The case forms/thinking-off sends it.: ['reasoning.effort: "none"']
  The server would connect to another one.: ["tools[type=mcp]"]
  No script can follow it.:
    - "tool_choice[type=file_search]"
    - "tool_choice[type=mcp]"
    - "tool_choice[type=custom]"
    - "tool_choice[type=programmatic_tool_calling]"
    - "tool_choice[type=apply_patch]"
    - "tool_choice[type=shell]"
    - "tool_choice[type=allowed_tools].tools: []"
  Only an assistant's message has a phase.:
    - "input[role=user].phase: *"
    - "input[role=system].phase: *"
    - "input[role=developer].phase: *"
  Each would take a request, since a request has one system prompt. A user's message sends it.:
    - "input[role=system].status"
    - 'input[role=developer].status: "in*"'
    - "input[role=system].content[*].prompt_cache_breakpoint"

not_entered:
  It belongs to a tool that the vendor hosts, or needs a model or a service that a server may lack.:
    - "tools[type=*]"
    - "input[type=*]"
    - "**[type=input_file]"
    - "**[type=input_audio]"
    - "**[type=input_video_reference]"
    - "**.annotations[type=*file*]"
    - "**.caller[type=program]"
    - "prompt: an object"
    - "moderation: an object"
    - "access_programs: {}"
    - "storage_routing: {}"
    - "image: {}"
    - "reasoning.experimental: {}"

refusable:
  It asks for something that a server may lack.:
    - "tools[type=custom]"
    - "tools[type=namespace].tools[type=custom]"
    - "input[type=custom_tool_call]"
    - "input[type=custom_tool_call_output]"
    - "tool_choice[type=allowed_tools]"
    - "**.async: true"
    - "**.defer_loading: true"
    - '**.allowed_callers[]: "programmatic"'
    - "**.output_schema"
    - context_management
    - include
    - top_logprobs
    - service_tier
    - prompt_cache_retention
    - prompt_cache_options.comparison_response_id
    - 'truncation: "auto"'
  Its lifetimes depend on the API.: ['**.ttl: "12h"']
  OpenAI refuses it for some models.:
    - reasoning.effort
    - reasoning.summary
    - reasoning.generate_summary
    - reasoning.context
    - reasoning.mode
    - text.verbosity
  OpenAI takes only `output_text` from an assistant.: ["input[role=assistant].content[*]"]
  Only the server that wrote it can read it.: ["**.encrypted_content"]
  The type allows it, but the request then lacks what it is about.:
    - "**.call_id: absent"
    - "**.call_id: null"
    - "input[*].namespace"
    - "**.schema: {}"
    - "**.parameters: {}"

ignorable:
  It is newer than the oldest SDK that we support, and changes no answer.:
    - prompt_cache_options
    - "**.prompt_cache_breakpoint"
    - "**.phase"
    - "**.caller"
    - "**.async"
    - "**.defer_loading"
    - "**.allowed_callers"
    - "**.output_schema"
    - "input[type=function_call_output].name"
    - "input[type=function_call_output].namespace"
    - reasoning.context
    - "context_management: null"
    - "moderation: null"
    - "storage_routing: null"
  It limits only the tools that the vendor hosts.: ["max_tool_calls: 3"]
  Codex asks for it whenever it sets an effort, and a server with nothing to encrypt can ignore it.:
    - 'include[]: "reasoning.encrypted_content"'
  It is empty, and OpenAI's schema allows that.:
    - 'input[role=user].content: ""'
    - 'input[role=developer].content: ""'
    - 'user: ""'

served:
  - "input[role=user]"
  - "input[role=assistant]"
  - "input[role=system]"
  - "input[role=developer]"
  - 'input[role=system].content: ""'
  - 'input[role=assistant].content: ""'
  - 'input[role=*].type: "message"'
  - "input[role=*].content[type=input_text]"
  - 'input[*].status: "completed"'
  - 'input[*].status: "incomplete"'
  - 'input[*].status: "in_progress"'
  - "input[type=message,role=assistant]"
  - "input[type=message,role=assistant].content[type=output_text]"
  - "input[type=message,role=assistant].content[type=output_text].annotations[type=url_citation]"
  - "input[type=message,role=assistant].content[type=output_text].logprobs[]"
  - "input[type=message,role=assistant].content[type=output_text].logprobs: absent"
  - "input[type=message,role=assistant].content[type=refusal]"
  - "input[type=reasoning]"
  - "input[type=reasoning].summary[type=summary_text]"
  - "input[type=reasoning].content[type=reasoning_text]"
  - "input[type=reasoning].content: []"
  - "input[type=function_call]"
  - "input[type=function_call].arguments"
  - "input[type=function_call].id"
  - "input[type=function_call_output]"
  - "input[type=function_call_output].id"
  - 'input[type=function_call_output].output: ""'
  - "input[type=function_call_output].output[type=input_text]"
  - "tools[type=function]"
  - 'tools[type=function].description: ""'
  - "tools[type=namespace]"
  - "tools**.description"
  - "tools**.parameters"
  - "tools**.strict"
  - 'tool_choice: "none"'
  - 'tool_choice: "auto"'
  - 'tool_choice: "required"'
  - "tool_choice[type=function]"
  - parallel_tool_calls
  - "text: {}"
  - "text.format[type=text]"
  - "text.format[type=json_object]"
  - "text.format[type=json_schema]"
  - "text.format[type=json_schema].description"
  - "text.format[type=json_schema].strict"
  - instructions
  - 'instructions: ""'
  - "reasoning: {}"
  - "include: []"
  - "background: false"
  - temperature
  - top_p
  - max_output_tokens
  - metadata
  - 'truncation: "disabled"'
  - 'service_tier: "auto"'
  - 'service_tier: "default"'
  - "store: false"
  - user
  - safety_identifier
  - prompt_cache_key
  - stream_options
  - stream_options.include_obfuscation

more:
  - {name: "stream: absent", level: served, omit: [stream], stream: false}
  - name: two assistant messages in a row
    level: served
    parent: "input[role=assistant]"
    history: [*asks, {role: assistant, content: $text}, {role: assistant, content: $text}]
  # The type has the key as required, but OpenAI's own examples leave it out.
  - name: "tools[type=function].strict: absent"
    level: served
    parent: "tools[type=function]"
    tools: [{type: function, name: tool_$id, description: Look a topic up., parameters: *schema}]
