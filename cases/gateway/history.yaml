purpose: The system prompt and each message, call and result reach the upstream, in order.
system: You keep the log of a lighthouse.
tools: [read_file]
turns:
  - history:
      - user: What does the log of last night say?
      - assistant:
          - reasoning: Both watches have a page.
          - text: I will read both pages.
          - {call: read_file, arguments: {path: first-watch.txt}}
          - {call: read_file, arguments: {path: second-watch.txt}}
      - results: [Fog until two, A trawler passed at five]
      - assistant: [{text: "There was fog, and one trawler."}]
    user: Through the gateway, say whether the lamp burned all night.
    upstream: record
    model:
      - text: It burned all night.
