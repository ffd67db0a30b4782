purpose: Paragraphs, lists and angle brackets inside reasoning are kept, and do not end it.
turns:
  - user: Think in several paragraphs, then say which is larger, 9.9 or 9.11.
    model:
      - reasoning: "Compare the tenths:\n\n  - 1 < 9\n  - so 9.11 < 9.9\n\n\nNo <b>trick</b> here, I </thin k."
      - text: 9.9 is larger.
