purpose: Blank lines, indentation, tabs and double spaces inside an answer are kept.
turns:
  - user: Show a Makefile rule that builds hello from hello.c, in a fenced block.
    model:
      - text: "Here is the rule.  Mind the tab:\n\n```make\nhello: hello.c\n\tcc -o $@ $<\n```\n\n\n- It needs:\n    - a compiler"
