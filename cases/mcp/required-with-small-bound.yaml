purpose: The control for mcp/required-with-large-bound, the same request with a maxLength of 50.
sources: [docker/model-runner#534]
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
          items: {type: string, maxLength: 50}
request: {tool_choice: required}
turns:
  - user: I wonder what the weather is like in Valparaiso.
    contrary:
      - text: It is probably mild.
    model:
      - call: get_weather
        arguments: {city: Valparaiso}
