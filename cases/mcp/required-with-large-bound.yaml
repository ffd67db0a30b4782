purpose: "`tool_choice: required` is still enforced when a tool has a maxLength of 5000."
sources: [docker/model-runner#534]
# A server that cannot build its grammar may go on without one. mcp/required-with-small-bound is the control.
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
request: {tool_choice: required}
turns:
  - user: I wonder what the weather is like in Valparaiso.
    contrary:
      - text: It is probably mild.
    model:
      - call: get_weather
        arguments: {city: Valparaiso}
