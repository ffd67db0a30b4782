purpose: The model's text, before a call and as an answer, is taken back in the client's own form.
client: ${client.shape}
stream: ${client.streams}
abridged: true
tools: [read_file]
turns:
  - user: Read garden.txt and tell me what grows by the wall.
    model:
      - text: I will look at the file.
      - call: read_file
        arguments: {path: garden.txt}
  - results: [Two pear trees grow by the south wall.]
    model:
      - text: Two pear trees grow there.
  - user: How many trees did you say that there are?
    model:
      - text: There are two.
