purpose: Tags, comments and CDATA in a value are text, balanced or not.
sources: [ollama/ollama#12358, vllm-project/vllm#44060]
needed_by: [codex, opencode]
tools: [save_file]
turns:
  - user: 'Write exactly this fragment to page.html: <p class="x">a<br></div><!-- b --><![CDATA[c]]></param> <'
    model:
      - call: save_file
        arguments:
          file: page.html
          text: <p class="x">a<br></div><!-- b --><![CDATA[c]]></param> <
