purpose: The client gets reasoning and a call, sends both back in its own form, and gets the answer.
client: ${client.shape}
stream: ${client.streams}
abridged: true
tools: [read_file]
turns:
  - user: Read museum.txt and tell me on which day it is closed.
    model:
      - reasoning: The file should have the opening hours.
      - call: read_file
        arguments: {path: museum.txt}
  - results: [The museum is open on every day but Monday.]
    model:
      - reasoning: Only one day is left out.
      - text: It is closed on Monday.
