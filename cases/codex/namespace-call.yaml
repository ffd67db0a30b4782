purpose: A call to a function in a namespace has the bare name and a `namespace` field, and can be replayed.
sources: [ollama/ollama#15921]
apis: [responses]
not_on: {messages: "the API has no namespaces"}
tools:
  - type: namespace
    name: mcp__library
    description: Tools of the lending library.
    tools:
      - name: find_book
        description: Say on which shelf a book stands.
        strict: false
        parameters:
          type: object
          properties:
            title: {type: string}
          required: [title]
turns:
  - user: Find the shelf of the book Middlemarch.
    model:
      - call: find_book
        namespace: mcp__library
        arguments: {title: Middlemarch}
  - results: [Second floor on the shelf marked ELI]
    model:
      - text: It is on the second floor, shelf ELI.
