purpose: The tools of each real MCP server are accepted with their schemas whole, and one of them can be called.
parameters:
  server:
    context7:
      toolset: context7
      ask: Resolve the library id with the query routing and the library name Flask.
      call: context7_resolve-library-id
      arguments: {query: routing, libraryName: Flask}
    everything:
      toolset: everything
      ask: Get the structured content for the location New York.
      call: everything_get-structured-content
      arguments: {location: New York}
    filesystem:
      toolset: filesystem
      ask: Edit the file notes.txt, replacing the text draft with final. Leave dryRun out.
      call: filesystem_edit_file
      arguments:
        path: notes.txt
        edits: [{oldText: draft, newText: final}]
    git:
      toolset: git
      ask: In the repository /srv/app, create the branch hotfix from the base branch stable.
      call: git_git_create_branch
      arguments: {repo_path: /srv/app, branch_name: hotfix, base_branch: stable}
    memory:
      toolset: memory
      ask: Create the entity Vega, of the type star, with the one observation bright.
      call: memory_create_entities
      arguments:
        entities: [{name: Vega, entityType: star, observations: [bright]}]
    playwright:
      toolset: playwright
      ask: Fill the form with one field, whose target is e7, name is City, type is textbox and value is Oslo.
      call: playwright_browser_fill_form
      arguments:
        fields: [{target: e7, name: City, type: textbox, value: Oslo}]
stream: [true]
mcp: ["${server.toolset}"]
turns:
  - user: ${server.ask}
    model:
      - call: ${server.call}
        arguments: ${server.arguments}
