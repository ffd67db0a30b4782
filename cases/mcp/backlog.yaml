purpose: The tools of backlog.md, whose task_edit has arrays of strings of up to 5000 characters, are accepted.
sources: [docker/model-runner#534]
parameters:
  version: ["1.28", "1.52"]
mcp: ["backlog-${version}"]
turns:
  - user: Edit the task with the id task-7, appending the one note Reviewed and changing nothing else.
    model:
      - call: backlog_task_edit
        arguments: {id: task-7, notesAppend: [Reviewed]}
