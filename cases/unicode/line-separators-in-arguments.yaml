purpose: U+2028 and U+2029 in arguments, raw or escaped, arrive unchanged.
sources: [Soju06/codex-lb#1010]
parameters:
  escape: [raw, ascii]
tools: [save_lines]
turns:
  - user: "For the ${escape} copy, save this as one line with its separators kept: left\u2028middle\u2029right"
    model:
      - call: save_lines
        arguments: {lines: ["left\u2028middle\u2029right"]}
        write: {escape: "${escape}"}
