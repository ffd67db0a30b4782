purpose: A value may take a later branch of a union, however the union is written.
sources: [ollama/ollama#11444]
parameters:
  union:
    any-of: {anyOf: [{type: boolean}, &list {type: array, items: {type: integer}}]}
    one-of: {oneOf: [{type: boolean}, *list]}
    all-of: {allOf: [*list], description: The pages to print.}
    type-list: {type: ["null", array], items: {type: integer}}
stream: [true]
tools:
  - name: print_pages
    description: Print pages.
    parameters:
      type: object
      properties:
        pages: ${union}
      required: [pages]
turns:
  - user: Print the pages 2 and 9 of the document.
    request: {max_tokens: 256}  # A model that a grammar has pushed off its script rambles.
    model:
      - call: print_pages
        arguments: {pages: [2, 9]}
