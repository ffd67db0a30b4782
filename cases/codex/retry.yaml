purpose: The history of a Codex retry, which ends in an assistant message, is accepted.
parameters:
  version: ["0.144", "0.177"]
# Codex sends this only after a stream has failed. Some servers continue the last message and some
# start a new one, so no particular reply is demanded.
client: codex-${version}
turns:
  - history:
      - user: Without running anything, name the default branch of a new repository.
      - assistant:
          - text: It is usually called main.
    model:
      - text: Older versions of git call it master.
    expect: {agreed: false}
