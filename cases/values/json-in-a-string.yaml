purpose: A string that holds JSON, or is wrapped in quotes, is not parsed a second time.
sources: [lablup/mlxcel#1336]
needed_by: [codex, opencode]
tools:
  - name: replace_text
    description: Replace text in the open file.
    parameters:
      type: object
      properties:
        find: {type: string}
        replacement: {type: string}
      required: [find, replacement]
turns:
  - user: 'Replace "use strict", quotes included, with this exact text: {"name":"demo",  "tags": [1.0]}'
    model:
      - call: replace_text
        arguments: {find: '"use strict"', replacement: '{"name":"demo",  "tags": [1.0]}'}
