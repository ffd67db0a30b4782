purpose: An assistant message with empty content, reasoning_content and a call is accepted when opencode replays it.
client: opencode
turns:
  - user: Use glob with only the pattern **/*.toml and tell me what it finds.
    model:
      - reasoning: One search over the whole tree will do.
      - call: glob
        arguments: {pattern: "**/*.toml"}
  - results: [/home/dev/project/tools/release.toml]
    model:
      - reasoning: There is a single match.
      - text: It finds tools/release.toml.
