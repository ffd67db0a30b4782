title: Codex
position: 1
versions: ["0.177.3", "0.144.1"]
apis: [responses]
timeouts: {silence: 300, keep_alives: 300}
always_streams: true
sends: [developer messages, namespaces, hosted tools, a JSON answer, one call at a time]
needs:
  # A dropped message makes the scripted model say so in place of its answer. A real model would still answer.
  - name: developer prompt
    rule: prompt.tripwire
    cases: [codex/answer]
  - name: an answer
    core: true
    cases:
      - basics/text-answer
      - basics/conversation
      - basics/tools-not-used
      - reasoning/before-text
      - codex/answer
  - name: a call
    core: true
    cases: [basics/tool-call, reasoning/before-call, codex/web-search-tool]
  - name: a call's result
    core: true
    cases: [basics/tool-loop, codex/shell-loop, codex/reasoning-replay, tasks/codex-shell]
  - name: a request of its real size
    core: true
    cases: [each-client/first-request]
  - name: MCP tools
    cases:
      - codex/mcp-call
      - codex/namespace-call
      - mcp/one-namespace
      - mcp/all-namespaces
      - input/namespace-is-counted
      - tasks/codex
  - name: MCP tools with $ref
    cases: [each-client/mcp-tool]
  - name: parallel calls
    cases: [parallel/by-default, parallel/replay]
  - name: text before a call
    cases: [preamble/before-call, codex/two-commands]
  - name: system prompt
    cases: [input/system-prompt]
  - name: developer prompt
    cases: [codex/instructions-and-developer, codex/two-developer-messages]
gets_by_without:
  - codex/compaction
  - codex/image-result
  - codex/retry
  - codex/websocket
  - concurrency/disconnect
  - history/call-to-absent-tool
  - input/consecutive-user-messages
  - input/content-parts
  - input/earlier-call-arguments
  - input/tool-description
  - limits/cut-in-arguments
  - limits/no-limit
  - prompt/codex
  - values/json-in-a-string
  - values/markup
  - values/nested
  - values/padding
  - values/shell-command
  - values/strings-that-look-typed
  - values/unbalanced-json
breaks:
  http.stall: Its own timeout ends a request that stays silent.
  responses.status: It shows a cut answer as whole, in a planted fault that `reply.text` finds too.
  responses.compaction-empty: tests/clients/test_transports.py runs it on an empty compaction.
copes:
  responses.item-done/reasoning: Among the measured fields, an unknown `type` on that event only loses the reasoning.
  error.mid-answer/whole-answer-no-error-event: Among the measured fields, `response.error` has no effect.
