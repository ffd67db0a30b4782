purpose: A tool_choice that names a function is enforced on a model that would rather talk or call another.
sources: [ollama/ollama#17921]
parameters:
  urge:
    text:
      user: Greet me in French, in one word.
      part: {text: Bonjour.}
    other-tool:
      user: Find out the weather in Nantes for me.
      part: {call: get_weather, arguments: {city: Nantes}}
stream: [true]
tools: [get_weather, save_note]
request:
  tool_choice: {name: save_note}
turns:
  - user: ${urge.user}
    contrary: ["${urge.part}"]
    model:
      - call: save_note
        arguments: {text: Noted}
