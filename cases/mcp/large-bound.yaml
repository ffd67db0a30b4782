purpose: One array of strings with a maxLength of 5000, in a tool that is not even called, does not get the request refused.
sources: [docker/model-runner#534]
tags: [smoke]
tools:
  - get_weather
  - name: task_edit
    description: Add notes to a task.
    parameters:
      type: object
      properties:
        notes:
          type: array
          maxItems: 20
          items: {type: string, maxLength: 5000}
turns:
  - user: Leave the tasks alone and get the weather in Tromso.
    model:
      - call: get_weather
        arguments: {city: Tromso}
