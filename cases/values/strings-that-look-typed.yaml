purpose: A value declared as a string stays that string, though it reads as a number, a boolean or null.
sources: [lablup/mlxcel#1336]
tags: [smoke]
needed_by: [codex, opencode]
tools:
  - name: save_fields
    description: Save text fields, exactly as given.
    parameters:
      type: object
      properties:
        zip: {type: string}
        code: {type: string}
        version: {type: string}
        count: {type: string}
        flag: {type: string}
        word: {type: string}
      required: [zip, code, version, count, flag, word]
turns:
  - user: Save the fields zip 02134, code 1e5, version 1.10, count 42, flag true and word null.
    model:
      - call: save_fields
        arguments: {zip: "02134", code: "1e5", version: "1.10", count: "42", flag: "true", word: "null"}
