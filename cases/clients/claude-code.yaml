title: Claude Code
position: 4
versions: ["2.1.358"]
apis: [messages]
timeouts: {headers: 300, silence: 300, keep_alives: 600, counted_events: [message_*, content_block_*]}
always_streams: true
needs:
  - name: an answer
    core: true
    cases:
      - basics/text-answer
      - basics/conversation
      - basics/tools-not-used
      - reasoning/before-text
      - claude-code/answer
  - name: a call
    core: true
    cases: [basics/tool-call, reasoning/before-call]
  - name: a call's result
    core: true
    cases: [basics/tool-loop, claude-code/shell-loop, claude-code/reasoning-replay, tasks/claude-code-shell]
  - name: a request of its real size
    core: true
    cases: [each-client/first-request]
  - name: MCP tools
    cases: [mcp/one-server, claude-code/mcp-call, claude-code/tool-search, tasks/claude-code]
  - name: MCP tools with $ref
    cases: [each-client/mcp-tool]
  - name: parallel calls
    cases: [parallel/by-default, parallel/replay]
  - name: text before a call
    cases: [preamble/before-call]
  - name: environment message
    cases: [claude-code/environment]
  - name: system prompt
    cases: [input/system-prompt]
  - name: compaction
    only_if_failed: true
    cases: [errors/context-overflow, tasks/claude-code-overflow]
gets_by_without:
  - claude-code/billing-header
  - claude-code/image-result
  - claude-code/results-and-text
  - claude-code/tool-addition
  - claude-code/tool-reference
  - claude-code/web-search
  - input/content-parts
  - prompt/claude-code
breaks:
  http.stall: Its own timeout ends a request that stays silent.
  messages.block-stop: It drops a call or a text whose block is never stopped. Its task does without the text before a call.
  messages.event-name/data-type: Among the measured fields, a delta needs the `type` in its data.
  messages.required-fields/empty-call-id: Among the measured fields, a call's `id` cannot be empty.
copes:
  messages.text-in-start/with-deltas: Among the measured fields, text in a block's start has no effect.
  reply.text/as-reasoning-after-a-result: It asks for a visible answer in a user's message, and so did its tasks on Ollama 0.40.4 in `deepseek`.
requests:
  # The shared cases use the first shape. A server may refuse the other, and Claude Code then sends this one.
  claude-code-plain:
    purpose: What Claude Code 2.1.358 falls back on after a 400, with no context management, tool search or later system message.
    api: messages
    size: 49427
    query: beta=true
    headers:
      accept: application/json
      anthropic-beta: claude-code-20250219,interleaved-thinking-2025-05-14,effort-2025-11-24
      anthropic-dangerous-direct-browser-access: "true"
      user-agent: claude-cli/2.1.358 (external, sdk-cli)
      x-app: cli
      x-claude-code-session-id: 00000000-0000-4000-8000-000000000001
    fields:
      metadata: {user_id: '{"device_id":"0123456789abcdef","account_uuid":"","session_id":"00000000-0000-4000-8000-000000000001"}'}
      max_tokens: 32000
      thinking: {type: adaptive}
      output_config: {effort: high}
    instructions: {text: "x-anthropic-billing-header: cc_version=2.1.358; cc_entrypoint=sdk-cli;"}
    opening:
      - role: system
        parts:
          - text: You are a coding agent in a terminal.
          - {text: "Use the tools when the user asks for them, then answer briefly.", pad_to: 600}
      - role: user
        parts:
          - text: <system-reminder>Today is an ordinary working day.</system-reminder>
    cache_control: true
    history:
      - where: {content.0.type: tool_result, content.1: null}
        set:
          content:
            - type: tool_result
              tool_use_id: $content.0.tool_use_id
              content: $content.0.content
              is_error: false
              cache_control: $content.0.cache_control
  claude-code:
    purpose: The structure of what Claude Code 2.1.358 sends, with short text of our own. Its tools are in toolsets/.
    api: messages
    query: beta=true
    headers:
      accept: application/json
      anthropic-beta: claude-code-20250219,interleaved-thinking-2025-05-14,context-management-2025-06-27,mid-conversation-tool-changes-2026-07-01,thinking-token-count-2026-05-13,advanced-tool-use-2025-11-20,effort-2025-11-24,thinking-display-updates-2026-08-18
      anthropic-dangerous-direct-browser-access: "true"
      user-agent: claude-cli/2.1.358 (external, sdk-cli)
      x-app: cli
      x-claude-code-session-id: 00000000-0000-4000-8000-000000000001
    fields:
      metadata: {user_id: '{"device_id":"0123456789abcdef","account_uuid":"","session_id":"00000000-0000-4000-8000-000000000001"}'}
      max_tokens: 32000
      thinking: {type: adaptive, display: updates}
      context_management: {edits: [{type: clear_thinking_20251015, keep: all}]}
      output_config: {effort: high}
    instructions: {text: "x-anthropic-billing-header: cc_version=2.1.358; cc_entrypoint=sdk-cli;"}
    opening:
      - role: system
        parts:
          - text: You are a coding agent in a terminal.
          - {text: "Use the tools when the user asks for them, then answer briefly.", pad_to: 600}
      - role: user
        parts:
          - text: <system-reminder>Today is an ordinary working day.</system-reminder>
    cache_control: true
