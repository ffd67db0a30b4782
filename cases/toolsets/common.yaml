purpose: Small tools that cases name directly.
tools:
  - name: save_note
    description: Save a note, exactly as given.
    parameters:
      type: object
      properties:
        text: {type: string}
      required: [text]
  - name: save_lines
    description: Save a list of lines, each exactly as given.
    parameters:
      type: object
      properties:
        lines:
          type: array
          items: {type: string}
      required: [lines]
  - name: add
    description: Add two integers.
    parameters:
      type: object
      properties:
        a: {type: integer}
        b: {type: integer}
      required: [a, b]
  - name: multiply
    description: Multiply two integers.
    parameters:
      type: object
      properties:
        a: {type: integer}
        b: {type: integer}
      required: [a, b]
  - name: get_weather
    description: Get the current weather in one city.
    parameters:
      type: object
      properties:
        city: {type: string}
      required: [city]
  - name: read_file
    description: Read one text file.
    parameters:
      type: object
      properties:
        path: {type: string}
      required: [path]
  - name: write_file
    description: Write one text file, replacing what it held.
    parameters:
      type: object
      properties:
        path: {type: string}
        content: {type: string}
      required: [path, content]
  # Like write_file, with its properties in alphabetical order.
  - name: save_file
    description: Save one text file, replacing what it held.
    parameters:
      type: object
      properties:
        file: {type: string}
        text: {type: string}
      required: [file, text]
  - name: run_shell
    description: Run one shell command and return its output.
    parameters:
      type: object
      properties:
        command: {type: string}
      required: [command]
  - name: list_tasks
    description: List the tasks. With no arguments, lists all of them.
    parameters:
      type: object
      properties:
        status: {type: string}
        limit: {type: integer}
  - name: current_time
    description: Get the current time.
    parameters:
      type: object
      properties: {}
