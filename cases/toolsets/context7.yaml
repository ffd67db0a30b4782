purpose: The names, types, bounds and sizes of the tools of @upstash/context7-mcp 4.7.1, described in our own words.
tools:
  - name: resolve-library-id
    description: Find the id under which a library is documented.
    pad_to: 2944
    parameters:
      type: object
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        query: {type: string, description: The value for query.}
        libraryName: {type: string, description: The value for library name.}
      required: [query, libraryName]
  - name: query-docs
    description: Look a question up in the manual of one library.
    pad_to: 2094
    parameters:
      type: object
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        libraryId: {type: string, description: The value for library id.}
        query: {type: string, description: The value for query.}
        language: {description: The value for language., type: string}
      required: [libraryId, query]
