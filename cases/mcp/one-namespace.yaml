purpose: An MCP server is usable as the namespace that Codex makes of it, with its constraints stripped.
sources: [lmstudio-ai/lmstudio-bug-tracker#1810, ollama/ollama#15921]
parameters:
  server:
    backlog:
      toolset: backlog-1.52
      ask: Use the backlog server to view the task with the id task-12.
      call: task_view
      namespace: mcp__backlog
      arguments: {id: task-12}
    context7:
      toolset: context7
      ask: Use context7 to query the docs of the library id /pallets/flask with the query sessions.
      call: query_docs
      namespace: mcp__context7
      arguments: {libraryId: /pallets/flask, query: sessions}
    filesystem:
      toolset: filesystem
      ask: Use the filesystem server to search the path /srv/app for the pattern notes.
      call: search_files
      namespace: mcp__filesystem
      arguments: {path: /srv/app, pattern: notes}
    git:
      toolset: git
      ask: Use the git server to show the revision stable in the repository /srv/app.
      call: git_show
      namespace: mcp__git
      arguments: {repo_path: /srv/app, revision: stable}
    memory:
      toolset: memory
      ask: Use the memory server to open the one node named Sirius.
      call: open_nodes
      namespace: mcp__memory
      arguments: {names: [Sirius]}
    playwright:
      toolset: playwright
      ask: Use the playwright server to select the one value Oslo in the target e7.
      call: browser_select_option
      namespace: mcp__playwright
      arguments: {target: e7, values: [Oslo]}
client: codex-0.177
mcp: ["${server.toolset}"]
turns:
  - user: ${server.ask}
    model:
      - call: ${server.call}
        namespace: ${server.namespace}
        arguments: ${server.arguments}
