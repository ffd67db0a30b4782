purpose: The names, types, bounds and sizes of the tools of @modelcontextprotocol/server-filesystem 2026.8.31, described in our own
  words.
tools:
  - name: read_file
    description: The older name of read_text_file.
    pad_to: 506
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        path: {type: string}
        tail: {description: The value for tail., type: number}
        head: {description: The value for head., type: number}
      required: [path]
  - name: read_text_file
    description: Give the text of one file, or only its first or last lines.
    pad_to: 883
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        path: {type: string}
        tail: {description: The value for tail., type: number}
        head: {description: The value for head., type: number}
      required: [path]
  - name: read_media_file
    description: Give a picture or a sound in base64.
    pad_to: 468
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        path: {type: string}
      required: [path]
  - name: read_multiple_files
    description: Give the text of several files at once.
    pad_to: 727
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        paths:
          minItems: 1
          type: array
          items: {type: string}
          description: The value for paths.
      required: [paths]
  - name: write_file
    description: Store text at a path, replacing what was there.
    pad_to: 495
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        path: {type: string}
        content: {type: string}
      required: [path, content]
  - name: edit_file
    description: Swap passages of a file for new ones.
    pad_to: 773
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        path: {type: string}
        edits:
          type: array
          items:
            type: object
            properties:
              oldText: {type: string, description: The value for old text.}
              newText: {type: string, description: The value for new text.}
            required: [oldText, newText]
        dryRun: {default: false, description: The value for dry run., type: boolean}
      required: [path, edits]
  - name: create_directory
    description: Make a folder and its parents.
    pad_to: 545
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        path: {type: string}
      required: [path]
  - name: list_directory
    description: Name the entries of a folder.
    pad_to: 542
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        path: {type: string}
      required: [path]
  - name: list_directory_with_sizes
    description: Name the entries of a folder and how large each is.
    pad_to: 679
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        path: {type: string}
        sortBy:
          default: name
          description: The value for sort by.
          type: string
          enum: [name, size]
      required: [path]
  - name: directory_tree
    description: Show all that lies below a folder.
    pad_to: 667
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        path: {type: string}
        excludePatterns:
          default: []
          type: array
          items: {type: string}
      required: [path]
  - name: move_file
    description: Give a file another path.
    pad_to: 603
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        source: {type: string}
        destination: {type: string}
      required: [source, destination]
  - name: search_files
    description: Find paths that match a glob.
    pad_to: 767
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        path: {type: string}
        pattern: {type: string}
        excludePatterns:
          default: []
          type: array
          items: {type: string}
      required: [path, pattern]
  - name: get_file_info
    description: Show the size, times and mode of a path.
    pad_to: 528
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        path: {type: string}
      required: [path]
  - name: list_allowed_directories
    description: Name the folders that this server may touch.
    pad_to: 447
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties: {}
