purpose: A tool's result is in the prompt to the last space, with its markup, its indentation and its other alphabets.
tools: [read_file]
turns:
  - history:
      - user: Show me both files.
      - assistant: [{call: read_file, arguments: {path: sum.py}}]
      - results: ["  def total(rows):\n      if not rows:\n\treturn 0\n\n      return sum(row[\"net\"] for row in rows)  # \\n\n"]
      - assistant: [{call: read_file, arguments: {path: report.html}}]
      - results: ["<b>Zürich</b> & 東京 – a < b, 'single' 😀\r\nend"]
    mirror: true
