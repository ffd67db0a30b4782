purpose: Text and arguments that arrive one byte a token, and that begin and end with a wide character, are whole.
sources: [mudler/LocalAI#677]
tools: [save_note]
turns:
  - user: "Acknowledge in Japanese, then save this as a note: 🌧 дождь ☔"
    model:
      - text: 了解👍
        write: {split: every-byte}
      - call: save_note
        arguments: {text: 🌧 дождь ☔}
        write: {split: every-byte}
