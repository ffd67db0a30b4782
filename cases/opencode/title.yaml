purpose: The request with which opencode names a session, two user messages and no tools, is served.
client: opencode-title
tags: [smoke]
turns:
  - user: Why does the nightly build run out of disk space?
    model:
      - text: Nightly build disk space
