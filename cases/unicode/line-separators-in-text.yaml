purpose: U+2028, U+2029 and U+0085 in text, which some readers take for line ends, arrive unchanged.
sources: [Soju06/codex-lb#1010]
turns:
  - user: "Repeat this with its unusual line breaks kept: one\u2028two\u2029three\u0085four"
    model:
      - text: "one\u2028two\u2029three\u0085four"
        exact: true
