title: pydantic-ai
kind: framework
position: 10
versions: ["2.85.0"]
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
    cases: [each-client/tool-loop, each-client/reasoning-loop, tasks/pydantic-ai-reasoning]
  # A task goes on without that text. The other needs have answers and calls that must not be lost.
  - name: text before a call
    rule: reply.text
    cases: [each-client/conversation]
  - name: text before a call
    rule: responses.item-done
    cases: [each-client/conversation]
  - name: a conversation
    core: true
    cases: [each-client/conversation, tasks/pydantic-ai-shell]
  - name: MCP tools
    cases: [each-client/mcp-tool, tasks/pydantic-ai]
  - name: parallel calls
    cases: [parallel/by-default]
  - name: system prompt
    cases: [input/system-prompt]
requests:
  pydantic-ai-chat:
    purpose: What pydantic-ai 2.85.0 sends on the chat API.
    api: chat
    headers: &headers {user-agent: pydantic-ai/2.85.0}
    fields: {tool_choice: auto}
    tool_fields: {strict: true}
    opening:
      - {role: system, parts: [{text: You answer the questions of a shop's customers.}]}
    history:
      - {where: {role: assistant, content: ""}, set: {content: null}}
  pydantic-ai-responses:
    purpose: What pydantic-ai 2.85.0 sends on the Responses API, where its messages have no type.
    api: responses
    headers: *headers
    fields: {tool_choice: auto}
    omit: [store]
    tool_fields: {strict: true}
    instructions: {text: You answer the questions of a shop's customers.}
    item_ids: true
    history:
      - {where: {type: message}, drop: [type, id, status], set: {content: $content.0.text}}
      - {where: {type: function_call}, drop: [id, status]}
      - {where: {type: function_call_output}, drop: [id]}
  pydantic-ai-messages:
    purpose: What pydantic-ai 2.85.0 sends on the Messages API.
    api: messages
    omit: [thinking]
    headers: {user-agent: pydantic-ai/2.85.0, anthropic-version: "2026-10-21"}
    fields: {max_tokens: 16384, tool_choice: {type: auto}}
    opening:
      - {role: system, parts: [{text: You answer the questions of a shop's customers.}]}
    history:
      - where: {content.0.type: tool_result}
        set:
          content:
            - type: tool_result
              tool_use_id: $content.0.tool_use_id
              content: [{type: text, text: $content.0.content}]
              is_error: false
drive:
  registry: pypi
  package: pydantic-ai-slim[openai,anthropic,mcp]
  companions: {openai: "3.77.0", anthropic: "2.25.0"}
  loop: pydantic-ai.py
  api_roots: [messages]
measured:
  "2.85.0":
    chat:
      tools:
        name: "{tool}"
        name_keeps: null
        drops: [$schema, title]
        rewrites: [add-properties, close-unless-set]
    chat-plain:
      breaks:
        - chat.required-fields
        - error.late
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
        - tools.call-ids
        - tools.strict
      copes: [chat.finish-reason, error.mid-answer/plain, reply.cut, reply.reasoning]
      fields:
        classes: [absent, "null"]
        breaks:
          body with a call:
            id: "absent, null"
            object: "absent, null"
            model: "absent, null"
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].index": "absent, null"
            "choices.[].message": "absent, null"
            "choices.[].message.role": "absent, null"
            "choices.[].message.tool_calls": "absent, null"
            "choices.[].message.tool_calls.[]": "null"
            "choices.[].message.tool_calls.[].id": "absent, null"
            "choices.[].message.tool_calls.[].function": "absent, null"
            "choices.[].message.tool_calls.[].function.name": "absent, null"
            "choices.[].message.tool_calls.[].function.arguments": "absent, null"
            usage.prompt_tokens: "absent, null"
            usage.completion_tokens: "absent, null"
            usage.total_tokens: "absent, null"
          body with text:
            id: "absent, null"
            object: "absent, null"
            model: "absent, null"
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].index": "absent, null"
            "choices.[].message": "absent, null"
            "choices.[].message.role": "absent, null"
            "choices.[].message.content": "absent, null"
            usage.prompt_tokens: "absent, null"
            usage.completion_tokens: "absent, null"
            usage.total_tokens: "absent, null"
        loses_reasoning: {body with a call: {"choices.[].message.reasoning_content": "absent, null"}}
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
        - tools.call-ids
        - tools.strict
      copes:
        - chat.call-start
        - chat.required-fields
        - http.complete/after-the-finish
        - reply.cut
        - reply.reasoning
        - sse.after-done
        - sse.final-blank-line
        - sse.final-blank-line/only-usage
        - sse.stray-line/whole-answer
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
            "choices.[].delta.tool_calls.[].function": "absent, null"
            "choices.[].delta.tool_calls.[].function.name": "absent, null"
          later chunk of a call:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.tool_calls": "absent, null"
            "choices.[].delta.tool_calls.[]": "null"
            "choices.[].delta.tool_calls.[].function": "absent, null"
            "choices.[].delta.tool_calls.[].function.arguments": "absent, null"
          finish chunk: {"choices.[]": "null"}
          text chunk:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.content": "absent, null"
        loses_reasoning:
          reasoning chunk:
            choices: "absent, null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.reasoning_content": "absent, null"
    messages: {tools: {name: "{tool}", name_keeps: null, drops: [$schema, title]}}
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
        - tools.call-ids
      copes: [messages.call-promised, reply.cut, reply.reasoning]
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
            usage: "absent, null"
            "content.[].<text>.text": "absent, null"
        loses_reasoning: {body: {"content.[].<thinking>.thinking": "absent, null"}}
    messages-stream:
      breaks:
        - error.false-success
        - error.late
        - error.messages-frame
        - error.mid-answer
        - error.mid-answer/whole-answer
        - error.refused
        - error.status-5xx
        - http.body
        - http.complete
        - http.complete/after-the-finish
        - http.utf8
        - messages.block-start
        - messages.delta-type
        - messages.delta-type/nothing-lost
        - messages.event-name
        - messages.start
        - prompt.tripwire
        - reply.arguments
        - reply.calls
        - reply.text
        - sse.data-json
        - sse.stray-line
        - tools.arguments-json
        - tools.call-ids
      copes:
        - messages.block-stop/thinking
        - messages.call-promised
        - messages.text-in-start
        - reply.cut
        - reply.reasoning
        - sse.final-blank-line
      fields:
        classes: [absent, "null"]
        breaks:
          message_start: {"message.<message>.usage": "absent, null"}
          content_block_start of tool_use:
            type: "absent, null"
            index: "absent, null"
            content_block: "absent, null"
            content_block.type: "absent, null"
            "content_block.<tool_use>.name": "absent, null"
          content_block_delta of input:
            type: "absent, null"
            delta: "absent, null"
            delta.type: "absent, null"
            "delta.<input_json_delta>.partial_json": "absent, null"
          message_delta: {delta: "absent, null", usage: "absent, null"}
          content_block_start of text: {content_block.type: "absent, null"}
          content_block_delta of text:
            type: "absent, null"
            delta: "absent, null"
            delta.type: "absent, null"
            "delta.<text_delta>.text": "absent, null"
        loses_reasoning:
          content_block_start of thinking: {content_block.type: "absent, null"}
          content_block_delta of thinking:
            type: "absent, null"
            delta: "absent, null"
            delta.type: "absent, null"
            "delta.<thinking_delta>.thinking": "absent, null"
    responses:
      tools:
        name: "{tool}"
        name_keeps: null
        drops: [$schema, title]
        rewrites: [add-properties, close-unless-set]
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
        - tools.call-ids
        - tools.strict
      copes: [reply.cut, reply.reasoning, responses.required-fields, responses.usage-fields]
      fields:
        classes: [absent, "null"]
        breaks:
          body:
            output: "absent, null"
            "output.[]": "null"
            "output.[].type": "absent, null"
            "output.[].<reasoning>.summary.[]": "null"
            "output.[].<reasoning>.content.[]": "null"
            "output.[].<function_call>.name": "absent, null"
            "output.[].<function_call>.arguments": "absent, null"
            "output.[].<message>.content": "absent, null"
            "output.[].<message>.content.[]": "null"
            "output.[].<message>.content.[].<output_text>.text": "absent, null"
            "output.[].<message>.content.[].<output_text>.annotations": "absent, null"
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
        - responses.required-fields/no-item-id-throughout
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.stray-line
        - tools.arguments-json
        - tools.strict
      copes:
        - reply.cut
        - reply.reasoning
        - responses.created
        - responses.event-index
        - responses.event-index/shared
        - responses.final-output
        - responses.item-added
        - responses.item-added/part
        - responses.item-done/reasoning
        - responses.required-fields/same-id-throughout
        - responses.usage-fields
        - sse.final-blank-line
      fields:
        classes: [absent, "null"]
        breaks:
          created: {response: "absent, null"}
          in_progress: {response: "absent, null"}
          output_item.added of reasoning: {item: "absent, null"}
          reasoning_summary_part.added of reasoning: {part: "absent, null", "part.<summary_text>.text": "absent, null"}
          reasoning_text.delta of reasoning: {delta: "absent, null"}
          output_item.done of reasoning: {item: "absent, null"}
          output_item.added of function_call:
            item: "absent, null"
            "item.<function_call>.id": "absent, null"
            "item.<function_call>.name": "absent, null"
            "item.<function_call>.arguments": "absent, null"
          function_call_arguments.delta of function_call: {delta: "absent, null"}
          output_item.done of function_call: {item: "absent, null"}
          completed: {response: "absent, null", response.output: "absent, null"}
          output_item.added of message: {item: "absent, null"}
          output_text.delta of message: {type: "absent, null", delta: "absent, null"}
          output_item.done of message: {item: "absent, null"}
