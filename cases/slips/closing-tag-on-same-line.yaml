purpose: A closing tag with no newline before it still ends the value, and the next call is not swallowed.
sources: [ggml-org/llama.cpp#26763]
tools: [read_file]
request: {parallel_tool_calls: true}
turns:
  - user: Read both north.txt and south.txt in one turn.
    model:
      - raw:
          qwen-xml:
            - <tool_call>
            - "\n<function=read_file>\n"
            - "<parameter=path>\n"
            - north.txt
            - "</parameter>\n"
            - "</function>\n"
            - </tool_call>
            - "\n"
            - <tool_call>
            - "\n<function=read_file>"
            - "\n<parameter=path>\n"
            - south.txt
            - "\n</parameter>\n"
            - "</function>\n"
            - </tool_call>
    expect:
      reply:
        - {call: read_file, arguments: {path: north.txt}}
        - {call: read_file, arguments: {path: south.txt}}
