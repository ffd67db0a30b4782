title: opencode 2
label: opencode
position: 2
versions: ["2.2.5"]
apis: [chat]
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
    cases: [each-client/tool-loop, each-client/reasoning-loop, tasks/opencode-2-reasoning]
  # A task goes on without that text. The other needs have answers and calls that must not be lost.
  - name: text before a call
    rule: reply.text
    cases: [each-client/conversation]
  - name: a conversation
    core: true
    cases: [each-client/conversation, tasks/opencode-2-shell]
  - name: a request of its real size
    core: true
    cases: [each-client/first-request]
  - name: MCP tools
    cases: [each-client/mcp-tool, tasks/opencode-2]
  - name: parallel calls
    cases: [parallel/by-default]
  - name: system prompt
    cases: [input/system-prompt]
  - name: compaction
    only_if_failed: true
    cases: [errors/context-overflow, tasks/opencode-2-overflow]
requests:
  opencode-2:
    purpose: What opencode 2.2.5 sends through its OpenAI-compatible provider, at the same sizes, in our own words.
    api: chat
    size: 22753
    headers:
      accept: '*/*'
      user-agent: opencode/latest/2.2.5/cli
      x-opencode-session-id: ses_0123456789abcdefghijklmnop
      x-session-affinity: ses_0123456789abcdefghijklmnop
      x-session-id: ses_0123456789abcdefghijklmnop
    fields:
      max_completion_tokens: 32000
      stream_options: {include_usage: true}
    opening:
      - role: system
        parts:
          - text: You help with software in /home/dev/project. Use the tools when the user asks for them, then answer briefly.
            pad_to: 8687
    tools:
      - name: edit
        description: Swap one passage of a file for another.
        pad_to: 1550
        strict: false
        parameters:
          type: object
          properties:
            path: {type: string}
            oldString: {type: string}
            newString: {type: string}
            replaceAll: {type: boolean}
          required: [path, oldString, newString]
          additionalProperties: false
      - name: glob
        description: Find files by the shape of their path.
        pad_to: 663
        strict: false
        parameters:
          type: object
          properties:
            pattern: {type: string}
            path: {type: string}
            hidden: {type: boolean}
            limit: {type: integer, exclusiveMinimum: 0}
          required: [pattern]
          additionalProperties: false
      - name: grep
        description: Find lines that fit a pattern.
        pad_to: 1122
        strict: false
        parameters:
          type: object
          properties:
            pattern: {type: string, minLength: 1}
            path: {type: string}
            include: {type: string}
            literal: {type: boolean}
            caseSensitive: {type: boolean}
            limit: {type: integer, exclusiveMinimum: 0}
          required: [pattern]
          additionalProperties: false
      - name: question
        description: Put a choice to the user.
        pad_to: 1459
        strict: false
        parameters:
          type: object
          properties:
            questions:
              type: array
              items:
                type: object
                properties:
                  question: {type: string}
                  header: {type: string}
                  options:
                    type: array
                    items:
                      type: object
                      properties:
                        label: {type: string}
                        description: {type: string}
                      required: [label, description]
                      additionalProperties: false
                  multiple: {type: boolean}
                required: [question, header, options]
                additionalProperties: false
              minItems: 1
          required: [questions]
          additionalProperties: false
      - name: read
        description: Show what a file holds.
        pad_to: 990
        strict: false
        parameters:
          type: object
          properties:
            path: {type: string}
            offset: {type: integer, minimum: 0}
            limit: {type: integer, minimum: 0}
          required: [path]
          additionalProperties: false
      - name: shell
        description: Run a shell command and return what it prints.
        pad_to: 1527
        strict: false
        parameters:
          type: object
          properties:
            command: {type: string}
            workdir: {type: string}
            timeout: {type: integer, minimum: 0}
            background: {type: boolean}
          required: [command]
          additionalProperties: false
      - name: skill
        description: Load the guide for one kind of work.
        pad_to: 507
        strict: false
        parameters:
          type: object
          properties:
            id: {type: string}
          required: [id]
          additionalProperties: false
      - name: subagent
        description: Hand a piece of work to a helper.
        pad_to: 2727
        strict: false
        parameters:
          type: object
          properties:
            agent: {type: string}
            description: {type: string}
            prompt: {type: string}
            model: {type: string}
            sessionID: {type: string, pattern: ^ses}
            background: {type: boolean}
          required: [agent, description, prompt]
          additionalProperties: false
      - name: webfetch
        description: Get a page from the web.
        pad_to: 807
        strict: false
        parameters:
          type: object
          properties:
            url: {type: string}
            format:
              type: string
              enum: [text, markdown, html]
            timeout: {type: number, exclusiveMinimum: 0, maximum: 120}
          required: [url]
          additionalProperties: false
      - name: websearch
        description: Look something up on the web.
        pad_to: 455
        strict: false
        parameters:
          type: object
          properties:
            query: {type: string}
          required: [query]
          additionalProperties: false
      - name: write
        description: Put new content into a file.
        pad_to: 563
        strict: false
        parameters:
          type: object
          properties:
            path: {type: string}
            content: {type: string}
          required: [path, content]
          additionalProperties: false
      - name: execute
        description: Run a script that calls other tools.
        pad_to: 1215
        strict: false
        parameters:
          type: object
          properties:
            code: {type: string}
          required: [code]
          additionalProperties: false
