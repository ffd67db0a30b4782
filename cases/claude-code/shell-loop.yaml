purpose: Claude Code gets a shell call, sends its output back, and gets the answer.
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
      - user: Run `git stash list` with Bash, giving only command, and tell me what is stashed.
      - ${form.environment}
    cue: tell me what is stashed
    model:
      - call: Bash
        arguments: {command: git stash list}
    expect: ${form.expect}
  - results: ["stash@{0}: a half-done rename of the importer\n"]
    model:
      - text: A half-done rename is stashed.