requests:
  codex-0.177:
    purpose: What Codex CLI 0.177.3 sends for a model name that it does not know, at the same sizes, in our own words.
    api: responses
    size: 41221
    item_ids: true
    mcp_result_parts: true
    headers:
      x-codex-exclude-stream-fields: delta.sequence_number,reasoning.added.encrypted_content
      x-codex-exclude: tools,usage.attribution
      x-codex-beta-features: remote_compaction_v2
      x-codex-window-id: 0199aaaa-0000-7000-8000-000000000002:0
      x-codex-turn-metadata: '{"installation_id":"0199aaaa-0000-7000-8000-000000000001","session_id":"0199aaaa-0000-7000-8000-000000000002","thread_id":"0199aaaa-0000-7000-8000-000000000002","turn_id":"0199aaaa-0000-7000-8000-000000000003","window_id":"0199aaaa-0000-7000-8000-000000000002:0","request_kind":"turn","thread_source":"user","sandbox":"seccomp","workspaces":{"/home/dev/project":{"has_changes":false}},"turn_started_at_unix_ms":1790000000000,"agent_name":"/root","window_number":0,"context_window_id":"0199aaaa-0000-7000-8000-000000000004","history_initialization":"new","root_turn_id":"0199aaaa-0000-7000-8000-000000000003","turn_trigger":"exec","sandbox_mode":"read-only","auto_review_enabled":false,"node_repl_auto_review_required":false,"node_repl_disabled":false,"analytics_enabled":false,"model":"local-model"}'
      x-client-request-id: 0199aaaa-0000-7000-8000-000000000002
      session-id: 0199aaaa-0000-7000-8000-000000000002
      thread-id: 0199aaaa-0000-7000-8000-000000000002
      accept: text/event-stream
      originator: codex_exec
      user-agent: codex_exec/0.177.3 (Debian 12.0.0; x86_64) unknown (codex_exec; 0.177.3)
    fields:
      tool_choice: auto
      parallel_tool_calls: true
      reasoning: {summary: auto}
      store: false
      include: [reasoning.encrypted_content]
      prompt_cache_key: 0199aaaa-0000-7000-8000-000000000002
      client_metadata:
        session_id: 0199aaaa-0000-7000-8000-000000000002
        thread_id: 0199aaaa-0000-7000-8000-000000000002
        turn_id: 0199aaaa-0000-7000-8000-000000000003
        root_turn_id: 0199aaaa-0000-7000-8000-000000000003
        x-codex-installation-id: 0199aaaa-0000-7000-8000-000000000001
        x-codex-window-id: 0199aaaa-0000-7000-8000-000000000002:0
        x-codex-turn-metadata: '{"installation_id":"0199aaaa-0000-7000-8000-000000000001","session_id":"0199aaaa-0000-7000-8000-000000000002","thread_id":"0199aaaa-0000-7000-8000-000000000002","turn_id":"0199aaaa-0000-7000-8000-000000000003","window_id":"0199aaaa-0000-7000-8000-000000000002:0","request_kind":"turn","thread_source":"user","sandbox":"seccomp","workspaces":{"/home/dev/project":{"has_changes":false}},"turn_started_at_unix_ms":1790000000000,"agent_name":"/root","window_number":0,"context_window_id":"0199aaaa-0000-7000-8000-000000000004","history_initialization":"new","root_turn_id":"0199aaaa-0000-7000-8000-000000000003","turn_trigger":"exec","sandbox_mode":"read-only","auto_review_enabled":false,"node_repl_auto_review_required":false,"node_repl_disabled":false,"analytics_enabled":false,"model":"local-model"}'
    opening:
      - role: developer
        parts:
          - text: You are a coding agent in a terminal. Use the tools when the user asks for them, then answer briefly.
            pad_to: 17119
      - role: developer
        parts:
          - {text: No skills are installed in this workspace., pad_to: 595}
          - text: Commands run in a sandbox that can read the workspace, and need no approval.
            pad_to: 3882
      - role: user
        parts:
          - {text: The workspace is /home/dev/project and the shell is bash., pad_to: 449}
    tools:
      - name: exec_command
        description: Run a shell command and return what it prints.
        pad_to: 1529
        strict: false
        parameters:
          type: object
          properties:
            cmd: {type: string, description: The command line.}
            justification: {type: string}
            login: {type: boolean}
            max_output_tokens: {type: number}
            prefix_rule:
              type: array
              items: {type: string}
            sandbox_permissions:
              type: string
              enum: [use_default, require_escalated]
            shell: {type: string}
            tty: {type: boolean}
            workdir: {type: string}
            yield_time_ms: {type: number}
          required: [cmd]
          additionalProperties: false
      - name: write_stdin
        description: Type into a command that is still running.
        pad_to: 784
        strict: false
        parameters:
          type: object
          properties:
            chars: {type: string}
            max_output_tokens: {type: number}
            session_id: {type: number}
            yield_time_ms: {type: number}
          required: [session_id]
          additionalProperties: false
      - type: namespace
        name: message_user
        description: Reach the user while you work.
        tools:
          - name: request_user_input
            description: Put some multiple-choice questions to the user.
            pad_to: 1355
            strict: false
            parameters:
              type: object
              properties:
                questions:
                  type: array
                  items:
                    type: object
                    properties:
                      header: {type: string}
                      id: {type: string}
                      options:
                        type: array
                        items:
                          type: object
                          properties:
                            description: {type: string}
                            label: {type: string}
                          required: [label, description]
                          additionalProperties: false
                      question: {type: string}
                    required: [id, header, question, options]
                    additionalProperties: false
              required: [questions]
              additionalProperties: false
      - name: view_image
        description: Look at a picture on disk.
        pad_to: 371
        strict: false
        parameters:
          type: object
          properties:
            path: {type: string}
          required: [path]
          additionalProperties: false
      - name: list_agent_models
        description: Name the models that helper agents can use.
        pad_to: 299
        strict: false
        parameters:
          type: object
          properties: {}
          additionalProperties: false
      - type: namespace
        name: multi_agent_v1
        description: Start and steer helper agents.
        tools:
          - name: close_agent
            description: End a helper agent.
            pad_to: 548
            strict: false
            parameters:
              type: object
              properties:
                target: {type: string}
              required: [target]
              additionalProperties: false
          - name: resume_agent
            description: Bring back a helper agent that was ended.
            pad_to: 314
            strict: false
            parameters:
              type: object
              properties:
                id: {type: string}
              required: [id]
              additionalProperties: false
          - name: send_input
            description: Pass a message to a helper agent.
            pad_to: 1594
            strict: false
            parameters:
              type: object
              properties:
                interrupt: {type: boolean}
                items:
                  type: array
                  items:
                    type: object
                    properties:
                      audio_url: {type: string}
                      image_url: {type: string}
                      name: {type: string}
                      path: {type: string}
                      text: {type: string}
                      type: {type: string}
                    additionalProperties: false
                message: {type: string}
                target: {type: string}
              required: [target]
              additionalProperties: false
          - name: spawn_agent
            description: Start a helper agent, only where the user asks for one.
            pad_to: 5631
            strict: false
            parameters:
              type: object
              properties:
                fork_context: {type: boolean}
                items:
                  type: array
                  items:
                    type: object
                    properties:
                      audio_url: {type: string}
                      image_url: {type: string}
                      name: {type: string}
                      path: {type: string}
                      text: {type: string}
                      type: {type: string}
                    additionalProperties: false
                message: {type: string}
                model: {type: string}
                reasoning_effort: {type: string}
              additionalProperties: false
          - name: wait_agent
            description: Wait until helper agents have finished.
            pad_to: 736
            strict: false
            parameters:
              type: object
              properties:
                targets:
                  type: array
                  items: {type: string}
                timeout_ms: {type: number}
              required: [targets]
              additionalProperties: false
      - type: namespace
        name: goals
        description: Keep track of a long task.
        tools:
          - name: create_goal
            description: Set a goal for this thread.
            pad_to: 760
            strict: false
            parameters:
              type: object
              properties:
                objective: {type: string}
                token_budget: {type: integer}
              required: [objective]
              additionalProperties: false
          - name: get_goal
            description: Show the goal of this thread.
            pad_to: 281
            strict: false
            parameters:
              type: object
              properties: {}
              additionalProperties: false
          - name: update_goal
            description: Record how the goal of this thread stands.
            pad_to: 2172
            strict: false
            parameters:
              type: object
              properties:
                status:
                  type: string
                  enum: [complete, blocked, paused]
              required: [status]
              additionalProperties: false
      - type: hosted
        name: web_search
        extra: {external_web_access: false}
    mcp_tools:
      - name: list_mcp_resources
        description: Name the resources that MCP servers offer.
        pad_to: 628
        strict: false
        parameters:
          type: object
          properties:
            cursor: {type: string}
            server: {type: string}
          additionalProperties: false
      - name: list_mcp_resource_templates
        description: Name the resource templates that MCP servers offer.
        pad_to: 717
        strict: false
        parameters:
          type: object
          properties:
            cursor: {type: string}
            server: {type: string}
          additionalProperties: false
      - name: read_mcp_resource
        description: Fetch one resource from an MCP server.
        pad_to: 526
        strict: false
        parameters:
          type: object
          properties:
            server: {type: string}
            uri: {type: string}
          required: [server, uri]
          additionalProperties: false
  codex-0.144:
    purpose: What Codex CLI 0.144.1 sends for a model name that it does not know, at the same sizes, in our own words.
    version: "0.144.1"
    api: responses
    headers:
      x-codex-beta-features: remote_compaction_v2
      x-codex-window-id: 0199aaaa-0000-7000-8000-000000000002:0
      x-codex-turn-metadata: '{"installation_id":"0199aaaa-0000-7000-8000-000000000001","session_id":"0199aaaa-0000-7000-8000-000000000002","thread_id":"0199aaaa-0000-7000-8000-000000000002","turn_id":"0199aaaa-0000-7000-8000-000000000003","window_id":"0199aaaa-0000-7000-8000-000000000002:0","request_kind":"turn","thread_source":"user","sandbox":"seccomp","workspaces":{"/home/dev/project":{"has_changes":false}},"turn_started_at_unix_ms":1790000000000}'
      x-client-request-id: 0199aaaa-0000-7000-8000-000000000002
      session-id: 0199aaaa-0000-7000-8000-000000000002
      thread-id: 0199aaaa-0000-7000-8000-000000000002
      accept: text/event-stream
      originator: codex_exec
      user-agent: codex_exec/0.144.1 (Debian 12.0.0; x86_64) unknown (codex_exec; 0.144.1)
    fields:
      tool_choice: auto
      parallel_tool_calls: false
      reasoning: null
      store: false
      include: []
      prompt_cache_key: 0199aaaa-0000-7000-8000-000000000002
      client_metadata:
        session_id: 0199aaaa-0000-7000-8000-000000000002
        thread_id: 0199aaaa-0000-7000-8000-000000000002
        turn_id: 0199aaaa-0000-7000-8000-000000000003
        x-codex-installation-id: 0199aaaa-0000-7000-8000-000000000001
        x-codex-window-id: 0199aaaa-0000-7000-8000-000000000002:0
        x-codex-turn-metadata: '{"installation_id":"0199aaaa-0000-7000-8000-000000000001","session_id":"0199aaaa-0000-7000-8000-000000000002","thread_id":"0199aaaa-0000-7000-8000-000000000002","turn_id":"0199aaaa-0000-7000-8000-000000000003","window_id":"0199aaaa-0000-7000-8000-000000000002:0","request_kind":"turn","thread_source":"user","sandbox":"seccomp","workspaces":{"/home/dev/project":{"has_changes":false}},"turn_started_at_unix_ms":1790000000000}'
    instructions:
      text: You are a coding agent in a terminal. Use the tools when the user asks for them, then answer briefly.
      pad_to: 20903
    opening:
      - role: developer
        parts:
          - text: Commands run in a sandbox that can read the workspace, and need no approval.
            pad_to: 341
          - {text: No skills are installed in this workspace., pad_to: 2938}
      - role: user
        parts:
          - {text: The workspace is /home/dev/project and the shell is bash., pad_to: 449}
    tools:
      - name: exec_command
        description: Run a shell command and return what it prints.
        pad_to: 1564
        strict: false
        parameters:
          type: object
          properties:
            cmd: {type: string, description: The command line.}
            justification: {type: string}
            login: {type: boolean}
            max_output_tokens: {type: number}
            prefix_rule:
              type: array
              items: {type: string}
            sandbox_permissions:
              type: string
              enum: [use_default, require_escalated]
            shell: {type: string}
            tty: {type: boolean}
            workdir: {type: string}
            yield_time_ms: {type: number}
          required: [cmd]
          additionalProperties: false
      - name: write_stdin
        description: Type into a command that is still running.
        pad_to: 784
        strict: false
        parameters:
          type: object
          properties:
            chars: {type: string}
            max_output_tokens: {type: number}
            session_id: {type: number}
            yield_time_ms: {type: number}
          required: [session_id]
          additionalProperties: false
      - name: update_plan
        description: Replace the list of steps that the user sees.
        pad_to: 733
        strict: false
        parameters:
          type: object
          properties:
            explanation: {type: string}
            plan:
              type: array
              items:
                type: object
                properties:
                  status:
                    type: string
                    enum: [pending, in_progress, completed]
                  step: {type: string}
                required: [step, status]
                additionalProperties: false
          required: [plan]
          additionalProperties: false
      - name: request_user_input
        description: Put some multiple-choice questions to the user.
        pad_to: 2022
        strict: false
        parameters:
          type: object
          properties:
            autoResolutionMs: {type: number}
            questions:
              type: array
              items:
                type: object
                properties:
                  header: {type: string}
                  id: {type: string}
                  options:
                    type: array
                    items:
                      type: object
                      properties:
                        description: {type: string}
                        label: {type: string}
                      required: [label, description]
                      additionalProperties: false
                  question: {type: string}
                required: [id, header, question, options]
                additionalProperties: false
          required: [questions]
          additionalProperties: false
      - name: view_image
        description: Look at a picture on disk.
        pad_to: 371
        strict: false
        parameters:
          type: object
          properties:
            path: {type: string}
          required: [path]
          additionalProperties: false
      - type: namespace
        name: multi_agent_v1
        description: Start and steer helper agents.
        tools:
          - name: close_agent
            description: End a helper agent.
            pad_to: 548
            strict: false
            parameters:
              type: object
              properties:
                target: {type: string}
              required: [target]
              additionalProperties: false
          - name: resume_agent
            description: Bring back a helper agent that was ended.
            pad_to: 314
            strict: false
            parameters:
              type: object
              properties:
                id: {type: string}
              required: [id]
              additionalProperties: false
          - name: send_input
            description: Pass a message to a helper agent.
            pad_to: 1481
            strict: false
            parameters:
              type: object
              properties:
                interrupt: {type: boolean}
                items:
                  type: array
                  items:
                    type: object
                    properties:
                      image_url: {type: string}
                      name: {type: string}
                      path: {type: string}
                      text: {type: string}
                      type: {type: string}
                    additionalProperties: false
                message: {type: string}
                target: {type: string}
              required: [target]
              additionalProperties: false
          - name: spawn_agent
            description: Start a helper agent, only where the user asks for one.
            pad_to: 8905
            strict: false
            parameters:
              type: object
              properties:
                agent_type: {type: string}
                fork_context: {type: boolean}
                items:
                  type: array
                  items:
                    type: object
                    properties:
                      image_url: {type: string}
                      name: {type: string}
                      path: {type: string}
                      text: {type: string}
                      type: {type: string}
                    additionalProperties: false
                message: {type: string}
                model: {type: string}
                reasoning_effort: {type: string}
                service_tier: {type: string}
              additionalProperties: false
          - name: wait_agent
            description: Wait until helper agents have finished.
            pad_to: 736
            strict: false
            parameters:
              type: object
              properties:
                targets:
                  type: array
                  items: {type: string}
                timeout_ms: {type: number}
              required: [targets]
              additionalProperties: false
      - name: get_goal
        description: Show the goal of this thread.
        pad_to: 281
        strict: false
        parameters:
          type: object
          properties: {}
          additionalProperties: false
      - name: create_goal
        description: Set a goal for this thread.
        pad_to: 760
        strict: false
        parameters:
          type: object
          properties:
            objective: {type: string}
            token_budget: {type: integer}
          required: [objective]
          additionalProperties: false
      - name: update_goal
        description: Record how the goal of this thread stands.
        pad_to: 1940
        strict: false
        parameters:
          type: object
          properties:
            status:
              type: string
              enum: [complete, blocked]
          required: [status]
          additionalProperties: false
      - type: hosted
        name: web_search
        extra: {external_web_access: false}
    mcp_tools:
      - name: list_mcp_resources
        description: Name the resources that MCP servers offer.
        pad_to: 628
        strict: false
        parameters:
          type: object
          properties:
            cursor: {type: string}
            server: {type: string}
          additionalProperties: false
      - name: list_mcp_resource_templates
        description: Name the resource templates that MCP servers offer.
        pad_to: 717
        strict: false
        parameters:
          type: object
          properties:
            cursor: {type: string}
            server: {type: string}
          additionalProperties: false
      - name: read_mcp_resource
        description: Fetch one resource from an MCP server.
        pad_to: 526
        strict: false
        parameters:
          type: object
          properties:
            server: {type: string}
            uri: {type: string}
          required: [server, uri]
          additionalProperties: false