drive:
  registry: npm
  package: "@anthropic-ai/claude-code"
  build: "@anthropic-ai/claude-code-linux-${processor}${libc}@${version}"
  program: "@anthropic-ai/claude-code-linux-*/claude"
  # With all its tools, a request is too long for the scripted model. `claude-code/answer` has their schemas.
  command: ["${program}", --print, --output-format=stream-json, --verbose, "--model=${model}", --tools=Bash, --, "${prompt}"]
  variables:
    ANTHROPIC_API_KEY: none
    ANTHROPIC_BASE_URL: ${base_url}
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1"
    # It would hide a broken stream, at the cost of running the model twice on every turn.
    CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: "1"
    CLAUDE_CODE_MAX_RETRIES: "0"
    # With tool search, the first request would lack the MCP tool. `claude-code/tool-search` has that form.
    ENABLE_TOOL_SEARCH: "false"
    MCP_TIMEOUT: "60000"
    SHELL: /bin/bash
  files:
    .claude/settings.json:
      permissions: {allow: [Bash(sh unpack.sh), mcp__depot__stamp_parcel], defaultMode: dontAsk}
  mcp_files:
    .claude.json:
      mcpServers:
        depot: {type: stdio, command: "${mcp_program}", args: "${mcp_arguments}"}
  api_roots: [messages]
  answers: {where: {type: result, is_error: false}, at: result}
  errors:
    - {where: {type: result, is_error: true}, at: result}
  fallbacks: 3
measured:
  "2.1.358":
    messages:
      breaks:
        - error.false-success
        - error.late
        - error.messages-frame
        - error.mid-answer
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - messages.block-start
        - messages.block-stop/late-event
        - messages.call-promised
        - messages.delta-type
        - messages.delta-type/nothing-lost
        - messages.end
        - messages.event-name
        - messages.start
        - messages.text-in-start
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
        - sse.data-json
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
        - tools.call-ids
      copes: [error.mid-answer/whole-answer, messages.block-stop/thinking, reply.reasoning]
      tools: {name: "mcp__{server}__{tool}"}
      overflow:
        forms: ["400", "413", "422", "500", event]
        codes: [context_length_exceeded]
        wordings:
          - prompt is too long
          - "=input is too long"
          - maximum context limit
          - maximum context length
          - context_length_exceeded
          - prompt exceeds max length
          - exceeds the context window
          - "maximum prompt length is #"
          - exceeded model token limit
          - ContextWindowExceededError
          - input token length too long
          - context window exceeds limit
          - range of input length should be
          - context exceeds your deployment
          - reduce the length of the messages
          - exceeds the available context size
          - longer than the maximum model length
          - input is too long for requested model
          - "longer than the model's context length"
          - input tokens exceed the configured limit
          - exceeds the maximum number of tokens allowed
          - tokens in request more than max tokens allowed
          - "`inputs` tokens + `max_new_tokens` must be <= #"
      fields:
        breaks:
          message_start:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            message: "absent, null, a boolean, an integer, a string, an empty string"
          content_block_start of thinking:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            content_block: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            content_block.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
          content_block_delta of thinking:
            index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            delta: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            delta.type: "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "delta.<thinking_delta>.thinking": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
          content_block_delta of signature:
            index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            delta: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            delta.type: "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "delta.<signature_delta>.signature": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
          content_block_stop of thinking:
            index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          content_block_start of tool_use:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            content_block: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            content_block.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "content_block.<tool_use>.id": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "content_block.<tool_use>.name": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
          content_block_delta of input:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            delta: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            delta.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "delta.<input_json_delta>.partial_json": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
          content_block_stop of tool_use:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          message_delta: {delta: "absent, null, a boolean, an integer, a string, an empty string"}
          content_block_start of text:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            content_block: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            content_block.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
          content_block_delta of text:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            delta: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            delta.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "delta.<text_delta>.text": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
          content_block_stop of text:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            index: "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
        loses_reasoning:
          message_start:
            message: "an array, an empty array, an empty object"
            "message.<message>.id": "absent, null, an empty string"
          content_block_delta of thinking:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            delta.type: "an empty string, an unknown value"
            "delta.<thinking_delta>.thinking": an empty string
          content_block_stop of thinking:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
