purpose: The names, types and bounds of the tools that Claude Code 2.1.358 adds with tool search off, described in our own words.
tools:
  - name: CronCreate
    description: Add a timed job.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        cron: {type: string}
        prompt: {type: string}
        recurring: {type: boolean}
        durable: {type: boolean}
      required: [cron, prompt]
      additionalProperties: false
  - name: CronDelete
    description: Remove a timed job.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        id: {type: string}
      required: [id]
      additionalProperties: false
  - name: CronList
    description: Name the timed jobs.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties: {}
      additionalProperties: false
  - name: EnterWorktree
    description: Move to a copy of the repository.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        name: {type: string}
        path: {type: string}
      additionalProperties: false
  - name: ExitWorktree
    description: Leave that copy.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        action:
          type: string
          enum: [keep, remove]
        discard_changes: {type: boolean}
      required: [action]
      additionalProperties: false
  - name: Monitor
    description: Watch a command or a socket.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        description: {type: string}
        timeout_ms: {default: 300000, type: number, minimum: 1000, maximum: 3600000}
        command: {type: string}
        ws:
          type: object
          properties:
            url: {type: string}
            protocols:
              type: array
              items: {type: string, pattern: '^[!#$%&''*+.^_`|~0-9A-Za-z-]+$'}
          required: [url]
          additionalProperties: false
      required: [description, timeout_ms]
      additionalProperties: false
  - name: NotebookEdit
    description: Change a cell of a notebook.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        notebook_path: {type: string}
        cell_id: {type: string}
        new_source: {type: string}
        cell_type:
          type: string
          enum: [code, markdown]
        edit_mode:
          type: string
          enum: [replace, insert, delete]
      required: [notebook_path, new_source]
      additionalProperties: false
  - name: SendMessage
    description: Write to a helper.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        to:
          type: string
          allOf:
            - {pattern: '^[^\n\r]*$'}
            - {pattern: '^[\s\S]{0,300}$'}
        summary: {type: string, maxLength: 200}
        message: {default: '', type: string}
        notify_when_idle: {type: boolean}
      required: [to, message]
      additionalProperties: false
  - name: TaskStop
    description: End a job.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        task_id: {type: string}
        shell_id: {type: string}
      additionalProperties: false
  - name: WebFetch
    description: Load a page.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        url: {type: string, format: uri}
        prompt: {type: string}
        offset: {type: integer, minimum: 0, maximum: 9007199254740991}
      required: [url, prompt]
      additionalProperties: false
  - name: WebSearch
    description: Look something up.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        query: {type: string, minLength: 2}
        allowed_domains:
          type: array
          items: {type: string}
        blocked_domains:
          type: array
          items: {type: string}
      required: [query]
      additionalProperties: false
