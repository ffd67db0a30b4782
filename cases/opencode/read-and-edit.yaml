purpose: A read with a bounded integer and a write of several quoted lines arrive as the model wrote them.
client: opencode
turns:
  - user: Read /home/dev/project/greet.py with offset 10.
    model:
      - call: read
        arguments: {filePath: /home/dev/project/greet.py, offset: 10}
  - results: ["def greet():\n    print(\"hi\")"]
    user: With write, replace that file by the same two lines with hello in place of hi.
    model:
      - call: write
        arguments:
          content: "def greet():\n    print(\"hello\")"
          filePath: /home/dev/project/greet.py
