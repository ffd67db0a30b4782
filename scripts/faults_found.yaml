# The faults of docs/faults-found.md, worst first. `nox -s generate` writes the page, and stops at a fault that its run
# no longer has. Once a fault has a report, move it to conformance/reports/advice.yaml.
# A short run in reports/ lacks most cases. For a fault in one of those, docs/faults-found/ has a run of its own:
#   python -m scripts.publish_reports vllm --dialect qwen-xml --case 'values/opening-tag*' -o docs/faults-found
introduction: |
  The suite found these faults, and a search of each server's tracker showed no report of them. The worst come first: data that
  is lost or changed with no error, and then requests that fail. All were seen on the [scripted model](scripted-model.md), so they
  show what the server does with such a request or such tokens, and not how often a real model writes them.

  **Search the live tracker before you file one.** The search was of a stored copy of GitHub's issues and pull requests, in which
  the newest threads that it met are of 22 September 2026. The builds that were tested are newer than that. The search went by
  meaning, over many projects at once, and gave a dozen excerpts for each query, so it can miss a report. Each fault lists its queries.
  Faults that have a report, and limits that a server documents, are left out; their [findings](bug-reports.md) name what is known.

  Each bug report is Markdown, to be copied whole. Its `sh` block writes the model with `conformance model`. To attach the
  model instead, `conformance report RUN.json.xz -o bugs` writes each report beside its files. None of them has been filed.
