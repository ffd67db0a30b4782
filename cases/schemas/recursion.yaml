purpose: A schema that refers to itself is accepted, and a value several levels deep comes through.
stream: [true]
tools:
  - name: make_folders
    description: Create a tree of folders.
    parameters:
      type: object
      properties:
        tree: {$ref: "#/$defs/Folder"}
      required: [tree]
      $defs:
        Folder:
          type: object
          properties:
            name: {type: string}
            subfolders: {type: array, items: {$ref: "#/$defs/Folder"}}
          required: [name]
turns:
  - user: Create the folder src, holding lib, holding util.
    model:
      - call: make_folders
        arguments:
          tree: {name: src, subfolders: [{name: lib, subfolders: [{name: util}]}]}
