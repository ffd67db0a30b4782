purpose: Objects inside arrays keep their shape and types, however the model spaces its JSON.
parameters:
  spacing: [compact, indented]
stream: [true]
needed_by: [codex, opencode]
tools:
  - name: plan_steps
    description: Replace the plan.
    parameters:
      type: object
      properties:
        steps:
          type: array
          items:
            type: object
            properties:
              after: {type: array, items: {type: integer}}
              done: {type: boolean}
              title: {type: string}
            required: [after, done, title]
      required: [steps]
turns:
  - user: Plan two steps, dig (done, after nothing) and sow (not done, after step 1), in ${spacing} JSON.
    model:
      - call: plan_steps
        arguments:
          steps:
            - {after: [], done: true, title: dig}
            - {after: [1], done: false, title: sow}
        write: {spacing: "${spacing}"}
