purpose: Long arguments and long reasoning arrive as they are written, not in one piece at their end.
sources: [vllm-project/vllm#30439]
parameters:
  part:
    string:
      ask: Save to index.txt
      model:
        - call: save_file
          arguments:
            file: index.txt
            # Each name is one token, so this costs little.
            text: &names >-
              documentation/introduction-10 documentation/introduction-11 documentation/introduction-12
              documentation/introduction-13 documentation/introduction-14 documentation/introduction-15
              documentation/introduction-16 documentation/introduction-17 documentation/introduction-18
              documentation/introduction-19 documentation/introduction-20 documentation/introduction-21
              documentation/introduction-22 documentation/introduction-23 documentation/introduction-24
              documentation/introduction-25 documentation/introduction-26 documentation/introduction-27
              documentation/introduction-28 documentation/introduction-29 documentation/introduction-30
              documentation/introduction-31 documentation/introduction-32 documentation/introduction-33
              documentation/introduction-34 documentation/introduction-35 documentation/introduction-36
              documentation/introduction-37 documentation/introduction-38 documentation/introduction-39
              documentation/introduction-40 documentation/introduction-41 documentation/introduction-42
              documentation/introduction-43 documentation/introduction-44 documentation/introduction-45
              documentation/introduction-46 documentation/introduction-47 documentation/introduction-48
              documentation/introduction-49 documentation/introduction-50 documentation/introduction-51
              documentation/introduction-52 documentation/introduction-53 documentation/introduction-54
              documentation/introduction-55 documentation/introduction-56 documentation/introduction-57
              documentation/introduction-58 documentation/introduction-59 documentation/introduction-60
              documentation/introduction-61 documentation/introduction-62 documentation/introduction-63
              documentation/introduction-64 documentation/introduction-65 documentation/introduction-66
              documentation/introduction-67 documentation/introduction-68 documentation/introduction-69
              documentation/introduction-70 documentation/introduction-71 documentation/introduction-72
              documentation/introduction-73 documentation/introduction-74 documentation/introduction-75
              documentation/introduction-76 documentation/introduction-77 documentation/introduction-78
              documentation/introduction-79 documentation/introduction-80 documentation/introduction-81
              documentation/introduction-82 documentation/introduction-83 documentation/introduction-84
              documentation/introduction-85 documentation/introduction-86 documentation/introduction-87
              documentation/introduction-88 documentation/introduction-89 documentation/introduction-90
              documentation/introduction-91 documentation/introduction-92 documentation/introduction-93
              documentation/introduction-94 documentation/introduction-95 documentation/introduction-96
              documentation/introduction-97 documentation/introduction-98 documentation/introduction-99
    nested:
      ask: Make one edit that adds to index.txt
      model:
        - call: edit_files
          arguments:
            edits: [{file: index.txt, text: *names}]
    reasoning:
      ask: Answer only with their number, after listing in your thoughts
      model:
        - reasoning: *names
        - text: There are 90.
stream: [true]
tags: [costly]
tools:
  - save_file
  - name: edit_files
    description: Add text to the end of each of several files.
    parameters:
      type: object
      properties:
        edits:
          type: array
          items:
            type: object
            properties:
              file: {type: string}
              text: {type: string}
            required: [file, text]
      required: [edits]
turns:
  - user: ${part.ask} the names documentation/introduction-10 to documentation/introduction-99, separated by spaces.
    model: ${part.model}
    expect: {gradual: true}
