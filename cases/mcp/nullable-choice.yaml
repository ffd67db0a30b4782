purpose: Playwright's parameters that are an enum or null keep a word as a string and null as null.
stream: [true]
mcp: [playwright]
turns:
  - user: Emulate media with colorScheme dark and reducedMotion set to null, and nothing else.
    model:
      - call: playwright_browser_emulate_media
        arguments: {colorScheme: dark, reducedMotion: null}
