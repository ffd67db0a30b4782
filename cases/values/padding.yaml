purpose: Spaces and newlines at either end of a string are part of its value.
sources: [vllm-project/vllm#48846]
parameters:
  text:
    indented-line: {ask: "four spaces, then return x, then one newline", value: "    return x\n"}
    blank-lines: {ask: "two newlines, then the word middle, then two newlines", value: "\n\nmiddle\n\n"}
    only-spaces: {ask: two spaces and no other character, value: "  "}
needed_by: [codex, opencode]
tools: [save_note]
turns:
  - user: Save a note that consists of ${text.ask}.
    model:
      - call: save_note
        arguments: {text: "${text.value}"}
