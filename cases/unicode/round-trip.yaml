purpose: Wide characters in a replayed call are accepted, and those of its result reach the model unchanged.
tools: [read_file]
turns:
  - user: Read the file with the name 天気.txt
    model:
      - call: read_file
        arguments: {path: 天気.txt}
  - results: [The forecast in this file reads 晴れのち曇り 🌤]
    tripwire:
      missing: 晴れのち曇り 🌤
      means: the wide characters of a tool result were changed or escaped on their way to the model
    model:
      - text: It forecasts sun, then cloud.
