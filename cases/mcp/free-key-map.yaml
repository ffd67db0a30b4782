purpose: Playwright's map with keys of the model's choosing arrives as an object with those keys.
stream: [true]
mcp: [playwright]
turns:
  - user: Drop data on the target e4, with the one key text/plain and the value memo.
    model:
      - call: playwright_browser_drop
        arguments:
          target: e4
          data: {text/plain: memo}
