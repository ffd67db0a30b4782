purpose: Enums may hold numbers, booleans, null, and strings with quotes or backslashes.
stream: [true]
tools:
  - name: export_table
    description: Export the table.
    parameters:
      type: object
      properties:
        header: {enum: [true, false, null]}
        newline: {type: string, enum: ['\n', '\r\n', 'say "none"', "a|b", "[x]*"]}
        width: {type: integer, enum: [80, 132]}
      required: [header, newline, width]
turns:
  - user: Export the table at width 132, with header false and the newline option a|b.
    model:
      - call: export_table
        arguments: {header: false, newline: a|b, width: 132}
