# Measurements of the real MCP servers' tools, and of the requests of Codex 0.144.1, Codex 0.177.3 and opencode.
# test_shipped_data.py defines `size`, `structure` and `signature`. Change a figure only from a new capture.
# Codex's `mcp-call` leaves out server-everything, which showed Codex two more tools than its `tools/list` has.
toolsets:
  backlog-1.28: {bytes: 7858, structure: eee7a48cb9ebd66a}
  backlog-1.52: {bytes: 16192, structure: 76f0717cbdf8e287}
  context7: {bytes: 4877, structure: e5184f0a32286321}
  everything: {bytes: 4486, structure: fc7323efc42375c6}
  filesystem: {bytes: 7497, structure: 74acf1dedc9313a4}
  git: {bytes: 3472, structure: b96792f9717d21ea}
  memory: {bytes: 3845, structure: 894f7c2fad81070b}
  playwright: {bytes: 17629, structure: 9bd7c8fb7e101866}
codex:
  '0.144':
    bytes: {answer: 46912, mcp-call: 74790}
    fields: [model, instructions, input, tools, tool_choice, parallel_tool_calls, reasoning, store, stream, include, prompt_cache_key, client_metadata]
    roles: [developer, user, user]
    tools:
      exec_command: {bytes: 1564, signature: '{cmd: string, justification?: string, login?: boolean, max_output_tokens?: number, prefix_rule?: [string], sandbox_permissions?: enum(use_default,require_escalated), shell?: string, tty?: boolean, workdir?: string, yield_time_ms?: number}'}
      write_stdin: {bytes: 784, signature: '{chars?: string, max_output_tokens?: number, session_id: number, yield_time_ms?: number}'}
      list_mcp_resources: {bytes: 628, signature: '{cursor?: string, server?: string}'}
      list_mcp_resource_templates: {bytes: 717, signature: '{cursor?: string, server?: string}'}
      read_mcp_resource: {bytes: 526, signature: '{server: string, uri: string}'}
      update_plan: {bytes: 733, signature: '{explanation?: string, plan: [{status: enum(pending,in_progress,completed), step: string}]}'}
      request_user_input: {bytes: 2022, signature: '{autoResolutionMs?: number, questions: [{header: string, id: string, options: [{description: string, label: string}], question: string}]}'}
      view_image: {bytes: 371, signature: '{path: string}'}
      close_agent: {bytes: 548, signature: '{target: string}'}
      resume_agent: {bytes: 314, signature: '{id: string}'}
      send_input: {bytes: 1481, signature: '{interrupt?: boolean, items?: [{image_url?: string, name?: string, path?: string, text?: string, type?: string}], message?: string, target: string}'}
      spawn_agent: {bytes: 8905, signature: '{agent_type?: string, fork_context?: boolean, items?: [{image_url?: string, name?: string, path?: string, text?: string, type?: string}], message?: string, model?: string, reasoning_effort?: string, service_tier?: string}'}
      wait_agent: {bytes: 736, signature: '{targets: [string], timeout_ms?: number}'}
      get_goal: {bytes: 281, signature: '{}'}
      create_goal: {bytes: 760, signature: '{objective: string, token_budget?: integer}'}
      update_goal: {bytes: 1940, signature: '{status: enum(complete,blocked)}'}
  '0.177':
    bytes: {answer: 41221, mcp-call: 69099}
    fields: [model, stream, input, tools, tool_choice, parallel_tool_calls, reasoning, store, include, prompt_cache_key, client_metadata]
    roles: [developer, developer, user, user]
    tools:
      exec_command: {bytes: 1529, signature: '{cmd: string, justification?: string, login?: boolean, max_output_tokens?: number, prefix_rule?: [string], sandbox_permissions?: enum(use_default,require_escalated), shell?: string, tty?: boolean, workdir?: string, yield_time_ms?: number}'}
      write_stdin: {bytes: 784, signature: '{chars?: string, max_output_tokens?: number, session_id: number, yield_time_ms?: number}'}
      list_mcp_resources: {bytes: 628, signature: '{cursor?: string, server?: string}'}
      list_mcp_resource_templates: {bytes: 717, signature: '{cursor?: string, server?: string}'}
      read_mcp_resource: {bytes: 526, signature: '{server: string, uri: string}'}
      request_user_input: {bytes: 1355, signature: '{questions: [{header: string, id: string, options: [{description: string, label: string}], question: string}]}'}
      view_image: {bytes: 371, signature: '{path: string}'}
      list_agent_models: {bytes: 299, signature: '{}'}
      close_agent: {bytes: 548, signature: '{target: string}'}
      resume_agent: {bytes: 314, signature: '{id: string}'}
      send_input: {bytes: 1594, signature: '{interrupt?: boolean, items?: [{audio_url?: string, image_url?: string, name?: string, path?: string, text?: string, type?: string}], message?: string, target: string}'}
      spawn_agent: {bytes: 5631, signature: '{fork_context?: boolean, items?: [{audio_url?: string, image_url?: string, name?: string, path?: string, text?: string, type?: string}], message?: string, model?: string, reasoning_effort?: string}'}
      wait_agent: {bytes: 736, signature: '{targets: [string], timeout_ms?: number}'}
      create_goal: {bytes: 760, signature: '{objective: string, token_budget?: integer}'}
      get_goal: {bytes: 281, signature: '{}'}
      update_goal: {bytes: 2172, signature: '{status: enum(complete,blocked,paused)}'}
opencode:
  bytes: {title: 2483, answer: 30775, mcp-call: 69325}
  tools:
    bash: {bytes: 5275, signature: '{command: string, timeout?: integer, workdir?: string}'}
    edit: {bytes: 1958, signature: '{filePath: string, oldString: string, newString: string, replaceAll?: boolean}'}
    glob: {bytes: 1114, signature: '{pattern: string, path?: string}'}
    grep: {bytes: 1183, signature: '{pattern: string, path?: string, include?: string}'}
    read: {bytes: 1734, signature: '{filePath: string, offset?: integer, limit?: integer}'}
    skill: {bytes: 676, signature: '{name: string}'}
    task: {bytes: 3856, signature: '{description: string, prompt: string, subagent_type: string, task_id?: string, command?: string}'}
    todowrite: {bytes: 2686, signature: '{todos: [{content: string, status: string, priority: string}]}'}
    webfetch: {bytes: 1293, signature: '{url: string, format?: enum(text,markdown,html), timeout?: number}'}
    write: {bytes: 1026, signature: '{content: string, filePath: string}'}
