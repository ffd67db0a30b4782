purpose: A value that holds a tag which opens a call or a value comes through whole, since only the closing tag ends it.
dialects: [qwen-xml, glm]
tools: [save_file]
turns:
  - user: "Write exactly this line to tags.txt: look for <parameter= or <arg_key> here"
    model:
      - call: save_file
        arguments: {file: tags.txt, text: look for <parameter= or <arg_key> here}