drive:
  registry: npm
  package: "@openai/codex"
  build: "@openai/codex@${version}-linux-${processor}"
  program: "@openai/codex/vendor/*/bin/codex"
  command: ["${program}", exec, --json, --skip-git-repo-check, --, "${prompt}"]
  variables: {RELAY_KEY: none}
  files:
    .codex/config.toml:
      model: ${model}
      model_provider: relay
      approval_policy: never
      # Codex's own sandbox cannot always start inside ours, and the server would get the blame.
      sandbox_mode: danger-full-access
      allow_login_shell: false
      project_doc_max_bytes: 0
      check_for_update_on_startup: false
      analytics: {enabled: false}
      feedback: {enabled: false}
      otel: {exporter: none, metrics_exporter: none}
      features: {plugins: false, apps: false, daemon_auto_start: false, daemon_updates: false}
      model_providers:
        relay:
          name: relay
          base_url: ${base_url}
          wire_api: responses
          env_key: RELAY_KEY
          request_max_retries: 0
          stream_max_retries: 1
  mcp_files:
    .codex/config.toml:
      mcp_servers:
        depot: {command: "${mcp_program}", args: "${mcp_arguments}", startup_timeout_sec: 60, required: true}
  answers: {where: {type: item.completed, item.type: agent_message}, at: item.text}
  errors:
    - {where: {type: turn.failed}, at: error.message}
