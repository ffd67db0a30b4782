purpose: Small tools that cases name directly.
tools:
  - name: save_note
    description: Save a note, exactly as given.
    parameters:
      type: object
      properties:
        text: {type: string}
      required: [text]
