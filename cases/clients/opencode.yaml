title: opencode
position: 2
versions: ["1.19.5"]
apis: [chat]
timeouts: {headers: 300, silence: 300}
always_streams: true
needs:
  - name: an answer
    core: true
    cases:
      - basics/text-answer
      - basics/conversation
      - basics/tools-not-used
      - reasoning/before-text
      - opencode/answer
  - name: a call
    core: true
    cases: [basics/tool-call, reasoning/before-call]
  - name: a call's result
    core: true
    cases: [basics/tool-loop, opencode/shell-loop, opencode/reasoning-replay, tasks/opencode-shell]
  - name: a request of its real size
    core: true
    cases: [each-client/first-request]
  - name: MCP tools
    cases: [opencode/mcp-call, tasks/opencode]
  - name: MCP tools with $ref
    cases: [each-client/mcp-tool]
  - name: parallel calls
    cases: [parallel/by-default, parallel/replay]
  - name: text before a call
    cases: [preamble/before-call]
  # The user speaks right after a tool's result, which an undisturbed task never has.
  - name: a request in mid-task
    cases: [opencode/read-and-edit]
  - name: system prompt
    cases: [input/system-prompt]
  - name: compaction
    only_if_failed: true
    cases: [errors/context-overflow, tasks/opencode-overflow]
gets_by_without:
  - concurrency/disconnect
  - concurrency/long-and-short
  - history/call-message-content
  - history/call-to-absent-tool
  - input/earlier-call-arguments
  - input/tool-description
  - limits/cut-in-arguments
  - opencode/image-result
  - opencode/image-result-as-text
  - opencode/title
  - prompt/opencode
  - values/json-in-a-string
  - values/markup
  - values/nested
  - values/padding
  - values/shell-command
  - values/strings-that-look-typed
  - values/unbalanced-json
breaks:
  http.stall: Its own timeout ends a request that stays silent.
  chat.finish-reason/unknown: Among the measured fields, an unknown `finish_reason` breaks it.
  chat.required-fields/later-index: Among the measured fields, a later delta of a call needs its `index`.
copes:
  reply.calls/name-added-to: Among the measured fields, a `name` in a later delta has no effect.
  reply.text/added-to-calls: Among the measured fields, a string in a call's `content` has no effect.
