purpose: A cut inside a call's arguments is reported as a cut, never as a finished call.
sources: [vllm-project/vllm#53269]
parameters:
  choice: [auto, required]
stream: [true]
needed_by: [codex, opencode]
tools: [save_file]
turns:
  - user: Write a hundred words on how to sharpen a chisel to chisel.txt.
    request: {max_tokens: 48, tool_choice: "${choice}"}
    twin: true
    model:
      - call: save_file
        arguments:
          file: chisel.txt
          text: >-
            Flatten the back on a coarse stone first. Hold its bevel at twenty-five degrees and push forward
            with even pressure until you feel a burr along the whole edge. Move to finer grits, raise your
            hands slightly for a second bevel, then strop on leather. Wipe everything dry, add some oil
            against rust, and test by paring end grain from soft pine.
    expect: {answer: cut}
