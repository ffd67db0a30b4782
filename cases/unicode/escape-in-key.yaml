purpose: An escape split inside an object's key decodes to the same key.
sources: [ggml-org/llama.cpp#16415]
tools:
  - name: save_glossary
    description: Save words with their translations.
    parameters:
      type: object
      properties:
        words:
          type: object
          additionalProperties: {type: string}
      required: [words]
turns:
  - user: Save a glossary whose only entry translates the word größe as size.
    model:
      - call: save_glossary
        arguments:
          words: {größe: size}
        write: {escape: ascii, split: every-character}
