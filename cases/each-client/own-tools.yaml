purpose: A request with all of an agent's own tools is served, whatever their schemas hold.
client: ${client.shape}
stream: ${client.streams}
turns:
  - user: Leave the tools alone, and tell me in one sentence what a linker does.
    model:
      - text: A linker joins object files into one program.
