purpose: Requests with different tools that run at once each get their own call.
sources: [waybarrios/vllm-mlx#649, abetlen/llama-cpp-python#867]
delivery: overlap
turns:
  - tools: [save_note]
    user: Save a note that says the boiler is serviced every second October by the same firm.
    model:
      - call: save_note
        arguments: {text: the boiler is serviced every second October by the same firm}
  - tools: [multiply]
    user: Multiply 612 by 47 with the tool.
    model:
      - call: multiply
        arguments: {a: 612, b: 47}
  - tools: [save_file]
    user: Write the words lentils, rice and onions to pantry.txt.
    model:
      - call: save_file
        arguments: {file: pantry.txt, text: "lentils, rice and onions"}
