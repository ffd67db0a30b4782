purpose: The names, types and bounds of the tools that Claude Code 2.1.358 adds with tool search on, described in our own words.
tools:
  - name: ToolSearch
    description: Find more tools.
    parameters:
      $schema: https://json-schema.org/draft/2020-12/schema
      type: object
      properties:
        query: {type: string}
        max_results: {default: 5, type: number}
      required: [query]
      additionalProperties: false
  - name: DeferredToolPlaceholder
    description: Does nothing.
    parameters:
      type: object
      properties: {}
    extra: {defer_loading: true}
