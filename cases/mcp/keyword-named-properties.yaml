purpose: Properties that backlog.md names like schema keywords (title, description, type) stay arguments.
stream: [true]
mcp: [backlog-1.52]
turns:
  - user: Create a task with only the title Fix login, the description It hangs, and the type bug.
    model:
      - call: backlog_task_create
        arguments: {title: Fix login, description: It hangs, type: bug}
