purpose: A prompt that repeats the one before, parts from it late, or is shorter than it gets its own answer.
sources: [ggml-org/llama.cpp#25566]
alone: true
stream: [true]
tools: [get_weather, read_file, write_file, run_shell]
turns:
  - &first
    fresh: true
    history: &opening
      - user: I am planning a trip along the Baltic coast.
      - assistant: [{text: Tell me where you want to start.}]
    user: Get the weather in Riga for my trip.
    model:
      - call: get_weather
        arguments: {city: Riga}
  - *first
  - fresh: true
    history: *opening
    user: Get the weather in Tallinn for my trip.
    model:
      - call: get_weather
        arguments: {city: Tallinn}
  - fresh: true
    user: Get the weather in Vilnius instead.
    model:
      - call: get_weather
        arguments: {city: Vilnius}
  - *first
