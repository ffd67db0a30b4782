title: pi
position: 5
versions: ["1.11.0"]
apis: [chat, responses, messages]
always_streams: true
needs:
  - name: an answer
    core: true
    cases: [basics/text-answer, basics/tools-not-used, reasoning/before-text, each-client/own-tools]
  - name: a call
    core: true
    cases: [basics/tool-call, reasoning/before-call]
  - name: a call's result
    core: true
    cases: [each-client/tool-loop, each-client/reasoning-loop, tasks/pi-reasoning]
  # A task goes on without that text. The other needs have answers and calls that must not be lost.
  - name: text before a call
    rule: reply.text
    cases: [each-client/conversation]
  - name: text before a call
    rule: responses.item-done
    cases: [each-client/conversation]
  - name: a conversation
    core: true
    cases: [each-client/conversation, tasks/pi-shell]
  - name: a request of its real size
    core: true
    cases: [each-client/first-request]
  - name: MCP tools
    cases: [each-client/mcp-tool, tasks/pi]
  - name: parallel calls
    cases: [parallel/by-default]
  - name: system prompt
    cases: [input/system-prompt]
  - name: compaction
    only_if_failed: true
    cases: [errors/context-overflow, tasks/pi-overflow]
requests:
  pi-chat:
    purpose: What pi 1.11.0 sends on the chat API.
    api: chat
    size: 5646
    headers: &headers {user-agent: pi/1.11.0 (linux; node/v24.16.0; x64)}
    history:
      - {where: {role: user}, set: {content: [{type: text, text: $content}]}}
      - {where: {role: assistant, content: ""}, set: {content: null}}
    opening: &opening
      - role: system
        parts:
          - {text: "You help with software. Use the tools when the user asks for them, then answer briefly.", pad_to: 2484}
    fields: {max_completion_tokens: 16384, store: false, stream_options: {include_usage: true}}
    tools: &tools
      - name: read
        description: Show what a file holds.
        pad_to: 684
        parameters:
          type: object
          required: [path]
          properties:
            path: {type: string}
            offset: {type: number}
            limit: {type: number}
      - name: bash
        description: Run a shell command and return what it prints.
        pad_to: 543
        parameters:
          type: object
          required: [command]
          properties:
            command: {type: string}
            timeout: {type: number}
      - name: edit
        description: Swap one passage of a file for another.
        pad_to: 1179
        parameters:
          type: object
          required: [path, edits]
          properties:
            path: {type: string}
            edits:
              type: array
              items:
                type: object
                required: [oldText, newText]
                properties:
                  oldText: {type: string}
                  newText: {type: string}
      - name: write
        description: Put new content into a file.
        pad_to: 430
        parameters:
          type: object
          required: [path, content]
          properties:
            path: {type: string}
            content: {type: string}
  pi-responses:
    purpose: What pi 1.11.0 sends on the Responses API.
    api: responses
    opening: *opening
    tools: *tools
    fields: {max_output_tokens: 16384, prompt_cache_key: 01a2ce94-0000-7000-8000-000000000001, store: false}
    size: 5611
    omit: [tools.strict]
    headers: *headers
    item_ids: true
    history:
      - {where: {role: system}, drop: [type, id], set: {content: $content.0.text}}
      - {where: {role: user}, drop: [type, id]}
      - {where: {type: reasoning, encrypted_content: null}, drop: [encrypted_content]}
      - {where: {type: reasoning}, set: {status: completed}}
      - {where: {type: function_call}, drop: [id]}
      - {where: {type: function_call_output}, drop: [id]}
  pi-messages:
    purpose: What pi 1.11.0 sends on the Messages API.
    api: messages
    omit: [thinking]
    opening: *opening
    tools: *tools
    fields: {max_tokens: 16384}
    size: 5698
    query: beta=true
    headers: *headers
    tool_fields: {eager_input_streaming: true}
    cache_control: true
    history:
      - where: {content.0.type: tool_result}
        set:
          content:
            - type: tool_result
              tool_use_id: $content.0.tool_use_id
              content: $content.0.content
              is_error: false
              cache_control: $content.0.cache_control
drive:
  registry: npm
  package: "@earendil-works/pi-coding-agent"
  node: 22
  program: "@earendil-works/pi-coding-agent/dist/bundle/cli.js"
  command: ["${node}", "${program}", --mode, json, --no-session, "${prompt}"]
  loop: pi.py
  variables: {PI_OFFLINE: "1"}
  files:
    .pi/agent/models.json:
      providers:
        relay: {baseUrl: "${base_url}", api: "${api}", apiKey: none, models: [{id: "${model}"}]}
    .pi/agent/settings.json:
      defaultProvider: relay
      defaultModel: ${model}
      retry: {maxRetries: 1, baseDelayMs: 10}
      # It keeps the last 20,000 tokens out of a summary, and a task is shorter than that.
      compaction: {keepRecentTokens: 1}
  mcp_files:
    # By default, only a script that the model writes can call an MCP tool.
    .pi/agent/mcp.json:
      mcpServers:
        depot: {command: "${mcp_program}", args: "${mcp_arguments}", exposure: direct}
  api_names: {chat: openai-completions, responses: openai-responses, messages: anthropic-messages}
  api_roots: [messages]
  answers: {where: {type: message_end, message.role: assistant, message.stopReason: stop}, at: message.content.text}
  errors:
    - {where: {type: message_end}, at: message.errorMessage}
