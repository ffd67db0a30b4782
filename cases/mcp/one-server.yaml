purpose: The tools of each real MCP server are accepted with their schemas whole, and one of them can be called.
parameters:
  server:
    context7:
      toolset: context7
      ask: Query the docs of the library id /pallets/click with the query options.
      call: context7_query-docs
      arguments: {libraryId: /pallets/click, query: options}
    everything:
      toolset: everything
      ask: Get the structured content for the location New York.
      call: everything_get-structured-content
      arguments: {location: New York}
    filesystem:
      toolset: filesystem
      ask: Read the two files notes.txt and draft.txt in one call.
      call: filesystem_read_multiple_files
      arguments:
        paths: [notes.txt, draft.txt]
    git:
      toolset: git
      ask: In the repository /srv/app, show the log since the start timestamp yesterday.
      call: git_git_log
      arguments: {repo_path: /srv/app, start_timestamp: yesterday}
    memory:
      toolset: memory
      ask: From the entity Vega, delete the one observation bright.
      call: memory_delete_observations
      arguments:
        deletions: [{entityName: Vega, observations: [bright]}]
    playwright:
      toolset: playwright
      ask: In the target e9, select the two values Bergen and Oslo.
      call: playwright_browser_select_option
      arguments:
        target: e9
        values: [Bergen, Oslo]
stream: [true]
mcp: ["${server.toolset}"]
turns:
  - user: ${server.ask}
    model:
      - call: ${server.call}
        arguments: ${server.arguments}
