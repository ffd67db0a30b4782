title: OpenAI Agents SDK
label: the OpenAI Agents SDK
kind: framework
position: 13
versions: ["0.30.0"]
apis: [chat, responses]
needs:
  - name: an answer
    core: true
    cases: [basics/text-answer, basics/tools-not-used, reasoning/before-text]
  - name: a call
    core: true
    cases: [basics/tool-call, reasoning/before-call]
  - name: a call's result
    core: true
    cases: [each-client/tool-loop, each-client/reasoning-loop, tasks/openai-agents-reasoning]
  # A task goes on without that text. The other needs have answers and calls that must not be lost.
  - name: text before a call
    rule: reply.text
    cases: [each-client/conversation]
  - name: text before a call
    rule: responses.item-done
    cases: [each-client/conversation]
  - name: a conversation
    core: true
    cases: [each-client/conversation, tasks/openai-agents-shell]
  - name: MCP tools
    cases: [each-client/mcp-tool, tasks/openai-agents]
  - name: parallel calls
    cases: [parallel/by-default]
  - name: system prompt
    cases: [input/system-prompt]
requests:
  openai-agents-chat:
    purpose: What the OpenAI Agents SDK 0.30.0 sends on the chat API.
    api: chat
    headers: &headers {user-agent: Agents/Python 0.30.0}
    omit: [stream_options]
    tool_fields: {strict: true}
    opening:
      - {role: system, parts: [{text: You answer the questions of a shop's customers.}]}
    history:
      - {where: {role: assistant}, drop: [reasoning_content]}
      - {where: {role: assistant, content: ""}, set: {content: null}}
  openai-agents-responses:
    purpose: What the OpenAI Agents SDK 0.30.0 sends on the Responses API, where it gives the server's items back whole.
    api: responses
    headers: *headers
    fields: {include: []}
    omit: [store]
    tool_fields: {strict: true}
    instructions: {text: You answer the questions of a shop's customers.}
    item_ids: true
    history:
      - {where: {role: user}, drop: [type, id], set: {content: $content.0.text}}
      - {where: {type: reasoning, encrypted_content: null}, drop: [encrypted_content]}
      - {where: {type: reasoning}, set: {status: completed}}
      - {where: {type: function_call_output}, drop: [id]}
drive:
  registry: pypi
  package: openai-agents
  companions: {openai: "3.77.0"}
  loop: openai-agents.py
  variables: {OPENAI_AGENTS_DISABLE_TRACING: "1"}
measured:
  "0.30.0":
    chat:
      tools: {name: "{tool}", name_keeps: null, rewrites: [add-root-properties], strict: false}
    chat-plain:
      breaks:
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
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].message": "absent, null"
            "choices.[].message.tool_calls": "absent, null"
            "choices.[].message.tool_calls.[]": "null"
            "choices.[].message.tool_calls.[].id": "absent, null"
            "choices.[].message.tool_calls.[].type": "absent, null"
            "choices.[].message.tool_calls.[].function": "absent, null"
            "choices.[].message.tool_calls.[].function.name": "absent, null"
            "choices.[].message.tool_calls.[].function.arguments": "absent, null"
          body with text:
            choices: "absent, null"
            "choices.[]": "null"
            "choices.[].message": "absent, null"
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
        - tools.call-ids
        - tools.strict
      copes:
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
            "choices.[].index": "absent, null"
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
            "choices.[].index": "absent, null"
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
            "choices.[].index": "absent, null"
            "choices.[].delta": "absent, null"
            "choices.[].delta.content": "absent, null"
    responses:
      tools: {name: "{tool}", name_keeps: null, rewrites: [add-root-properties], strict: false}
    responses-plain:
      breaks:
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
        - reply.cut
        - reply.text
        - tools.arguments-json
        - tools.call-ids
        - tools.strict
      copes: [error.mid-answer/plain, reply.reasoning, responses.usage-fields]
      fields:
        classes: [absent, "null"]
        breaks:
          body:
            output: "absent, null"
            "output.[]": "null"
            "output.[].type": "absent, null"
            "output.[].<function_call>.call_id": "absent, null"
            "output.[].<function_call>.name": "absent, null"
            "output.[].<function_call>.arguments": "absent, null"
            "output.[].<message>.content": "absent, null"
            "output.[].<message>.content.[]": "null"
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
        - reply.cut
        - reply.text
        - responses.event-type
        - responses.terminal
        - sse.data-json
        - sse.data-json/whole-answer
        - sse.final-blank-line
        - sse.stray-line
        - tools.arguments-json
        - tools.call-ids
        - tools.strict
      copes:
        - reply.reasoning
        - responses.created
        - responses.deltas-match
        - responses.event-index
        - responses.event-index/shared
        - responses.final-output
        - responses.item-added
        - responses.item-added/part
        - responses.item-done
        - responses.item-done/reasoning
        - responses.required-fields/no-item-id-throughout
        - responses.required-fields/same-id-throughout
        - responses.usage-fields
      fields:
        classes: [absent, "null"]
        breaks:
          output_item.done of reasoning: {item: "absent, null"}
          output_item.done of function_call: {item: "absent, null"}
          completed:
            type: "absent, null"
            response: "absent, null"
            response.output: "absent, null"
            "response.output.[]": "null"
            "response.output.[].type": "absent, null"
            "response.output.[].<function_call>.call_id": "absent, null"
            "response.output.[].<function_call>.name": "absent, null"
            "response.output.[].<function_call>.arguments": "absent, null"
            "response.output.[].<message>.content": "absent, null"
            "response.output.[].<message>.content.[]": "null"
            "response.output.[].<message>.content.[].<output_text>.text": "absent, null"
          output_item.done of message: {item: "absent, null"}
