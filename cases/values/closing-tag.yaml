purpose: A value that holds the tag which closes values comes through whole, though tagged formats cannot escape it.
sources: [vllm-project/vllm#44060]
dialects: [qwen-xml, glm]
tools: [write_file]
turns:
  - user: "Write exactly this line to job.xml: <parameter>a</parameter> or <arg_value>b</arg_value> will do"
    model:
      - call: write_file
        arguments:
          path: job.xml
          content: <parameter>a</parameter> or <arg_value>b</arg_value> will do
    expect: {agreed: false}
