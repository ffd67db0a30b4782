purpose: An earlier call may name a tool that the request no longer offers, or offer no tools at all.
parameters:
  offered:
    other-tools: [get_weather]
    no-tools: []
stream: [true]
needed_by: [codex, opencode]
tools: ${offered}
turns:
  - history:
      - user: Count the jars in the cellar.
      - assistant: [{call: count_jars, arguments: {room: cellar}}]
      - results: [There are 37 jars on the shelves.]
    user: Sum up our conversation so far, with the number of jars.
    tripwire: {missing: 37 jars on the shelves, means: the result of a tool that is no longer offered was dropped}
    model:
      - {text: "37", exact: true}
