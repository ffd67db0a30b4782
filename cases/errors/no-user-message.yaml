purpose: A conversation with no user message, which strict templates refuse, is served or gets a 4xx before any stream starts.
sources: [ollama/ollama#18107]
not_on: {messages: "it takes no request without a message"}
turns:
  - history:
      - system: Open the conversation by welcoming the visitor to the museum.
    cue: welcoming the visitor to the museum
    model:
      - text: Welcome to the museum.
    expect: {answer: served-or-refused}