drive:
  registry: npm
  package: "@opencode/cli"
  build: "@opencode/cli-linux-${processor}${baseline}${libc}@${version}"
  program: "@opencode/cli-linux-*/bin/opencode"
  # Without a title it first asks the model for one, in a request that holds the task's cue.
  command: ["${program}", run, --standalone, --format, json, --title, task, "${prompt}"]
  loop: opencode-2.py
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
        shell: {"*": ask, sh unpack.sh: allow}
        depot_stamp_parcel: allow
  mcp_files:
    .config/opencode/opencode.json:
      mcp:
        # By default, only a script that the model writes can call an MCP tool.
        depot: {type: local, codemode: false, command: "${mcp_command}", timeout: 60000}
  answers: {where: {type: text}, at: part.text}
  errors:
    - {where: {type: error}, at: error.data.message}
    - {where: {type: error}, at: error.message}
measured:
  "2.2.5":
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
        - http.complete/after-the-finish
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
        - tools.call-ids
      copes:
        - reply.reasoning
        - sse.after-done
        - sse.final-blank-line/only-usage
        - sse.stray-line/whole-answer
      tools: {strict: false}
      overflow:
        forms: ["400", "413", "422", event]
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
          - model_context_window_exceeded
          - "context length is only # tokens"
          - greater than the context length
          - range of input length should be
          - "exceeds maximum context length*#"
          - reduce the length of the messages
          - exceeds the available context size
          - "maximum context length is # tokens"
          - "input length*exceeds*context length"
          - "exceeds the maximum context length*#"
          - input is too long for requested model
          - "input token count*exceeds the maximum"
          - input is too long for the selected model
          - "exceeds model's maximum context length*#"
          - exceeded this model context window limit
          - "exceeds the model's maximum context length*#"
          - number of input tokens exceeds maximum length
          - tokens in request more than max tokens allowed
          - "input is longer than the model's context length"
          - "`inputs` tokens + `max_new_tokens` must be <= #"
          - "exceeds maximum allowed input length of # tokens"
          - "too large for the model's configured input limit"
          - "too large for model with # maximum context length"
          - "exceeds the maximum allowed input length of # tokens"
          - "requested input length # exceeds maximum input length"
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
            "choices.[].delta.tool_calls.[].id": "absent, null"
            "choices.[].delta.tool_calls.[].function": "absent, null"
            "choices.[].delta.tool_calls.[].function.name": "absent, null"
          later chunk of a call:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.tool_calls": "absent, null"
            "choices.[].delta.tool_calls.[]": "null"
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
