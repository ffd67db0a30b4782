purpose: What Claude Code 2.1.358 falls back on after a 400, with no context management, tool search or later system message.
client: claude-code
api: messages
query: beta=true
headers:
  accept: application/json
  anthropic-beta: claude-code-20250219,interleaved-thinking-2025-05-14,effort-2025-11-24
  anthropic-dangerous-direct-browser-access: "true"
  user-agent: claude-cli/2.1.358 (external, sdk-cli)
  x-app: cli
  x-claude-code-session-id: 00000000-0000-4000-8000-000000000001
fields:
  metadata: {user_id: '{"device_id":"0123456789abcdef","account_uuid":"","session_id":"00000000-0000-4000-8000-000000000001"}'}
  max_tokens: 32000
  thinking: {type: adaptive}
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
