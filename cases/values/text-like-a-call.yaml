purpose: An answer that holds JSON, or ends in what could begin a call's marker, is delivered whole as text.
tools: [get_weather]
turns:
  - user: Without calling a tool, show a JSON record of a person, then the start of an HTML tag.
    model:
      - text: 'A record is {"name": "Ada", "age": 36} and a tag may start with <to'
