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
      ask: Use the filesystem server to move the file old.txt to new.txt.
      call: move_file
      namespace: mcp__filesystem
      arguments: {source: old.txt, destination: new.txt}
    git:
      toolset: git
      ask: Use the git server to add the one file setup.cfg in the repository /srv/app.
      call: git_add
      namespace: mcp__git
      arguments: {repo_path: /srv/app, files: [setup.cfg]}
    memory:
      toolset: memory
      ask: Use the memory server to open the one node named Sirius.
      call: open_nodes
      namespace: mcp__memory
      arguments: {names: [Sirius]}
    playwright:
      toolset: playwright
      ask: Use the playwright server to resize the browser to 800 by 600.
      call: browser_resize
      namespace: mcp__playwright
      arguments: {width: 800, height: 600}
client: codex-0.177
mcp: ["${server.toolset}"]
turns:
  - user: ${server.ask}
    model:
      - call: ${server.call}
        namespace: ${server.namespace}
        arguments: ${server.arguments}
