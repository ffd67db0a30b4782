purpose: The structure of what Claude Code 2.1.358 sends, with short text of our own. Its tools are in toolsets/.
client: claude-code
api: messages
query: beta=true
headers:
  accept: application/json
  anthropic-beta: claude-code-20250219,interleaved-thinking-2025-05-14,context-management-2025-06-27,mid-conversation-tool-changes-2026-07-01,thinking-token-count-2026-05-13,advanced-tool-use-2025-11-20,effort-2025-11-24,thinking-display-updates-2026-08-18
  anthropic-dangerous-direct-browser-access: "true"
  user-agent: claude-cli/2.1.358 (external, sdk-cli)
  x-app: cli
  x-claude-code-session-id: 00000000-0000-4000-8000-000000000001
fields:
  metadata: {user_id: '{"device_id":"0123456789abcdef","account_uuid":"","session_id":"00000000-0000-4000-8000-000000000001"}'}
  max_tokens: 32000
  thinking: {type: adaptive, display: updates}
  context_management: {edits: [{type: clear_thinking_20251015, keep: all}]}
  output_config: {effort: high}
instructions: {text: "x-anthropic-billing-header: cc_version=2.1.358; cc_entrypoint=sdk-cli;"}
opening:
  - role: system
    parts:
      - text: You are a coding agent in a terminal.
      - {text: "Use the tools when the user asks for them, then answer briefly.", pad_to: 600}
  - role: user
    parts:
      - text: <system-reminder>Today is an ordinary working day.</system-reminder>
mcp_style: prefixed
cache_control: true
