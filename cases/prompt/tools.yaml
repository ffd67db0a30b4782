purpose: The prompt has each tool's name, description and schema, as far as the template shows them.
tools:
  - name: read_pages
    description: >-
      Returns the lines of a file, a page at a time. Give a path that starts at the root of the project, and never one that
      leaves it. A long file comes in pages, so ask again with a later first line until a page is short. A binary
      file is refused with its <size> & type, as is "café.png".
    parameters:
      type: object
      properties:
        path: {type: string, description: Where the file is kept in the project, pattern: "^[a-z./]+$"}
        mode: {type: string, enum: [plain, numbered], description: How each of the lines is shown}
        first: {type: integer, minimum: 1, maximum: 1000000, default: 1}
      required: [path]
      additionalProperties: false
  - name: book_transfer
    description: Books a transfer to another account.
    parameters:
      type: object
      properties:
        details:
          type: object
          properties:
            speed: {type: string, enum: [instant, overnight], description: When the money should arrive}
            shares: {type: array, items: {type: number}, minItems: 1}
          required: [speed]
        memo:
          anyOf: [{type: string, maxLength: 140}, {type: "null"}]
      required: [details]
turns:
  - user: Tell me which tools you have been given.
    mirror: true
