purpose: A tool whose name begins with another tool's name is not taken for that one while the name is still arriving.
tools:
  - name: read
    description: Read a web page.
    parameters:
      type: object
      properties:
        url: {type: string}
      required: [url]
  - read_file
request: {parallel_tool_calls: true}
turns:
  - user: With two calls at once, read the file index.md and the web page example.com.
    model:
      - call: read_file
        arguments: {path: index.md}
        write: {split: every-character}
      - call: read
        arguments: {url: example.com}
        write: {split: every-character}
