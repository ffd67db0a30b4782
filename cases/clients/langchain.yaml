title: LangChain
kind: framework
position: 11
versions: ["1.7.1"]
apis: [chat, responses, messages]
needs:
  - name: an answer
    core: true
    cases: [basics/text-answer, basics/tools-not-used, reasoning/before-text]
  - name: a call
    core: true
    cases: [basics/tool-call, reasoning/before-call]
  - name: a call's result
    core: true
    cases: [each-client/tool-loop, each-client/reasoning-loop, tasks/langchain-reasoning]
  # A task goes on without that text. The other needs have answers and calls that must not be lost.
  - name: text before a call
    rule: reply.text
    cases: [each-client/conversation]
  - name: text before a call
    rule: responses.item-done
    cases: [each-client/conversation]
  - name: a conversation
    core: true
    cases: [each-client/conversation, tasks/langchain-shell]
  - name: MCP tools
    cases: [each-client/mcp-tool, tasks/langchain]
  - name: parallel calls
    cases: [parallel/by-default]
  - name: system prompt
    cases: [input/system-prompt]
requests:
  langchain-chat:
    purpose: What LangChain 1.7.1 sends on the chat API.
    api: chat
    omit: [stream_options]
    opening:
      - {role: system, parts: [{text: You answer the questions of a shop's customers.}]}
    history:
      - {where: {role: assistant}, drop: [reasoning_content]}
      - {where: {role: assistant, content: ""}, set: {content: null}}
  langchain-responses:
    purpose: What LangChain 1.7.1 sends on the Responses API. From a stream, it keeps a reasoning item as it was added.
    api: responses
    omit: [store]
    opening:
      - {role: system, parts: [{text: You answer the questions of a shop's customers.}]}
    item_ids: true
    history:
      - {where: {content.0.type: input_text}, drop: [id], set: {content: $content.0.text}}
      - {where: {type: reasoning}, drop: [encrypted_content], set: {content: [], status: in_progress}}
      - {where: {role: assistant}, drop: [status]}
      - {where: {type: function_call}, drop: [status]}
      - {where: {type: function_call_output}, drop: [id]}
  langchain-messages:
    purpose: What LangChain 1.7.1 sends on the Messages API.
    api: messages
    omit: [thinking]
    headers: {user-agent: langchain-anthropic/1.9.3}
    fields: {max_tokens: 4096, system: You answer the questions of a shop's customers.}
    history:
      - {where: {role: user, content.0.type: text}, set: {content: $content.0.text}}
      - where: {content.0.type: tool_result}
        set:
          content:
            - {type: tool_result, tool_use_id: $content.0.tool_use_id, content: $content.0.content, is_error: false}
drive:
  registry: pypi
  package: langchain[mcp]
  companions:
    langchain-core: "1.9.8"
    langchain-openai: "1.8.11"
    langchain-anthropic: "1.9.3"
    openai: "3.77.0"
    anthropic: "2.25.0"
  loop: langchain.py
  api_roots: [messages]
measured:
  "1.7.1":
    chat:
      tools:
        name: "{tool}"
        name_keeps: null
        drops: [$defs, $ref, title]
        rewrites: [open-bare-arguments, drop-root-description, inline-references]
    chat-plain:
      breaks:
        - chat.required-fields
        - error.late
        - error.mid-answer/plain
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.text
        - tools.arguments-json
      copes: [chat.finish-reason, reply.cut, reply.reasoning, tools.call-ids]
      fields:
        classes: [absent, "null"]
        breaks:
          body with a call:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].message": "absent, null"
            "choices.[].message.role": "absent, null"
            "choices.[].message.tool_calls": "absent, null"
            "choices.[].message.tool_calls.[]": "null"
            "choices.[].message.tool_calls.[].id": "absent, null"
            "choices.[].message.tool_calls.[].function": "absent, null"
            "choices.[].message.tool_calls.[].function.name": "absent, null"
            "choices.[].message.tool_calls.[].function.arguments": "absent, null"
          body with text:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].message": "absent, null"
            "choices.[].message.role": "absent, null"
            "choices.[].message.content": "absent, null"
    chat-stream:
      breaks:
        - chat.call-index
        - error.chat-frame
        - error.false-success
        - error.late
        - error.mid-answer
        - error.mid-answer/whole-answer
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.text
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.stray-line
        - tools.arguments-json
      copes:
        - http.complete/after-the-finish
        - reply.cut
        - reply.reasoning
        - sse.after-done
        - sse.final-blank-line
        - sse.final-blank-line/only-usage
        - sse.stray-line/whole-answer
        - tools.call-ids
      fields:
        classes: [absent, "null"]
        breaks:
          role chunk: {"choices.[]": "null"}
          reasoning chunk: {"choices.[]": "null"}
          first chunk of a call:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.tool_calls": "absent, null"
            "choices.[].delta.tool_calls.[]": "null"
            "choices.[].delta.tool_calls.[].index": "absent, null"
            "choices.[].delta.tool_calls.[].id": "absent, null"
            "choices.[].delta.tool_calls.[].function": "absent, null"
            "choices.[].delta.tool_calls.[].function.name": "absent, null"
          later chunk of a call:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.tool_calls": "absent, null"
            "choices.[].delta.tool_calls.[]": "null"
            "choices.[].delta.tool_calls.[].index": "absent, null"
            "choices.[].delta.tool_calls.[].function": "absent, null"
            "choices.[].delta.tool_calls.[].function.arguments": "absent, null"
          finish chunk: {"choices.[]": "null"}
          text chunk:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.content": "absent, null"
    messages:
      tools:
        name: "{tool}"
        name_keeps: null
        drops: [$defs, $ref, title]
        rewrites: [inline-references]
    messages-plain:
      breaks:
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.text
      copes: [messages.call-promised, reply.cut, reply.reasoning, tools.call-ids]
      fields:
        classes: [absent, "null"]
        breaks:
          body:
            content: "absent, null"
            "content.[]": "null"
            "content.[].type": "absent, null"
            "content.[].<tool_use>.id": "absent, null"
            "content.[].<tool_use>.name": "absent, null"
            "content.[].<tool_use>.input": "absent, null"
            "content.[].<text>.text": "absent, null"
        loses_reasoning: {body: {"content.[].<thinking>.thinking": "absent, null"}}
    messages-stream:
      breaks:
        - error.false-success
        - error.late
        - error.mid-answer
        - error.mid-answer/whole-answer
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - messages.block-start
        - messages.delta-type/nothing-lost
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.text
        - sse.stray-line
        - tools.arguments-json
      copes:
        - messages.block-stop
        - messages.block-stop/thinking
        - messages.call-promised
        - messages.start
        - messages.text-in-start
        - reply.cut
        - reply.reasoning
        - sse.final-blank-line
        - tools.call-ids
      fields:
        classes: [absent, "null"]
        breaks:
          content_block_start of thinking: {content_block.type: "absent, null"}
          content_block_delta of thinking: {delta: "absent, null"}
          content_block_delta of signature: {delta: "absent, null"}
          content_block_start of tool_use:
            type: "absent, null"
            index: "absent, null"
            content_block: "absent, null"
            content_block.type: "absent, null"
            "content_block.<tool_use>.id": "absent, null"
            "content_block.<tool_use>.name": "absent, null"
          content_block_delta of input:
            type: "absent, null"
            index: "absent, null"
            delta: "absent, null"
            delta.type: "absent, null"
            "delta.<input_json_delta>.partial_json": "absent, null"
          message_delta: {delta: "absent, null"}
          content_block_start of text: {content_block.type: "absent, null"}
          content_block_delta of text:
            type: "absent, null"
            delta: "absent, null"
            delta.type: "absent, null"
            "delta.<text_delta>.text": "absent, null"
        loses_reasoning:
          content_block_delta of thinking:
            type: "absent, null"
            index: "absent, null"
            delta.type: "absent, null"
            "delta.<thinking_delta>.thinking": "absent, null"
    responses:
      tools:
        name: "{tool}"
        name_keeps: null
        drops: [$defs, $ref, title]
        rewrites: [open-bare-arguments, drop-root-description, inline-references]
        strict: false
    responses-plain:
      breaks:
        - error.late
        - error.mid-answer/plain
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.text
        - tools.arguments-json
      copes: [reply.cut, reply.reasoning, responses.usage-fields, tools.call-ids]
      fields:
        classes: [absent, "null"]
        breaks:
          body:
            output: "absent, null"
            "output.[]": "null"
            "output.[].type": "absent, null"
            "output.[].<reasoning>.summary.[]": "null"
            "output.[].<function_call>.call_id": "absent, null"
            "output.[].<function_call>.name": "absent, null"
            "output.[].<function_call>.arguments": "absent, null"
            "output.[].<message>.content": "absent, null"
            "output.[].<message>.content.[]": "null"
            "output.[].<message>.content.[].type": "absent, null"
            "output.[].<message>.content.[].<output_text>.text": "absent, null"
    responses-stream:
      breaks:
        - error.false-success
        - error.late
        - error.mid-answer
        - error.refused
        - error.responses-frame
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.text
        - responses.deltas-match
        - responses.event-type
        - responses.item-added
        - responses.required-fields/no-item-id-throughout
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.stray-line
        - tools.arguments-json
      copes:
        - reply.cut
        - reply.reasoning
        - responses.created
        - responses.event-index
        - responses.event-index/shared
        - responses.final-output
        - responses.item-added/part
        - responses.item-done/reasoning
        - responses.required-fields/same-id-throughout
        - responses.usage-fields
        - sse.final-blank-line
      fields:
        classes: [absent, "null"]
        breaks:
          created: {response: "absent, null"}
          output_item.added of reasoning: {item: "absent, null"}
          output_item.done of reasoning: {item: "absent, null"}
          output_item.added of function_call:
            type: "absent, null"
            item: "absent, null"
            item.type: "absent, null"
            "item.<function_call>.call_id": "absent, null"
            "item.<function_call>.name": "absent, null"
          function_call_arguments.delta of function_call: {item_id: "absent, null", delta: "absent, null"}
          function_call_arguments.done of function_call: {item_id: "absent, null"}
          output_item.done of function_call: {item: "absent, null"}
          completed:
            response: "absent, null"
            response.output: "absent, null"
            "response.output.[]": "null"
            "response.output.[].<function_call>.name": "absent, null"
            "response.output.[].<function_call>.arguments": "absent, null"
            "response.output.[].<message>.content": "absent, null"
            "response.output.[].<message>.content.[]": "null"
          output_item.added of message: {item: "absent, null"}
          output_text.delta of message: {type: "absent, null", delta: "absent, null"}
          output_item.done of message: {item: "absent, null"}
        loses_reasoning:
          reasoning_summary_text.delta of reasoning: {type: "absent, null", summary_index: "absent, null", delta: "absent, null"}