faults:
  - report: docs/faults-found/llama-server-gemma4
    key: "prompt: tool result lost"
    harm: >-
      On `/v1/messages`, when text follows the tool results in a user message, Gemma 4 never sees the results. The answer comes
      under HTTP 200. Google's own template gives the same. With Qwen3.5's template the results stay, but the text is moved before them.
    cause: >-
      `server_chat_convert_anthropic_to_oai` in `tools/server/server-chat.cpp` adds the user's text before the `tool` messages.
      Gemma 4's template renders only the results that follow their call directly.
    searched:
      - llama-server /v1/messages user text placed before tool_result order convert anthropic to oai tool results after user message
      - "server : emit tool results before user text in Anthropic API conversion (llama-server, test_compat_anthropic.py)"
      - llama-server Gemma 4 Claude Code tool results missing from prompt, model does not see tool_result when followed by text on /v1/messages
  - report: reports/ollama-qwen-xml
    key: "reply.arguments: changed"
    harm: >-
      An integer above 2^53 is rounded on all three APIs: the model writes 9007199254740993, and the tool gets 9007199254740992.
      A tool that takes a 64-bit id is thus given another id. The same happens to an earlier call on its way into the prompt.
    cause: >-
      The parser keeps the integer, but the compatibility layer reads the answer back from JSON, and
      `ToolCallFunctionArguments.UnmarshalJSON` in `api/types.go` makes every number a `float64`.
    searched:
      - ollama tool call arguments large integer loses precision float64 int64 ToolCallFunctionArguments
      - "api: preserve large integer precision in tool call arguments with UseNumber (ollama ToolCallFunctionArguments orderedmap)"
  - report: docs/faults-found/vllm-qwen-xml
    key: "reply.arguments: changed"
    harm: >-
      Every `</think>` is taken out of a tool's arguments, with no error. An agent that writes a chat template, or code that parses
      reasoning, saves a file without that tag.
    cause: >-
      `vllm/parser/qwen3.py` drops each `</think>` after the first as a duplicate. `vllm-project/vllm#51679` is about the same rule,
      but for the end of the reasoning on a server with no reasoning parser.
    searched:
      - "[Bug]: vLLM qwen3 tool parser strips </think> inside tool call argument value, reasoning parser removes literal tag from content"
      - "[Bugfix][Parser] parser engine: preserve literal </think> THINK_END terminal in content and tool arguments after reasoning ended, vllm/parser/qwen3.py"
  - report: reports/llama-server-qwen-xml
    key: "reply.arguments: forbidden"
    harm: >-
      The model cannot give a tool the number `1.5e-07`, which is how Python and C print it. The tool gets another number, under HTTP 200.
      A model that writes it digit by digit is stopped after `1.5e-0`, which is 1.5.
    cause: >-
      The rule `number` in `common/json-schema-to-grammar.cpp` uses `integral-part` for the exponent, and that forbids a leading zero.
      JSON allows one there.
    searched:
      - llama.cpp json-schema-to-grammar number exponent leading zero 1e-07 grammar
      - "Misc. bug: JSON schema grammar number rule rejects exponent with leading zero (1e-05), integral-part, tool call value truncated"
  - report: docs/faults-found/mlx-lm-qwen-xml
    key: "reply.arguments: changed"
    harm: An integer above 2^53 is rounded, so a tool that takes a 64-bit id is given another id, with no error.
    cause: "`_convert_param_value` in `mlx_lm/tool_parsers/qwen3_coder.py` reads an integer with `float()` first."
    searched:
      - mlx-lm qwen3_coder tool parser int(float()) loses precision large integer, string "null" converted to None
  - report: docs/faults-found/vllm-qwen-xml
    key: "reply.arguments: shortened"
    harm: >-
      A string argument is cut off where it has the text `<parameter=`, and the call comes as a whole one. An agent that writes
      about this format saves only the start of the file.
    cause: "`_PARAM_RE` in `vllm/parser/qwen3.py` ends a value at any `<parameter=`, even in the middle of a line."
    searched:
      - '[Bug]: vLLM qwen3 parser truncates argument value containing literal "<parameter="'
  - report: reports/llama-server-qwen-xml
    key: "reply.cut: hidden cut"
    harm: >-
      On `/v1/responses`, an answer that `max_output_tokens` cuts off has the status `completed`, even in the middle of a call's
      arguments. A client has no sign that half of the answer is missing.
    cause: "`tools/server/server-task.cpp` writes `completed` for every response, and never `incomplete`."
    searched:
      - llama-server /v1/responses status completed when max_output_tokens reached, should be incomplete
      - "server : return status incomplete and incomplete_details for truncated /v1/responses (llama.cpp Responses API compliance, server-task.cpp)"
  - report: reports/ollama-qwen-xml
    key: "reply.arguments: whitespace"
    harm: >-
      Each `\r\n` in an argument becomes `\n`. An agent cannot write a file with Windows line ends, or give the exact text of
      several lines of one.
    cause: >-
      `model/parsers/qwen3coder.go` reads the call with an XML parser, which normalises line ends, and `escapeTextNode` does not escape `\r`.
      `ollama/ollama#17914` is about values that this parser rewrites; only its start could be read, and that does not name line ends.
    searched:
      - ollama qwen3coder parser tool call argument CRLF \r\n normalized to \n by xml.Unmarshal, carriage returns lost
      - "model/parsers: preserve carriage returns and tag-like text in qwen3-coder parameter values transformToXML"
  - report: reports/llama-server-qwen-xml
    key: 'prompt: image in a part of type "document" lost'
    harm: >-
      On `/v1/messages`, a `document` block is left out of the prompt and the request is not refused. The model answers about an
      attachment that it never saw.
    cause: "`server_chat_convert_anthropic_to_oai` in `tools/server/server-chat.cpp` skips every block of a type that it does not know."
    searched:
      - llama.cpp server Anthropic /v1/messages document content block silently dropped
      - 'Misc. bug: llama-server Anthropic /v1/messages drops "document" blocks (PDF, text) with HTTP 200'
  - report: docs/faults-found/mlx-lm-qwen-xml
    key: "reply.text: changed"
    harm: An answer that names `<think>` and `</think>` loses both tags and the words between them, with no error.
    searched:
      - &mlx-text mlx_lm.server TextStateMachine discard drops buffered text at EOS, last characters of answer lost; literal <think> in answer removed from content
  - report: docs/faults-found/mlx-lm-qwen-xml
    key: "reply.text: shortened"
    harm: >-
      The end of an answer is lost if it could be the start of a marker or of a stop sequence. With the stop sequence `END OF REPORT`,
      an answer that ends in `THE END` arrives without `END`.
    cause: When the model ends its turn, `mlx_lm/server.py` discards the text that it held back. It sends that text only at the output limit.
    searched:
      - mlx_lm.server stop sequence spanning tokens leaks text, trailing partial match dropped at end of generation
      - *mlx-text
  - report: reports/llama-server-qwen-xml
    key: "tools.choice: none"
    harm: On `/v1/messages`, a client that forbids calls with `tool_choice` can still get one, and no error says that the field was ignored.
    cause: >-
      `server_chat_convert_anthropic_to_oai` in `tools/server/server-chat.cpp` converts `auto`, `any` and `tool`, and drops `none`.
      The server's README lists only those three.
    searched:
      - 'Misc. bug: llama-server /v1/messages ignores tool_choice {"type":"none"}, Anthropic tool_choice tool name ignored'
      - "llama.cpp tools/server/server-chat.cpp Anthropic conversion: output_config, document blocks, tool_choice none, tool_result order unsupported"
  - report: reports/lemonade-hermes
    key: "sdk.raises: IndexError"
    harm: >-
      On `/v1/messages`, a streamed answer that starts with a tool call has its first block at index 1. The Anthropic SDK's stream
      helper raises `IndexError` on it, so the program never gets the call.
    cause: "`src/cpp/server/anthropic_api.cpp` keeps index 0 for a text block, even when there is none."
    searched:
      - lemonade-sdk/lemonade Anthropic /v1/messages streaming tool_use content block index starts at 1, SDK IndexError; mid-conversation system message dropped
      - "fix(server): Anthropic streaming content_block_start index must be contiguous from 0 when reply is only tool_use (Lemonade anthropic_api.cpp)"
  - report: reports/docker-model-runner-qwen-xml
    key: "responses.required-fields: response.function_call_arguments.done lacks arguments"
    harm: On Responses, the event that ends a streamed call has no `arguments`, and pi and the Vercel AI SDK fail on it.
    cause: "`pkg/responses/streaming.go` puts the arguments of that event in `delta`."
    searched: &model-runner
      - "docker/model-runner fix(responses): function_call_arguments.done event missing arguments, Responses API streaming tool calls"
      - Docker Model Runner /v1/responses stream omits output_index and arguments (omitempty), upstream error body truncated by Content-Length
  - report: reports/docker-model-runner-qwen-xml
    key: 'responses.required-fields: item of type "function_call" lacks arguments'
    harm: >-
      On Responses, the event that opens a streamed call has no `arguments` in its item. pydantic-ai, the Vercel AI SDK and the OpenAI SDK
      fail on it.
    cause: "`Arguments` in `pkg/responses/api.go` is `omitempty`. So is `OutputIndex`, which is why the first item's events have no `output_index`."
    searched: *model-runner
  - report: reports/llama-server-qwen-xml
    key: "error: a schema that is `true` or `false`"
    harm: >-
      One tool with `true` as a schema, which means any value, makes every request that offers it fail with HTTP 500.
      Users have reported it to their clients, as in `can1357/oh-my-pi#5914` and `mezmo/aura#358`.
    cause: "`build_node_impl` in `common/json-schema.cpp` takes only an object as a schema."
    searched:
      - 'llama-server tool schema boolean "items": true "schema must be an object" json-schema-to-grammar Unrecognized schema: true MCP'
      - 'json-schema-to-grammar : support boolean schemas (true / false) "Unrecognized schema: true" ggml-org/llama.cpp'
  - report: reports/ollama-qwen-xml
    key: "error: a schema that is `true` or `false`"
    harm: >-
      One tool with `true` as a property's schema makes every request that offers it fail with HTTP 400.
      Users have reported it to a client, in `can1357/oh-my-pi#4488`.
    cause: "`ToolProperty` in `api/types.go` can be read only from an object."
    searched:
      - ollama "cannot unmarshal bool into Go struct field" ToolFunctionParameters properties api.ToolProperty boolean schema
      - "api: accept boolean JSON schemas in tool properties (ollama ToolProperty UnmarshalJSON true)"
  - report: reports/ollama-qwen-xml
    key: "messages.required-fields: message.content lacks signature"
    harm: On `/v1/messages`, a thinking block has no `signature`, and the Vercel AI SDK fails on such an answer.
    cause: "`Signature` in `anthropic/anthropic.go` is `omitempty`."
    searched:
      - 'ollama anthropic /v1/messages returns "content": null instead of empty array; thinking block missing signature'
  - report: reports/ollama-qwen-xml
    key: "responses.required-fields: response.output is null"
    harm: >-
      A stream on `/v1/responses` that has no output ends with `"output": null` in place of a list, and LangChain, pydantic-ai and the
      OpenAI Agents SDK fail on it. An output limit that cuts the first call off is enough.
    searched:
      - "anthropic: return empty content array instead of null in ToMessagesResponse; responses output null (ollama Go nil slice)"
  - report: reports/llama-server-qwen-xml
    key: "error: a `$ref` to the whole schema"
    harm: >-
      One tool with a recursive schema that refers to itself as `#` makes every request that offers it fail with HTTP 500. The error says
      that only references into the same document are supported, and this is one.
    cause: "`build_ref` in `common/json-schema.cpp` demands that a reference starts with `#/`."
    searched:
      - 'Misc. bug: "JSON schema error at" "unsupported $ref #, only references into the same document are supported" recursive root ref'
      - 'json-schema : support root "$ref": "#" and JSON pointer escapes ~1 in common_chat_schema (llama.cpp grammar, recursive zod tool schema)'
