purpose: The names, types, bounds and sizes of the tools of backlog.md 1.28.1, described in our own words.
server: backlog
tools:
  - name: get_workflow_overview
    description: Explain how work moves through this backlog.
    pad_to: 256
    parameters:
      type: object
      properties: {}
      required: []
      additionalProperties: false
  - name: get_task_creation_guide
    description: Explain how to write a good task.
    pad_to: 251
    parameters:
      type: object
      properties: {}
      required: []
      additionalProperties: false
  - name: get_task_execution_guide
    description: Explain how to carry out a task.
    pad_to: 253
    parameters:
      type: object
      properties: {}
      required: []
      additionalProperties: false
  - name: get_task_completion_guide
    description: Explain how to wrap up a task.
    pad_to: 255
    parameters:
      type: object
      properties: {}
      required: []
      additionalProperties: false
  - name: task_create
    description: Add a task to the backlog.
    pad_to: 1078
    parameters:
      type: object
      properties:
        title: {type: string, minLength: 1, maxLength: 200}
        description: {type: string, maxLength: 10000}
        status:
          type: string
          maxLength: 100
          enum: [To Do, In Progress, Done]
          enumCaseInsensitive: true
          enumNormalizeWhitespace: true
          default: To Do
          description: The value for status.
        priority:
          type: string
          enum: [high, medium, low]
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
        dependencies:
          type: array
          items: {type: string, maxLength: 50}
        acceptanceCriteria:
          type: array
          items: {type: string, maxLength: 500}
        parentTaskId: {type: string, maxLength: 50}
      required: [title]
      additionalProperties: false
  - name: task_list
    description: Show the tasks; every filter may be left out.
    parameters:
      type: object
      properties:
        status: {type: string, maxLength: 100}
        assignee: {type: string, maxLength: 100}
        labels:
          type: array
          items: {type: string, maxLength: 50}
        search: {type: string, maxLength: 200}
        limit: {type: number, minimum: 1, maximum: 1000}
      required: []
      additionalProperties: false
  - name: task_search
    description: Find tasks that match some words.
    parameters:
      type: object
      properties:
        query: {type: string, minLength: 1, maxLength: 200}
        status: {type: string, maxLength: 100}
        priority:
          type: string
          enum: [high, medium, low]
        limit: {type: number, minimum: 1, maximum: 100}
      required: [query]
      additionalProperties: false
  - name: task_edit
    description: Change the given fields of one task.
    pad_to: 1941
    parameters:
      type: object
      properties:
        id: {type: string, minLength: 1, maxLength: 50}
        title: {type: string, maxLength: 200}
        description: {type: string, maxLength: 10000}
        status:
          type: string
          maxLength: 100
          enum: [To Do, In Progress, Done]
          enumCaseInsensitive: true
          enumNormalizeWhitespace: true
          default: To Do
          description: The value for status.
        priority:
          type: string
          enum: [high, medium, low]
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
        dependencies:
          type: array
          items: {type: string, maxLength: 50}
        implementationNotes: {type: string, maxLength: 10000}
        notesSet: {type: string, maxLength: 20000}
        notesAppend:
          type: array
          items: {type: string, maxLength: 5000}
          maxItems: 20
        notesClear: {type: boolean}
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
    pad_to: 243
    parameters:
      type: object
      properties: {}
      required: []
      additionalProperties: false
  - name: milestone_add
    description: Start a new milestone.
    pad_to: 452
    parameters:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 100, description: The value for name.}
        description: {type: string, maxLength: 2000, description: The value for description.}
      required: [name]
      additionalProperties: false
  - name: milestone_rename
    description: Give a milestone another name.
    pad_to: 640
    parameters:
      type: object
      properties:
        from: {type: string, minLength: 1, maxLength: 100, description: The value for from.}
        to: {type: string, minLength: 1, maxLength: 100, description: The value for to.}
        updateTasks: {type: boolean, description: The value for update tasks., default: true}
      required: [from, to]
      additionalProperties: false
  - name: milestone_remove
    description: Drop a milestone.
    pad_to: 710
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
    pad_to: 339
    parameters:
      type: object
      properties:
        title: {type: string, minLength: 1, maxLength: 200}
        content: {type: string}
      required: [title, content]
      additionalProperties: false
  - name: document_update
    description: Replace the text of a document.
    pad_to: 398
    parameters:
      type: object
      properties:
        id: {type: string, minLength: 1, maxLength: 100}
        title: {type: string, minLength: 1, maxLength: 200}
        content: {type: string}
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
