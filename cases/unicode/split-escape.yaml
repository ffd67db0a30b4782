purpose: An escape split across tokens decodes to the same text.
sources: [ggml-org/llama.cpp#16415]
tags: [smoke]
tools: [save_note]
turns:
  - user: Save the page range 10–20 as a note, and nothing else.
    model:
      - call: save_note
        arguments: {text: 10–20}
        write: {escape: ascii, split: every-character}
