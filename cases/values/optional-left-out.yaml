purpose: Optional parameters that the model leaves out are not filled in with defaults or nulls.
stream: [true]
tools:
  - name: find_files
    description: Find files. Give only the options that were asked for.
    parameters:
      type: object
      properties:
        glob: {type: string}
        hidden: {type: boolean, default: false}
        folder: {type: [string, "null"], default: null}
        levels: {type: integer, default: 8}
      required: [glob]
turns:
  - user: Find the files that match *.toml, down to 2 levels.
    model:
      - call: find_files
        arguments: {glob: "*.toml", levels: 2}
