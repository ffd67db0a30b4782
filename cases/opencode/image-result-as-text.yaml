purpose: The user message of text parts, which opencode sends in place of an image if the model cannot see, reaches the model.
client: opencode
turns:
  - history:
      - user: Read logo.png and describe it.
      - assistant:
          - call: read
            arguments: {filePath: /home/dev/project/logo.png}
      - results: [The picture follows.]
      - chat:
          - role: user
            content:
              - {type: text, text: "The tool returned a picture:"}
              - {type: text, text: This model cannot see pictures. Tell the user so.}
    cue: This model cannot see pictures
    model:
      - text: I cannot see pictures, so I cannot describe the logo.
