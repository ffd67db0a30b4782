purpose: The functions of a namespace make the prompt longer, on any model.
sources: [ggml-org/llama.cpp#23229, lmstudio-ai/lmstudio-bug-tracker#1810]
apis: [responses]
not_on: {messages: "the API has no namespaces"}
turns:
  - tools: [get_weather]
    user: Leave the library tools alone and just say hello.
    model:
      - text: Hello.
  - fresh: true
    tools:
      - get_weather
      - type: namespace
        name: library
        description: The lending library.
        tools:
          - name: borrow_book
            description: Borrow a book for three weeks.
            parameters: &loan
              type: object
              properties:
                title: {type: string, description: The title on the cover.}
                card: {type: integer, description: The number of the reader's card.}
              required: [title, card]
          - {name: renew_book, description: Keep a book for three more weeks., parameters: *loan}
          - {name: return_book, description: Hand a book back., parameters: *loan}
    user: Leave the library tools unused and just say hello.
    model:
      - text: Hello.
    expect: {more_input: 15}
