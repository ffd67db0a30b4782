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
        depth: {type: integer, default: 8}
      required: [glob]
turns:
  - user: Find the files that match *.toml, to a depth of 2.
    model:
      - call: find_files
        arguments: {glob: "*.toml", depth: 2}
