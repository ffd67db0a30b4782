purpose: The first request of a Claude Code session is served, as it is or in the plainer form that follows a 400.
sources: [ollama/ollama#17774, lmstudio-ai/lmstudio-bug-tracker#1399, lmstudio-ai/lmstudio-bug-tracker#2220]
parameters:
  form:
    # After a 400, Claude Code asks again in the plain form.
    default:
      client: claude-code
      tools: claude-code-search/*
      environment: {system: &environment The working directory is /home/dev/project.}
      expect: {answer: served-or-refused, wanted_by: Claude Code}
    plain: {client: claude-code-plain, tools: claude-code-more/*, environment: {user: *environment}, expect: {}}
client: ${form.client}
tools: [claude-code/*, "${form.tools}"]
turns:
  - history:
      - user: Without running anything, tell me in one sentence what a formatter does.
      - ${form.environment}
    cue: what a formatter does
    model:
      - text: A formatter lays out source code in one style.
    expect: ${form.expect}
