# notes.py describes the sections and their patterns.
root: openai.types.chat.completion_create_params:CompletionCreateParamsNonStreaming
stop_field: stop
anchors:
  - &schema {type: object, properties: {topic: {type: string}}, required: [topic], additionalProperties: false}
  - &look_up {name: look_up, description: Look a topic up., parameters: *schema}
  - &tools [{type: function, function: *look_up}]
  - &custom [{type: custom, custom: {name: jot_down}}]
  - &asks {role: user, content: Go on.}
  - &answers {role: assistant, content: Done.}
  - &function {name: look_up, arguments: '{"topic":"tides"}'}
  - &calls {role: assistant, content: null, tool_calls: [{id: $id, type: function, function: *function}]}
  - &result {role: tool, tool_call_id: $id, content: High at noon.}

values:
  "**.content": [$text]
  "**.text": [$text]
  "**.refusal": [I cannot help with that.]
  "**.id": [$id]
  "**.tool_call_id": [$id]
  "**.arguments": ['{"topic":"tides"}', "{\n  \"topic\": \"tides\"\n}", "{}"]
  "**.parameters": [*schema]
  "**.schema": [*schema]
  "**.description": [Look a topic up.]
  "**.definition": ['start: "yes"']
  "tools[*].*.name": [tool_$id]
  "**.custom.name": [jot_down]
  "**function**.name": [look_up]
  "**.name": [Ada]
  "**.input_audio.data": [UklGRigAAABXQVZFZm10IBAAAAABAAEAgD4AAAB9AAACABAAZGF0YQQAAAAAAAAA]
  "tool_choice[*].allowed_tools.tools[]": [{type: function, function: {name: look_up}}]
  temperature: [0.0, 0.7, 1, 2]
  top_p: [0.1, 1]
  "*_penalty": [0, 0.5, -0.5]
  "n": [1, 2]
  seed: [0, 7, -1, 4294967296, 9007199254740991]
  stop: [never said]
  "stop[]": [never said, "§§"]
  logit_bias: [{"65": 0}]
  max_*tokens: [1000]
  top_logprobs: [0, 2]

always:
  "messages[role=assistant]": {content: $text}
  "tools[type=function].function": {description: Look a topic up., parameters: *schema}
  "functions[]": {description: Look a topic up., parameters: *schema}
  "response_format[*].json_schema": {schema: *schema}
  "**[type=file].file": {filename: note.txt, file_data: "data:text/plain;base64,SGk="}

needs:
  "**.prompt_cache_breakpoint": {cache_share: 0.25}
  # A real model would write no call and no JSON at this temperature.
  "temperature: 2": {answer: text}
  "messages[role=system]": {opens: true, history: [$here]}
  "messages[role=developer]": {opens: true, history: [$here]}
  "messages[role=user]": {history: [$here, *answers]}
  "messages[role=assistant].tool_calls[type=custom]": {tools: *custom, history: [*asks, $here, *result, *answers]}
  "messages[role=assistant].tool_calls[type=function]": {tools: *tools, history: [*asks, $here, *result, *answers]}
  "messages[role=assistant].function_call":
    history: [*asks, $here, {role: function, name: look_up, content: High at noon.}, *answers]
  "messages[role=assistant]": {history: [*asks, $here]}
  "messages[role=tool]": {tools: *tools, history: [*asks, *calls, $here, *answers]}
  "messages[role=function]":
    history: [*asks, {role: assistant, content: null, function_call: *function}, $here, *answers]
  'function_call: "*"': {fields: {functions: [*look_up]}, answer: text, any_reply: false}
  function_call: {fields: {functions: [*look_up]}, answer: call, any_reply: true}
  'tool_choice: "none"': {tools: *tools, answer: text}
  'tool_choice: "required"': {feature: forced-calls}
  "tool_choice[type=function]": {feature: forced-calls}
  "**format[type=json_schema]": {feature: json-schemas}
  tool_choice: {tools: *tools, answer: call}
  parallel_tool_calls: {tools: *tools}
  "response_format[type=json_*]": {answer: json}
  "response_format[type=text]": {answer: text}
  top_logprobs: {fields: {logprobs: true}}
  "n: 2": {any_reply: true, stream: false}
  'stop: ""': {any_reply: true}
  stream_options: {stream: true}
  "stream: null": {stream: false}

known_as:
  "**.content[type=refusal]": content of type `refusal`
  '**.function.arguments: ""': earlier arguments that are not JSON
  "messages[role=developer]": the developer role
  "tools[type=custom]": a tool of type `custom`
  "messages[role=assistant].tool_calls[type=custom]": an earlier call to a custom tool
  # Neither is valid without the other.
  "messages[role=function]": &deprecated an earlier call and result in the deprecated `function_call` form
  "messages[role=assistant].function_call: an object": *deprecated

