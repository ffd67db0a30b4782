purpose: A preamble of several paragraphs, with a code block, braces and a less-than sign, is not mistaken for the call.
tools: [run_shell]
turns:
  - user: Explain the loop bug with a code block, then run the command `make loop`.
    model:
      - text: |-
          The loop stops early:

          ```c
          while (i < n - 1) { i++; }
          ```

          I will rebuild it.
      - call: run_shell
        arguments: {command: make loop}
