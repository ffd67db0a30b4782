purpose: The client gets a call, sends it back in its own form with the result, and gets the answer.
client: ${client.shape}
stream: ${client.streams}
abridged: true
tools: [read_file]
turns:
  - user: Read harbour.txt and tell me when the first ferry leaves.
    model:
      - call: read_file
        arguments: {path: harbour.txt}
  - results: [The first ferry leaves at a quarter past six.]
    model:
      - text: It leaves at 6:15.
