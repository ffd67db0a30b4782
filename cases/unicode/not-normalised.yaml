purpose: Combining marks, joiners, a no-break space, a BOM and a real U+FFFD are neither normalised nor dropped.
tools: [save_note]
turns:
  - user: "Save this as a note, code point for code point: e\u0301 \uFB01\u00A0👩\u200D💻 \uFEFF \uFFFD."
    model:
      - call: save_note
        arguments: {text: "e\u0301 \uFB01\u00A0👩\u200D💻 \uFEFF \uFFFD."}
