purpose: Twelve calls, more than one digit can number, all arrive in order.
tools: [read_file]
request: {parallel_tool_calls: true}
turns:
  - user: With twelve calls at once, read the files jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov and dec.
    model:
      - {call: read_file, arguments: {path: jan}}
      - {call: read_file, arguments: {path: feb}}
      - {call: read_file, arguments: {path: mar}}
      - {call: read_file, arguments: {path: apr}}
      - {call: read_file, arguments: {path: may}}
      - {call: read_file, arguments: {path: jun}}
      - {call: read_file, arguments: {path: jul}}
      - {call: read_file, arguments: {path: aug}}
      - {call: read_file, arguments: {path: sep}}
      - {call: read_file, arguments: {path: oct}}
      - {call: read_file, arguments: {path: nov}}
      - {call: read_file, arguments: {path: dec}}
