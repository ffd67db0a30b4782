purpose: The names, types, bounds and sizes of the tools of backlog.md 1.52.0, described in our own words.
server: backlog
tools:
  - name: get_backlog_instructions
    description: Explain one part of working with this backlog.
    pad_to: 409
    parameters:
      type: object
      properties:
        instruction:
          type: string
          enum: [overview, task-creation, task-execution, task-finalization]
      required: []
      additionalProperties: false
  - name: task_create
    description: Add a task to the backlog.
    pad_to: 3124
    parameters:
      type: object
      properties:
        title: {type: string, minLength: 1, maxLength: 200}
        description: {type: string, maxLength: 10000}
        status:
          type: string
          maxLength: 100
          enum: [Draft, To Do, In Progress, Done]
          enumCaseInsensitive: true
          enumNormalizeWhitespace: true
          default: To Do
          description: The value for status.
        dueDate: {type: string, maxLength: 64, description: The value for due date.}
        priority:
          type: string
          maxLength: 50
          enum: [High, Medium, Low]
          enumCaseInsensitive: true
          description: The value for priority.
        type:
          type: string
          maxLength: 50
          enum: [bug, feature, enhancement, task, chore, docs, spike]
          enumCaseInsensitive: true
          description: The value for type.
        ordinal: {type: number, minimum: 0, description: The value for ordinal.}
        milestone:
          type: string
          minLength: 1
          maxLength: 100
          description: The value for milestone.
        labels:
          type: array
          items: {type: string, maxLength: 50}
        assignee:
          type: array
          items: {type: string, maxLength: 100}
          description: The value for assignee.
        dependencies:
          type: array
          items: {type: string, maxLength: 50}
        references:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for references.
        documentation:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for documentation.
        modifiedFiles:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for modified files.
        finalSummary: {type: string, maxLength: 20000, description: The value for final summary.}
        acceptanceCriteria:
          type: array
          items: {type: string, maxLength: 500}
        definitionOfDoneAdd:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for definition of done add.
        disableDefinitionOfDoneDefaults: {type: boolean, description: The value for disable definition of done defaults.}
        parentTaskId: {type: string, maxLength: 50, description: The value for parent task id.}
      required: [title]
      additionalProperties: false
  - name: task_list
    description: Show the tasks; every filter may be left out.
    pad_to: 1269
    parameters:
      type: object
      properties:
        status: {type: string, maxLength: 100}
        type:
          type: array
          items:
            type: string
            maxLength: 50
            enum: [bug, feature, enhancement, task, chore, docs, spike]
            enumCaseInsensitive: true
            description: The value for type.
          maxItems: 50
          description: The value for type.
        assignee: {type: string, maxLength: 100}
        unassigned: {type: boolean, description: The value for unassigned.}
        milestone: {type: string, maxLength: 100}
        labels:
          type: array
          items: {type: string, maxLength: 50}
        search: {type: string, maxLength: 200}
        ready: {type: boolean, description: The value for ready.}
        limit: {type: number, minimum: 1, maximum: 1000}
      required: []
      additionalProperties: false
  - name: task_search
    description: Find tasks that match some words.
    pad_to: 1149
    parameters:
      type: object
      properties:
        query: {type: string, maxLength: 200}
        status: {type: string, maxLength: 100}
        type:
          type: array
          items:
            type: string
            maxLength: 50
            enum: [bug, feature, enhancement, task, chore, docs, spike]
            enumCaseInsensitive: true
            description: The value for type.
          maxItems: 50
          description: The value for type.
        priority:
          type: string
          maxLength: 50
          enum: [High, Medium, Low]
          enumCaseInsensitive: true
          description: The value for priority.
        modifiedFiles:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for modified files.
        limit: {type: number, minimum: 1, maximum: 100}
      required: []
      additionalProperties: false
  - name: task_edit
    description: Change the given fields of one task.
    pad_to: 5323
    parameters:
      type: object
      properties:
        id: {type: string, minLength: 1, maxLength: 50}
        title: {type: string, maxLength: 200}
        description: {type: string, maxLength: 10000}
        status:
          type: string
          maxLength: 100
          enum: [Draft, To Do, In Progress, Done]
          enumCaseInsensitive: true
          enumNormalizeWhitespace: true
          default: To Do
          description: The value for status.
        dueDate:
          type: [string, 'null']
          maxLength: 64
          description: The value for due date.
        priority:
          type: string
          maxLength: 50
          enum: [High, Medium, Low]
          enumCaseInsensitive: true
          description: The value for priority.
        type:
          type: string
          maxLength: 50
          enum: [bug, feature, enhancement, task, chore, docs, spike]
          enumCaseInsensitive: true
          description: The value for type.
        ordinal: {type: number, minimum: 0, description: The value for ordinal.}
        milestone:
          type: string
          minLength: 1
          maxLength: 100
          description: The value for milestone.
        labels:
          type: array
          items: {type: string, maxLength: 50}
        assignee:
          type: array
          items: {type: string, maxLength: 100}
          description: The value for assignee.
        dependencies:
          type: array
          items: {type: string, maxLength: 50}
        references:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for references.
        addReferences:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for add references.
        removeReferences:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for remove references.
        documentation:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for documentation.
        addDocumentation:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for add documentation.
        removeDocumentation:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for remove documentation.
        modifiedFiles:
          type: array
          items: {type: string, maxLength: 500}
          description: The value for modified files.
        implementationNotes: {type: string, maxLength: 10000}
        finalSummary: {type: string, maxLength: 20000, description: The value for final summary.}
        finalSummaryAppend:
          type: array
          items: {type: string, maxLength: 5000}
          maxItems: 20
        finalSummaryClear: {type: boolean}
        notesSet: {type: string, maxLength: 20000}
        notesAppend:
          type: array
          items: {type: string, maxLength: 5000}
          maxItems: 20
        notesClear: {type: boolean}
        commentsAppend:
          type: array
          items: {type: string, maxLength: 5000}
          maxItems: 20
          description: The value for comments append.
        commentAuthor: {type: string, maxLength: 100, description: The value for comment author.}
        planSet: {type: string, maxLength: 20000}
        planAppend:
          type: array
          items: {type: string, maxLength: 5000}
          maxItems: 20
        planClear: {type: boolean}
        acceptanceCriteriaSet:
          type: array
          items: {type: string, maxLength: 500}
          maxItems: 50
        acceptanceCriteriaAdd:
          type: array
          items: {type: string, maxLength: 500}
          maxItems: 50
        acceptanceCriteriaRemove:
          type: array
          items: {type: number, minimum: 1}
          maxItems: 50
        acceptanceCriteriaCheck:
          type: array
          items: {type: number, minimum: 1}
          maxItems: 50
        acceptanceCriteriaUncheck:
          type: array
          items: {type: number, minimum: 1}
          maxItems: 50
        definitionOfDoneAdd:
          type: array
          items: {type: string, maxLength: 500}
          maxItems: 50
          description: The value for definition of done add.
        definitionOfDoneRemove:
          type: array
          items: {type: number, minimum: 1}
          maxItems: 50
          description: The value for definition of done remove.
        definitionOfDoneCheck:
          type: array
          items: {type: number, minimum: 1}
          maxItems: 50
          description: The value for definition of done check.
        definitionOfDoneUncheck:
          type: array
          items: {type: number, minimum: 1}
          maxItems: 50
          description: The value for definition of done uncheck.
      required: [id]
      additionalProperties: false
  - name: task_view
    description: Show one task in full.
    parameters:
      type: object
      properties:
        id: {type: string, minLength: 1, maxLength: 50}
      required: [id]
      additionalProperties: false
  - name: task_archive
    description: Put one task in the archive.
    parameters:
      type: object
      properties:
        id: {type: string, minLength: 1, maxLength: 50}
      required: [id]
      additionalProperties: false
  - name: task_complete
    description: File one finished task away.
    pad_to: 294
    parameters:
      type: object
      properties:
        id: {type: string, minLength: 1, maxLength: 50}
      required: [id]
      additionalProperties: false
  - name: milestone_list
    description: Show every milestone.
    pad_to: 268
    parameters:
      type: object
      properties: {}
      required: []
      additionalProperties: false
  - name: milestone_add
    description: Start a new milestone.
    pad_to: 613
    parameters:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 100, description: The value for name.}
        description: {type: string, maxLength: 2000, description: The value for description.}
        dueDate: {type: string, maxLength: 64, description: The value for due date.}
      required: [name]
      additionalProperties: false
  - name: milestone_rename
    description: Give a milestone another name.
    pad_to: 775
    parameters:
      type: object
      properties:
        from: {type: string, minLength: 1, maxLength: 100, description: The value for from.}
        to: {type: string, minLength: 1, maxLength: 100, description: The value for to.}
        updateTasks: {type: boolean, description: The value for update tasks., default: true}
        dueDate:
          type: [string, 'null']
          maxLength: 64
          description: The value for due date.
      required: [from, to]
      additionalProperties: false
  - name: milestone_remove
    description: Drop a milestone.
    pad_to: 729
    parameters:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 100, description: The value for name.}
        taskHandling:
          type: string
          enum: [clear, keep, reassign]
          description: The value for task handling.
          default: clear
        reassignTo: {type: string, maxLength: 100, description: The value for reassign to.}
      required: [name]
      additionalProperties: false
  - name: milestone_archive
    description: Put a milestone in the archive.
    pad_to: 378
    parameters:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 100, description: The value for name.}
      required: [name]
      additionalProperties: false
  - name: definition_of_done_defaults_get
    description: Show the checklist that new tasks start with.
    pad_to: 263
    parameters:
      type: object
      properties: {}
      required: []
      additionalProperties: false
  - name: definition_of_done_defaults_upsert
    description: Set the checklist that new tasks start with.
    pad_to: 516
    parameters:
      type: object
      properties:
        items:
          type: array
          items: {type: string, maxLength: 500}
          maxItems: 100
          description: The value for items.
      required: [items]
      additionalProperties: false
  - name: document_list
    description: Show the titles of the documents.
    pad_to: 280
    parameters:
      type: object
      properties:
        search: {type: string, maxLength: 200}
      required: []
      additionalProperties: false
  - name: document_view
    description: Show one document in full.
    pad_to: 301
    parameters:
      type: object
      properties:
        id: {type: string, minLength: 1, maxLength: 100}
      required: [id]
      additionalProperties: false
  - name: document_create
    description: Add a document to the backlog.
    pad_to: 598
    parameters:
      type: object
      properties:
        title: {type: string, minLength: 1, maxLength: 200}
        content: {type: string}
        type:
          type: string
          maxLength: 50
          enum: [readme, guide, specification, other]
        path: {type: string, maxLength: 300}
        tags:
          type: array
          items: {type: string, maxLength: 100}
          maxItems: 50
      required: [title, content]
      additionalProperties: false
  - name: document_update
    description: Replace the text of a document.
    pad_to: 653
    parameters:
      type: object
      properties:
        id: {type: string, minLength: 1, maxLength: 100}
        title: {type: string, minLength: 1, maxLength: 200}
        content: {type: string}
        type:
          type: string
          maxLength: 50
          enum: [readme, guide, specification, other]
        path: {type: string, maxLength: 300}
        tags:
          type: array
          items: {type: string, maxLength: 100}
          maxItems: 50
      required: [id, content]
      additionalProperties: false
  - name: document_search
    description: Find documents that match some words.
    pad_to: 351
    parameters:
      type: object
      properties:
        query: {type: string, minLength: 1, maxLength: 200}
        limit: {type: number, minimum: 1, maximum: 100}
      required: [query]
      additionalProperties: false
