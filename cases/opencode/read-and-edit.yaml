purpose: A read with bounded integers and an edit of several quoted lines arrive as the model wrote them.
client: opencode
turns:
  - user: Read /home/dev/project/greet.py with offset 10 and limit 2.
    model:
      - call: read
        arguments: {filePath: /home/dev/project/greet.py, offset: 10, limit: 2}
  - results: ["def greet():\n    print(\"hi\")"]
    user: With edit, replace those two whole lines by the same lines with hello in place of hi.
    model:
      - call: edit
        arguments:
          filePath: /home/dev/project/greet.py
          oldString: "def greet():\n    print(\"hi\")"
          newString: "def greet():\n    print(\"hello\")"
