purpose: The WebSocket upgrade that Codex's built-in provider asks for is taken, or declined so that it goes to HTTP at once.
apis: [responses]
not_on: {messages: the API has no WebSocket}
stream: [true]
sent_by: [codex]
turns:
  - user: Say in one word what colour a ripe lemon is.
    also: [websocket]
    model:
      - text: Yellow.
