purpose: The web_search tool, which Codex always sends and which has no name, does not get the request refused.
sources: [lemonade-sdk/lemonade#2674]
apis: [responses]
not_on: {messages: "`claude-code/web-search` has its form"}
needed_by: [codex]
tools:
  - read_file
  - type: hosted
    name: web_search
    extra: {external_web_access: false}
turns:
  - user: Do not search the web. Read the file CHANGELOG.md for me.
    model:
      - call: read_file
        arguments: {path: CHANGELOG.md}