measured:
  "0.177.3":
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
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
        - responses.event-type
        - responses.item-done
        - responses.required-fields/same-id-throughout
        - responses.terminal
        - responses.usage-fields
        - sse.data-json
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
        - tools.namespace
      copes:
        - error.mid-answer/whole-answer
        - http.complete/after-the-finish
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
        - sse.data-json/whole-answer
        - tools.call-ids
      tools:
        name: "{tool}"
        namespace: "mcp__{server}"
        name_keeps: _
        keeps:
          - $defs
          - $ref
          - additionalProperties
          - allOf
          - anyOf
          - definitions
          - description
          - enum
          - items
          - minItems
          - oneOf
          - properties
          - required
          - type
        rewrites:
          - booleans-to-strings
          - const-to-enum
          - infer-type
          - add-items
          - add-properties
          - sort-properties
          - prune-definitions
        shrinks_past: 5000
        strict: false
      fields:
        breaks:
          output_item.done of function_call:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<function_call>.id": "a boolean, an integer, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<function_call>.status": "a boolean, an integer, an array, an empty array, an object, an empty object"
            "item.<function_call>.call_id": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "item.<function_call>.name": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "item.<function_call>.arguments": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "item.<function_call>.namespace": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object, an unknown value"
            item_id: "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
          completed:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            response: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            response.id: "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            response.usage: "a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            response.usage.input_tokens: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            response.usage.input_tokens_details: "a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            response.usage.input_tokens_details.cached_tokens: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            response.usage.input_tokens_details.cache_write_tokens: "null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            response.usage.output_tokens: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            response.usage.output_tokens_details: "a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            response.usage.output_tokens_details.reasoning_tokens: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            response.usage.total_tokens: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            response.end_turn: "an integer, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          output_item.done of message:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<message>.id": "a boolean, an integer, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<message>.status": "a boolean, an integer, an array, an empty array, an object, an empty object"
            "item.<message>.role": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<message>.content": "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "item.<message>.content.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<message>.content.[].type": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<message>.content.[].<output_text>.text": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "item.<message>.content.[].<output_text>.annotations": "a boolean, an integer, a string, an empty string, an object, an empty object"
            "item.<message>.content.[].<output_text>.logprobs": "a boolean, an integer, a string, an empty string, an object, an empty object"
            "item.<message>.phase": "a boolean, an integer, negative, a fraction, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            item_id: "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
        loses_reasoning:
          output_item.done of reasoning:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<reasoning>.id": "a boolean, an integer, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<reasoning>.summary": "absent, null, a boolean, an integer, a string, an empty string, an object, an empty object"
            "item.<reasoning>.summary.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<reasoning>.summary.[].type": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<reasoning>.summary.[].<summary_text>.text": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "item.<reasoning>.content": "a boolean, an integer, a string, an empty string, an object, an empty object"
            "item.<reasoning>.content.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<reasoning>.content.[].type": "absent, null, a boolean, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<reasoning>.content.[].<reasoning_text>.text": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "item.<reasoning>.encrypted_content": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            item_id: "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
  "0.144.1":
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
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.cut
        - reply.text
        - responses.event-type
        - responses.item-done
        - responses.required-fields/same-id-throughout
        - responses.terminal
        - responses.usage-fields
        - sse.data-json
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
        - tools.namespace
      copes:
        - error.mid-answer/whole-answer
        - http.complete/after-the-finish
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
        - sse.data-json/whole-answer
        - tools.call-ids
      tools:
        name: "{tool}"
        namespace: "mcp__{server}"
        name_keeps: _
        name_limit: 52
        keeps:
          - $defs
          - $ref
          - additionalProperties
          - allOf
          - anyOf
          - definitions
          - description
          - enum
          - items
          - oneOf
          - properties
          - required
          - type
        rewrites:
          - booleans-to-strings
          - const-to-enum
          - infer-type
          - add-items
          - add-properties
          - sort-properties
          - prune-definitions
        shrinks_past: 5000
        strict: false
      fields:
        breaks:
          output_item.done of function_call:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<function_call>.id": "a boolean, an integer, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<function_call>.call_id": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "item.<function_call>.name": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "item.<function_call>.arguments": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "item.<function_call>.namespace": "a boolean, an integer, negative, a fraction, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            item_id: "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
          completed:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            response: "absent, null, a boolean, an integer, a string, an empty string, an empty array, an empty object"
            response.id: "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            response.usage: "a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            response.usage.input_tokens: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            response.usage.input_tokens_details: "a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            response.usage.input_tokens_details.cached_tokens: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            response.usage.output_tokens: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            response.usage.output_tokens_details: "a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            response.usage.output_tokens_details.reasoning_tokens: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            response.usage.total_tokens: "absent, null, a boolean, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
            response.end_turn: "an integer, negative, a fraction, a string, an empty string, an array, an empty array, an object, an empty object"
          output_item.done of message:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<message>.id": "a boolean, an integer, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<message>.role": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<message>.content": "absent, null, a boolean, an integer, a string, an empty string, an empty array, an object, an empty object"
            "item.<message>.content.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<message>.content.[].type": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<message>.content.[].<output_text>.text": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object"
            "item.<message>.phase": "a boolean, an integer, negative, a fraction, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            item_id: "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
        loses_reasoning:
          output_item.done of reasoning:
            type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            item: "absent, null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<reasoning>.id": "a boolean, an integer, an array, an empty array, an object, an empty object"
            item.type: "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<reasoning>.summary": "absent, null, a boolean, an integer, a string, an empty string, an object, an empty object"
            "item.<reasoning>.summary.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<reasoning>.summary.[].type": "absent, null, a boolean, an integer, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<reasoning>.summary.[].<summary_text>.text": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "item.<reasoning>.content": "a boolean, an integer, a string, an empty string, an object, an empty object"
            "item.<reasoning>.content.[]": "null, a boolean, an integer, a string, an empty string, an array, an empty array, an empty object"
            "item.<reasoning>.content.[].type": "absent, null, a boolean, an empty string, an array, an empty array, an object, an empty object, an unknown value"
            "item.<reasoning>.content.[].<reasoning_text>.text": "absent, null, a boolean, an integer, an array, an empty array, an object, an empty object"
            "item.<reasoning>.encrypted_content": "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
            item_id: "a boolean, an integer, negative, a fraction, an array, an empty array, an object, an empty object"