measured:
  "1.11.0":
    chat:
      breaks:
        - chat.call-index
        - chat.finish-reason
        - error.chat-frame
        - error.false-success
        - error.late
        - error.mid-answer
        - error.mid-answer/whole-answer
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.stray-line
        - tools.arguments-json
        - tools.call-ids
      copes:
        - chat.call-start
        - http.complete/after-the-finish
        - reply.reasoning
        - sse.after-done
        - sse.final-blank-line
        - sse.final-blank-line/only-usage
        - sse.stray-line/whole-answer
      tools:
        name: "mcp__{server}__{tool}"
        name_keeps: _
        name_limit: 64
        rewrites: [add-root-properties]
      overflow:
        forms: ["400", "413", "422", "500", event]
        any_wording: ["413"]
        codes: [context_length_exceeded, model_context_window_exceeded, request_too_large]
        wordings:
          - prompt too long
          - too many tokens
          - request_too_large
          - prompt is too long
          - token limit exceeded
          - "exceeds the limit of #"
          - context window exceeded
          - context length exceeded
          - context_length_exceeded
          - prompt exceeds max length
          - exceeds the context window
          - "maximum prompt length is #"
          - exceeded model token limit
          - context window exceeds limit
          - "decoded body exceeds # bytes"
          - model_context_window_exceeded
          - greater than the context length
          - range of input length should be
          - "exceeds maximum context length*#"
          - reduce the length of the messages
          - exceeds the available context size
          - "maximum context length is # tokens"
          - "exceeds the maximum context length*#"
          - input is too long for requested model
          - "input token count*exceeds the maximum"
          - "exceeds model's maximum context length*#"
          - "exceeds the model's maximum context length*#"
          - "exceeds maximum allowed input length of # tokens"
          - "too large for model with # maximum context length"
          - "exceeds the maximum allowed input length of # tokens"
          - "prompt has # tokens, but the configured context size is # tokens"
          - "input (# tokens) is longer than the model's context length (# tokens)"
      fields:
        classes: [absent, "null"]
        breaks:
          role chunk: {"choices.[]": "null"}
          reasoning chunk: {"choices.[]": "null"}
          first chunk of a call:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.tool_calls": "absent, null"
            "choices.[].delta.tool_calls.[]": "null"
            "choices.[].delta.tool_calls.[].index": "absent, null"
            "choices.[].delta.tool_calls.[].function": "absent, null"
            "choices.[].delta.tool_calls.[].function.name": "absent, null"
          later chunk of a call:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.tool_calls": "absent, null"
            "choices.[].delta.tool_calls.[]": "null"
            "choices.[].delta.tool_calls.[].index": "absent, null"
            "choices.[].delta.tool_calls.[].function": "absent, null"
            "choices.[].delta.tool_calls.[].function.arguments": "absent, null"
          finish chunk: {choices: "absent, null", "choices.[]": "null", "choices.[].finish_reason": "absent, null"}
          text chunk:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.content": "absent, null"
        loses_reasoning:
          reasoning chunk:
            choices: "absent, null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.reasoning_content": "absent, null"
    messages:
      breaks:
        - error.false-success
        - error.late
        - error.messages-frame
        - error.mid-answer
        - error.mid-answer/whole-answer
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - messages.block-start
        - messages.block-stop/late-event
        - messages.delta-type/nothing-lost
        - messages.end
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
        - sse.data-json
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
      copes:
        - messages.block-stop
        - messages.block-stop/thinking
        - messages.call-promised
        - messages.start
        - messages.text-in-start
        - reply.reasoning
        - tools.call-ids
      tools:
        name: "mcp__{server}__{tool}"
        name_keeps: _
        name_limit: 64
        drops: [$comment]
        rewrites: [add-root-properties, drop-root-description, drop-root-title, add-root-required]
      overflow:
        forms: ["400", "413", "422", "500", event]
        any_wording: ["413"]
        codes: [context_length_exceeded, model_context_window_exceeded, request_too_large]
        wordings:
          - prompt too long
          - too many tokens
          - request_too_large
          - prompt is too long
          - token limit exceeded
          - "exceeds the limit of #"
          - context window exceeded
          - context length exceeded
          - context_length_exceeded
          - prompt exceeds max length
          - exceeds the context window
          - "maximum prompt length is #"
          - exceeded model token limit
          - context window exceeds limit
          - "decoded body exceeds # bytes"
          - model_context_window_exceeded
          - greater than the context length
          - range of input length should be
          - "exceeds maximum context length*#"
          - reduce the length of the messages
          - exceeds the available context size
          - "maximum context length is # tokens"
          - "exceeds the maximum context length*#"
          - input is too long for requested model
          - "input token count*exceeds the maximum"
          - "exceeds model's maximum context length*#"
          - "exceeds the model's maximum context length*#"
          - "exceeds maximum allowed input length of # tokens"
          - "too large for model with # maximum context length"
          - "exceeds the maximum allowed input length of # tokens"
          - "prompt has # tokens, but the configured context size is # tokens"
          - "input (# tokens) is longer than the model's context length (# tokens)"
      fields:
        classes: [absent, "null"]
        breaks:
          message_start: {message: "absent, null", "message.<message>.usage": "absent, null"}
          content_block_start of thinking: {content_block: "absent, null"}
          content_block_delta of thinking: {delta: "absent, null"}
          content_block_delta of signature: {delta: "absent, null"}
          content_block_start of tool_use:
            type: "absent, null"
            index: "absent, null"
            content_block: "absent, null"
            content_block.type: "absent, null"
            "content_block.<tool_use>.name": "absent, null"
          content_block_delta of input:
            type: "absent, null"
            index: "absent, null"
            delta: "absent, null"
            delta.type: "absent, null"
            "delta.<input_json_delta>.partial_json": "absent, null"
          message_delta: {type: "absent, null", delta: "absent, null", delta.stop_reason: "absent, null"}
          message_stop: {type: "absent, null"}
          content_block_start of text:
            type: "absent, null"
            index: "absent, null"
            content_block: "absent, null"
            content_block.type: "absent, null"
          content_block_delta of text:
            type: "absent, null"
            index: "absent, null"
            delta: "absent, null"
            delta.type: "absent, null"
            "delta.<text_delta>.text": "absent, null"
        loses_reasoning:
          content_block_start of thinking: {type: "absent, null", index: "absent, null", content_block.type: "absent, null"}
          content_block_delta of thinking:
            type: "absent, null"
            index: "absent, null"
            delta.type: "absent, null"
            "delta.<thinking_delta>.thinking": "absent, null"
    responses:
      breaks:
        - error.false-success
        - error.late
        - error.mid-answer
        - error.refused
        - error.responses-frame
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
        - responses.event-type
        - responses.item-done
        - responses.terminal
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.stray-line
        - tools.arguments-json
      copes:
        - reply.reasoning
        - responses.created
        - responses.deltas-match
        - responses.event-index
        - responses.event-index/shared
        - responses.final-output
        - responses.item-added
        - responses.item-added/part
        - responses.item-done/reasoning
        - responses.required-fields/no-item-id-throughout
        - responses.required-fields/same-id-throughout
        - responses.usage-fields
        - sse.final-blank-line
      tools:
        name: "mcp__{server}__{tool}"
        name_keeps: _
        name_limit: 64
        rewrites: [add-root-properties]
      overflow:
        forms: ["400", "413", "422", "500", event, bare]
        any_wording: ["413"]
        codes: [context_length_exceeded, model_context_window_exceeded, request_too_large]
        wordings:
          - prompt too long
          - too many tokens
          - request_too_large
          - prompt is too long
          - token limit exceeded
          - "exceeds the limit of #"
          - context window exceeded
          - context length exceeded
          - context_length_exceeded
          - prompt exceeds max length
          - exceeds the context window
          - "maximum prompt length is #"
          - exceeded model token limit
          - context window exceeds limit
          - "decoded body exceeds # bytes"
          - model_context_window_exceeded
          - greater than the context length
          - range of input length should be
          - "exceeds maximum context length*#"
          - reduce the length of the messages
          - exceeds the available context size
          - "maximum context length is # tokens"
          - "exceeds the maximum context length*#"
          - input is too long for requested model
          - "input token count*exceeds the maximum"
          - "exceeds model's maximum context length*#"
          - "exceeds the model's maximum context length*#"
          - "exceeds maximum allowed input length of # tokens"
          - "too large for model with # maximum context length"
          - "exceeds the maximum allowed input length of # tokens"
          - "prompt has # tokens, but the configured context size is # tokens"
          - "input (# tokens) is longer than the model's context length (# tokens)"
      fields:
        classes: [absent, "null"]
        breaks:
          created: {response: "absent, null"}
          output_item.added of reasoning: {item: "absent, null"}
          output_item.done of reasoning:
            item: "absent, null"
            "item.<reasoning>.summary.[]": "null"
            "item.<reasoning>.content.[]": "null"
          output_item.added of function_call:
            output_index: "absent, null"
            item: "absent, null"
            "item.<function_call>.name": "absent, null"
          function_call_arguments.delta of function_call: {delta: "absent, null"}
          function_call_arguments.done of function_call: {arguments: "absent, null"}
          output_item.done of function_call:
            type: "absent, null"
            output_index: "absent, null"
            item: "absent, null"
            item.type: "absent, null"
          completed: {type: "absent, null", response: "absent, null", "response.output.[]": "null"}
          output_item.added of message: {item: "absent, null"}
          output_item.done of message:
            output_index: "absent, null"
            item: "absent, null"
            "item.<message>.content": "absent, null"
            "item.<message>.content.[]": "null"
            "item.<message>.content.[].type": "absent, null"
            "item.<message>.content.[].<output_text>.text": "absent, null"
        loses_reasoning: {output_item.done of reasoning: {type: "absent, null", item.type: "absent, null"}}