requests:
  opencode:
    purpose: What opencode 1.19.5 sends through its OpenAI-compatible provider, at the same sizes, in our own words.
    api: chat
    size: 30775
    headers:
      accept: '*/*'
      user-agent: opencode/1.19.5 ai-sdk/provider-utils/4.0.23 runtime/bun/1.4.4
      x-opencode-session-id: ses_0123456789abcdefghijklmnop
      x-session-affinity: ses_0123456789abcdefghijklmnop
      x-session-id: ses_0123456789abcdefghijklmnop
    fields:
      max_tokens: 32000
      tool_choice: auto
      stream_options: {include_usage: true}
    opening:
      - role: system
        parts:
          - text: You help with software in /home/dev/project. Use the tools when the user asks for them, then answer briefly.
            pad_to: 9724
    tools:
      - name: bash
        description: Run a shell command and return what it prints.
        pad_to: 5262
        parameters:
          $schema: https://json-schema.org/draft/2020-12/schema
          type: object
          properties:
            command: {type: string}
            timeout:
              type: integer
              minimum: -9007199254740991
              exclusiveMinimum: 0
              maximum: 9007199254740991
            workdir: {type: string}
          required: [command]
      - name: edit
        description: Swap one passage of a file for another.
        pad_to: 1945
        parameters:
          $schema: https://json-schema.org/draft/2020-12/schema
          type: object
          properties:
            filePath: {type: string}
            oldString: {type: string}
            newString: {type: string}
            replaceAll: {type: boolean}
          required: [filePath, oldString, newString]
      - name: glob
        description: Find files by the shape of their path.
        pad_to: 1101
        parameters:
          $schema: https://json-schema.org/draft/2020-12/schema
          type: object
          properties:
            pattern: {type: string}
            path: {type: string}
          required: [pattern]
      - name: grep
        description: Find lines that match a regular expression.
        pad_to: 1170
        parameters:
          $schema: https://json-schema.org/draft/2020-12/schema
          type: object
          properties:
            pattern: {type: string}
            path: {type: string}
            include: {type: string}
          required: [pattern]
      - name: read
        description: Give the lines of one file.
        pad_to: 1721
        parameters:
          $schema: https://json-schema.org/draft/2020-12/schema
          type: object
          properties:
            filePath: {type: string}
            offset: {type: integer, minimum: 0, maximum: 9007199254740991}
            limit: {type: integer, minimum: 0, maximum: 9007199254740991}
          required: [filePath]
      - name: skill
        description: Load one installed skill.
        pad_to: 663
        parameters:
          $schema: https://json-schema.org/draft/2020-12/schema
          type: object
          properties:
            name: {type: string}
          required: [name]
      - name: task
        description: Hand a job to a helper agent, only where the user asks for one.
        pad_to: 3843
        parameters:
          $schema: https://json-schema.org/draft/2020-12/schema
          type: object
          properties:
            description: {type: string}
            prompt: {type: string}
            subagent_type: {type: string}
            task_id: {type: string}
            command: {type: string}
          required: [description, prompt, subagent_type]
      - name: todowrite
        description: Replace the to-do list that the user sees.
        pad_to: 2673
        parameters:
          $schema: https://json-schema.org/draft/2020-12/schema
          type: object
          properties:
            todos:
              type: array
              items:
                type: object
                properties:
                  content: {type: string}
                  status: {type: string}
                  priority: {type: string}
                required: [content, status, priority]
          required: [todos]
      - name: webfetch
        description: Download one web page.
        pad_to: 1280
        parameters:
          $schema: https://json-schema.org/draft/2020-12/schema
          type: object
          properties:
            url: {type: string}
            format:
              type: string
              enum: [text, markdown, html]
            timeout: {type: number}
          required: [url]
      - name: write
        description: Store text in one file.
        pad_to: 1013
        parameters:
          $schema: https://json-schema.org/draft/2020-12/schema
          type: object
          properties:
            content: {type: string}
            filePath: {type: string}
          required: [content, filePath]
    mcp_tools:
      - name: list_mcp_resources
        description: Name the resources that MCP servers offer.
        pad_to: 628
        parameters:
          type: object
          properties:
            cursor: {type: string}
            server: {type: string}
          additionalProperties: false
      - name: list_mcp_resource_templates
        description: Name the resource templates that MCP servers offer.
        pad_to: 717
        parameters:
          type: object
          properties:
            cursor: {type: string}
            server: {type: string}
          additionalProperties: false
      - name: read_mcp_resource
        description: Fetch one resource from an MCP server.
        pad_to: 526
        parameters:
          type: object
          properties:
            server: {type: string}
            uri: {type: string}
          required: [server, uri]
          additionalProperties: false
  opencode-title:
    purpose: The request with which opencode 1.19.5 names a conversation, before the first real one.
    api: chat
    headers:
      accept: '*/*'
      user-agent: opencode/1.19.5 ai-sdk/provider-utils/4.0.23 runtime/bun/1.4.4
      x-opencode-session-id: ses_0123456789abcdefghijklmnop
      x-session-affinity: ses_0123456789abcdefghijklmnop
      x-session-id: ses_0123456789abcdefghijklmnop
    fields:
      max_tokens: 32000
      stream_options: {include_usage: true}
    opening:
      - role: system
        parts:
          - text: You name conversations. Reply with one short title and nothing else.
            pad_to: 2204
      - role: user
        parts:
          - {text: 'Here is the conversation to be named:'}
drive:
  registry: npm
  package: opencode-ai
  build: opencode-linux-${processor}${baseline}${libc}@${version}
  program: opencode-linux-*/bin/opencode
  # Without a title it first asks the model for one, in a request that holds the task's cue.
  command: ["${program}", run, --pure, --format, json, --title, task, --, "${prompt}"]
  loop: opencode.py
  variables:
    npm_config_offline: "true"
    OPENCODE_DISABLE_AUTOUPDATE: "1"
    OPENCODE_DISABLE_MODELS_FETCH: "1"
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1"
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1"
    OPENCODE_DISABLE_PROJECT_CONFIG: "1"
    OPENCODE_DISABLE_CLAUDE_CODE: "1"
  files:
    .config/opencode/opencode.json:
      autoupdate: false
      share: disabled
      snapshot: false
      enabled_providers: [relay]
      model: relay/${model}
      provider:
        relay:
          npm: "@ai-sdk/openai-compatible"
          options: {baseURL: "${base_url}", apiKey: none}
          models: {"${model}": {}}
      # Nobody is there to ask, so `ask` refuses. Unlike `deny`, it leaves the tool in the request.
      permission:
        "*": ask
        bash: {"*": ask, sh unpack.sh: allow}
        depot_stamp_parcel: allow
        invalid: allow
  mcp_files:
    .config/opencode/opencode.json:
      mcp:
        depot: {type: local, command: "${mcp_command}", timeout: 60000}
  answers: {where: {type: text}, at: part.text}
  errors:
    - {where: {type: error}, at: error.data.message}
    - {where: {type: error}, at: error.name}
