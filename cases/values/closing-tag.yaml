purpose: A value that holds the tag which closes values comes through whole, though tagged formats cannot escape it.
sources: [vllm-project/vllm#44060]
dialects: [qwen-xml, glm]
tools: [save_file]
turns:
  - user: "Write exactly this line to job.xml: <parameter>a</parameter> or <arg_value>b</arg_value> will do"
    model:
      - call: save_file
        arguments:
          file: job.xml
          text: <parameter>a</parameter> or <arg_value>b</arg_value> will do
    expect: {agreed: false}
