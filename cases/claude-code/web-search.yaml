purpose: The request of WebSearch, whose only tool has no input_schema, is served or gets a 4xx.
client: claude-code-plain
tools:
  - type: hosted
    name: web_search_20250305
    extra: {name: web_search, max_uses: 8}
request: {tool_choice: auto}
turns:
  - user: Search the web for the height of the Eiffel Tower.
    model:
      - text: I cannot search from here.
    expect: {answer: served-or-refused}