measured:
  "1.19.5":
    chat:
      breaks:
        - chat.call-index
        - chat.call-start
        - chat.finish-reason
        - chat.required-fields
        - error.chat-frame
        - error.false-success
        - error.late
        - error.mid-answer
        - error.mid-answer/whole-answer
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.text
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
        - tools.call-ids
      copes:
        - reply.cut
        - reply.reasoning
        - sse.after-done
        - sse.final-blank-line/only-usage
        - sse.stray-line/whole-answer
      tools: {rewrites: [add-root-properties, close-root]}
      overflow:
        forms: ["400", "413", "422", "500"]
        any_wording: ["413"]
        codes: [context_length_exceeded]
        wordings:
          - too many tokens
          - request_too_large
          - prompt is too long
          - token limit exceeded
          - "exceeds the limit of #"
          - context length exceeded
          - context_length_exceeded
          - request entity too large
          - exceeds the context window
          - "maximum prompt length is #"
          - exceeded model token limit
          - context window exceeds limit
          - model_context_window_exceeded
          - "context length is only # tokens"
          - greater than the context length
          - "exceeds maximum context length*#"
          - reduce the length of the messages
          - exceeds the available context size
          - "maximum context length is # tokens"
          - "input length*exceeds*context length"
          - "exceeds the maximum context length*#"
          - input is too long for requested model
          - "input token count*exceeds the maximum"
          - "prompt too long; exceeded context length"
          - "exceeds model's maximum context length*#"
          - "prompt too long; exceeded max context length"
          - "exceeds the model's maximum context length*#"
          - tokens in request more than max tokens allowed
          - "exceeds maximum allowed input length of # tokens"
          - "too large for model with # maximum context length"
          - "exceeds the maximum allowed input length of # tokens"
          - "prompt has # tokens, but the configured context size is # tokens"
          - "input (# tokens) is longer than the model's context length (# tokens)"
      fields:
        breaks:
          role chunk:
            id: "a boolean, an integer, an array, an empty array, an object, an empty object"
            created: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            model: "a boolean, an integer, an array, an empty array, an object, an empty object"
            choices: "absent, null, a boolean, an integer, a string, an empty string, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array"
            "choices.[].delta": "a boolean, an integer, a string, an empty string, an array, an empty array"
            "choices.[].delta.role": "a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "choices.[].delta.content": "a boolean, an integer, a string, an array, an empty array, an object, an empty object"
            "choices.[].delta.reasoning_content": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.reasoning": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls": "a boolean, an integer, negative, a fraction, a string, an empty string, an array, an object, an empty object"
            "choices.[].finish_reason": "a boolean, an integer, an array, an empty array, an object, an empty object"
            usage: "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "null, a boolean, an integer, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          reasoning chunk:
            id: "a boolean, an integer, an array, an empty array, an object, an empty object"
            created: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            model: "a boolean, an integer, an array, an empty array, an object, an empty object"
            choices: "absent, null, a boolean, an integer, a string, an empty string, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array"
            "choices.[].delta": "a boolean, an integer, a string, an empty string, an array, an empty array"
            "choices.[].delta.reasoning_content": "a boolean, an integer, an array, an empty array, an object, an empty object"
            "choices.[].delta.role": "a boolean, an integer, negative, a fraction, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "choices.[].delta.content": "a boolean, an integer, negative, a fraction, a string, an array, an empty array, an object, an empty object"
            "choices.[].delta.reasoning": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls": "a boolean, an integer, negative, a fraction, a string, an empty string, an array, an object, an empty object"
            "choices.[].finish_reason": "a boolean, an integer, an array, an empty array, an object, an empty object"
            usage: "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "null, a boolean, an integer, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          first chunk of a call:
            id: "a boolean, an integer, an array, an empty array, an object, an empty object"
            created: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            model: "a boolean, an integer, an array, an empty array, an object, an empty object"
            choices: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls": "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls.[].index": "a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].id": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].function": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls.[].function.name": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].function.arguments": "a boolean, an integer, a string, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].extra_content": "a boolean, an integer, negative, a fraction, a string, an empty string, an array, an empty array"
            "choices.[].delta.role": "a boolean, an integer, negative, a fraction, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "choices.[].delta.content": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.reasoning_content": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.reasoning": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].finish_reason": "a boolean, an integer, an array, an empty array, an object, an empty object"
            usage: "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "null, a boolean, an integer, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          later chunk of a call:
            id: "a boolean, an integer, an array, an empty array, an object, an empty object"
            created: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            model: "a boolean, an integer, an array, an empty array, an object, an empty object"
            choices: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls": "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls.[].index": "absent, null, a boolean, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].function": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.tool_calls.[].function.arguments": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].function.name": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].id": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls.[].extra_content": "a boolean, an integer, negative, a fraction, a string, an empty string, an array, an empty array"
            "choices.[].delta.role": "a boolean, an integer, negative, a fraction, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "choices.[].delta.content": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.reasoning_content": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.reasoning": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].finish_reason": "a boolean, an integer, an array, an empty array, an object, an empty object"
            usage: "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "null, a boolean, an integer, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          finish chunk:
            id: "a boolean, an integer, an array, an empty array, an object, an empty object"
            created: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            model: "a boolean, an integer, an array, an empty array, an object, an empty object"
            choices: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta": "a boolean, an integer, a string, an empty string, an array, an empty array"
            "choices.[].delta.role": "a boolean, an integer, negative, a fraction, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "choices.[].delta.content": "a boolean, an integer, negative, a fraction, a string, an array, an empty array, an object, an empty object"
            "choices.[].delta.reasoning_content": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.reasoning": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls": "a boolean, an integer, negative, a fraction, a string, an empty string, an array, an object, an empty object"
            "choices.[].finish_reason": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            usage: "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "null, a boolean, an integer, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          usage chunk:
            id: "a boolean, an integer, an array, an empty array, an object, an empty object"
            created: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            model: "a boolean, an integer, an array, an empty array, an object, an empty object"
            choices: "absent, null, a boolean, an integer, a string, an empty string, an array, an object, an empty object"
            usage: "a boolean, an integer, a string, an empty string, an array, an empty array"
            usage.prompt_tokens: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            usage.completion_tokens: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            usage.total_tokens: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            usage.prompt_tokens_details: "a boolean, an integer, a string, an empty string, an array, an empty array"
            usage.prompt_tokens_details.cached_tokens: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            usage.completion_tokens_details: "a boolean, an integer, a string, an empty string, an array, an empty array"
            usage.completion_tokens_details.reasoning_tokens: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            usage.completion_tokens_details.accepted_prediction_tokens: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            usage.completion_tokens_details.rejected_prediction_tokens: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            error: "null, a boolean, an integer, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          text chunk:
            id: "a boolean, an integer, an array, an empty array, an object, an empty object"
            created: "a boolean, a string, an empty string, an array, an empty array, an object, an empty object"
            model: "a boolean, an integer, an array, an empty array, an object, an empty object"
            choices: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "choices.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta": "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "choices.[].delta.content": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "choices.[].delta.role": "a boolean, an integer, negative, a fraction, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "choices.[].delta.reasoning_content": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.reasoning": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            "choices.[].delta.tool_calls": "a boolean, an integer, negative, a fraction, a string, an empty string, an array, an object, an empty object"
            "choices.[].finish_reason": "a boolean, an integer, an array, an empty array, an object, an empty object"
            usage: "a boolean, an integer, a string, an empty string, an array, an empty array"
            error: "null, a boolean, an integer, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
        loses_reasoning:
          reasoning chunk:
            choices: an empty array
            "choices.[]": an empty object
            "choices.[].delta": "absent, null, an empty object"
            "choices.[].delta.reasoning_content": "absent, null, an empty string"
