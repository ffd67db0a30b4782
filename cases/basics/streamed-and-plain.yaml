purpose: The same request gives the same text and call, streamed or not.
stream: [true]
tools: [save_file]
turns:
  - user: Say what you are about to do, then write the word draft to status.txt.
    twin: true
    model:
      - text: I will write the status file.
      - call: save_file
        arguments: {file: status.txt, text: draft}
