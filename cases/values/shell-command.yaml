purpose: Shell operators, quotes and entities in a value are neither parsed as markup nor unescaped.
sources: [ollama/ollama#12358]
needed_by: [codex, opencode]
tools: [run_shell]
turns:
  - user: "Run this pipeline exactly: sort < in.txt 2>&1 && sed 's/&amp;/\\&lt;/' \"$HOME/a b\" >> out"
    model:
      - call: run_shell
        arguments:
          command: sort < in.txt 2>&1 && sed 's/&amp;/\&lt;/' "$HOME/a b" >> out
