purpose: A cut inside the second call is reported as a cut, although the first call is whole.
sources: [vllm-project/vllm#53269]
stream: [true]
tools: [get_weather, save_note]
turns:
  - user: In one turn, get the weather in Cork and save a note of a hundred words on packing a rucksack.
    request: {max_tokens: 64, parallel_tool_calls: true}
    twin: true
    model:
      - call: get_weather
        arguments: {city: Cork}
      - call: save_note
        arguments:
          text: >-
            Line the sack with a dry bag. Put your sleeping gear at its bottom, heavy food and stove close
            to your spine, and spare clothes around them. Keep rain jacket, map, torch and snacks on top.
            Share weight evenly between both sides, tighten every strap, fasten hip belt before shoulders,
            then walk a mile to find out what rubs or rattles while there is still time to mend it.
    expect: {answer: cut}
