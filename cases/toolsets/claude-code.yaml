purpose: The names, types and bounds of the tools that Claude Code 2.1.358 always offers, described in our own words.
tools:
  - name: Agent
    description: Hand a job to a helper.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        description: {type: string}
        prompt: {type: string}
        subagent_type: {type: string}
        model:
          type: string
          enum: [sonnet, opus, haiku, fable]
        effort:
          type: string
          enum: [low, medium, high, xhigh, max]
        run_in_background: {type: boolean}
        isolation:
          type: string
          enum: [worktree, remote]
      required: [description, prompt]
      additionalProperties: false
  - name: Bash
    description: Run a shell command.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        command: {type: string}
        timeout: {type: number}
        description: {type: string}
        run_in_background: {type: boolean}
        dangerouslyDisableSandbox: {type: boolean}
      required: [command]
      additionalProperties: false
  - name: Edit
    description: Swap one passage of a file for another.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        file_path: {type: string}
        old_string: {type: string}
        new_string: {type: string}
        replace_all: {default: false, type: boolean}
      required: [file_path, old_string, new_string]
      additionalProperties: false
  - name: ListAgents
    description: Name the helpers at work.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        channel: {type: string, maxLength: 256}
        q: {type: string, maxLength: 256}
        cursor: {type: string, maxLength: 256}
      additionalProperties: false
  - name: Read
    description: Show a file.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        file_path: {type: string}
        offset: {type: integer, minimum: 0, maximum: 9007199254740991}
        limit: {type: integer, exclusiveMinimum: 0, maximum: 9007199254740991}
        pages: {type: string}
        allow_large: {type: boolean}
      required: [file_path]
      additionalProperties: false
  - name: ReportFindings
    description: Hand in what a review found.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        level:
          type: string
          enum: [low, medium, high, xhigh, max]
        findings:
          maxItems: 32
          type: array
          items:
            type: object
            properties:
              file: {type: string}
              line: {type: integer, minimum: -9007199254740991, maximum: 9007199254740991}
              summary: {type: string}
              short_summary: {type: string, maxLength: 60}
              failure_scenario: {type: string}
              category: {type: string, maxLength: 40}
              severity:
                type: string
                enum: [important, pre_existing, nit]
              branch: {type: string}
              verdict:
                type: string
                enum: [CONFIRMED, PLAUSIBLE]
              outcome:
                type: string
                enum: [fixed, skipped, no_change_needed]
            required: [file, summary, failure_scenario]
            additionalProperties: false
      required: [findings]
      additionalProperties: false
  - name: ScheduleWakeup
    description: Go on after a pause.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        delaySeconds: {type: number}
        reason: {type: string}
        prompt: {type: string}
        stop: {type: boolean}
        noop: {type: boolean}
      additionalProperties: false
  - name: Skill
    description: Load a skill.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        skill: {type: string}
        args: {type: string}
      required: [skill]
      additionalProperties: false
  - name: Workflow
    description: Run a script of several steps.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        script: {type: string, maxLength: 524288}
        name: {type: string}
        description: {type: string}
        title: {type: string}
        args: {}
        scriptPath: {type: string}
        resumeFromRunId: {type: string, pattern: '^wf_[a-z0-9-]{6,}$'}
      additionalProperties: false
  - name: Write
    description: Save a file.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        file_path: {type: string}
        content: {type: string}
      required: [file_path, content]
      additionalProperties: false
