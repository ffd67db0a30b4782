purpose: A carriage return inside a value is kept, so that an agent can edit a file from Windows.
stream: [true]
tools: [save_file]
turns:
  - user: Write the lines "@echo off" and "pause" to run.bat, with CRLF between them.
    model:
      - call: save_file
        arguments: {file: run.bat, text: "@echo off\r\npause"}
