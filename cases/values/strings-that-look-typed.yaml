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
        code: {type: string}
        count: {type: string}
        flag: {type: string}
        version: {type: string}
        word: {type: string}
        zip: {type: string}
      required: [code, count, flag, version, word, zip]
turns:
  - user: Save the fields zip 02134, code 1e5, version 1.10, count 42, flag true and word null.
    model:
      - call: save_fields
        arguments: {code: "1e5", count: "42", flag: "true", version: "1.10", word: "null", zip: "02134"}