left_out:
  Every request has it.: [model, "stream: false"]
  The request would be invalid.: ["messages: []", '**.name: ""', '**id: ""', '**.definition: ""']
  The cases of images send it.: ["**[type=image_url]"]
  The cases of stored responses send it.: ["store: true"]
  The case forms/thinking-off sends it.: ['reasoning_effort: "none"']
  No script can follow it.: ["tool_choice[type=custom]", "tool_choice[*].allowed_tools.tools: []"]

not_entered:
  It needs a model or a service that a server may lack.:
    - "audio: an object"
    - "moderation: an object"
    - "web_search_options: {}"
    - "**[type=input_audio]"
    - "**[type=file]"
    - "**.audio: an object"

refusable:
  It asks for something that a server may lack.:
    - "n: 2"
    - "logprobs: true"
    - top_logprobs
    - "logit_bias: an object"
    - 'modalities[]: "audio"'
    - prediction
    - "**[type=custom]"
    - "tool_choice[type=allowed_tools]"
    - service_tier
    - prompt_cache_retention
  Its lifetimes depend on the API.: ['**.ttl: "12h"']
  OpenAI refuses it for some models.: [reasoning_effort, verbosity]
  "OpenAI has refused it without `store: true`.": [metadata]
  It is deprecated.: [functions, function_call, "**.function_call", "messages[role=function]"]
  The type allows it, but the request then lacks what it is about.:
    - "messages[role=assistant].content: absent"
    - "messages[role=assistant].content: null"
    - "**.schema: absent"
    - "**.schema: {}"
    - "**.parameters: {}"

ignorable:
  It is newer than the oldest SDK that we support, and changes no answer.:
    - prompt_cache_options
    - "**.prompt_cache_breakpoint"
    - "moderation: null"
  It is empty, and OpenAI's schema allows that.:
    - 'messages[role=user].content: ""'
    - 'messages[role=developer].content: ""'
    - 'user: ""'

served:
  - "messages[role=developer]"
  - "messages[role=system]"
  - "messages[role=user]"
  - "messages[role=assistant]"
  - "messages[role=tool]"
  - "messages[*].name"
  - "messages[*].content[type=text]"
  - 'messages[role=system].content: ""'
  - 'messages[role=assistant].content: ""'
  - 'messages[role=tool].content: ""'
  - "messages[role=assistant].content[type=refusal]"
  - "messages[role=assistant].refusal"
  - "messages[role=assistant].tool_calls[type=function]"
  - "messages[role=assistant].tool_calls[type=function].function.arguments"
  - "tools[type=function]"
  - "tools[type=function].function.description"
  - 'tools[type=function].function.description: ""'
  - "tools[type=function].function.parameters: absent"
  - "tools[type=function].function.strict"
  - 'tool_choice: "none"'
  - 'tool_choice: "auto"'
  - 'tool_choice: "required"'
  - "tool_choice[type=function]"
  - parallel_tool_calls
  - "response_format[type=text]"
  - "response_format[type=json_object]"
  - "response_format[type=json_schema]"
  - "response_format[type=json_schema].json_schema.description"
  - "response_format[type=json_schema].json_schema.strict"
  - temperature
  - top_p
  - frequency_penalty
  - presence_penalty
  - "n: 1"
  - seed
  - stop
  - "stop[]"
  - "logit_bias: {}"
  - "logprobs: false"
  - max_tokens
  - max_completion_tokens
  - 'modalities[]: "text"'
  - 'service_tier: "auto"'
  - 'service_tier: "default"'
  - "store: false"
  - user
  - safety_identifier
  - prompt_cache_key
  - stream_options
  - stream_options.include_usage
  - stream_options.include_obfuscation

more:
  - {name: "stream: absent", level: served, omit: [stream], stream: false}
  - {name: "stop: four strings", level: served, fields: {stop: ["\n\n\n\n", "§§", END OF LIST, "###"]}}
  - name: an empty text part before another
    level: served
    parent: "messages[role=user].content[type=text]"
    history: [{role: user, content: [{type: text, text: ""}, {type: text, text: $text}]}, *answers]
  # The reply's type has null here, so a client that dumps a reply into its history sends it.
  - name: "messages[role=assistant].tool_calls: null"
    level: ignorable
    parent: "messages[role=assistant]"
    history: [*asks, {role: assistant, content: Done., tool_calls: null}]
  - name: two assistant messages in a row
    level: served
    parent: "messages[role=assistant]"
    history: [*asks, {role: assistant, content: $text}, {role: assistant, content: $text}]
  - name: a call whose message has null for each other key
    level: served
    parent: "messages[role=assistant].tool_calls[type=function]"
    tools: *tools
    history:
      - *asks
      - role: assistant
        content: null
        refusal: null
        audio: null
        function_call: null
        tool_calls: [{id: $id, type: function, function: *function}]
      - *result
      - *answers
