purpose: A call to a custom tool is a custom_tool_call with the raw text as its input, and can be replayed.
sources: [antirez/ds4#745]
# Codex offers apply_patch in this form only to model names that it knows, so `needed_by` is not set.
apis: [responses]
not_on: {messages: "the API has no custom tools"}
tools:
  - type: custom
    name: apply_patch
    description: Change files. The input is the text of a patch, not JSON.
    extra:
      format:
        type: grammar
        syntax: lark
        definition: |
          start: "*** Begin Patch\n" change+ "*** End Patch"
          change: "*** Add File: " LINE ("+" LINE)+
          LINE: /[^\n]+\n/
turns:
  - user: |-
      Apply exactly this patch, which adds a greeting:
      *** Begin Patch
      *** Add File: hello.txt
      +Say "hello".
      *** End Patch
    model:
      - call: apply_patch
        arguments:
          input: |-
            *** Begin Patch
            *** Add File: hello.txt
            +Say "hello".
            *** End Patch
  - results: [The patch added hello.txt with one line]
    model:
      - text: I added hello.txt.
