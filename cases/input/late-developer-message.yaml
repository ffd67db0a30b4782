purpose: A system or developer message in the middle of a conversation is refused or reaches the model, and is never dropped.
sources: [lmstudio-ai/lmstudio-bug-tracker#2298, lemonade-sdk/lemonade#2674]
parameters:
  role:
    system: {message: {system: The meeting has moved to room Juniper.}}
    developer: {message: {developer: The meeting has moved to room Juniper.}}
not_on: {messages: "`claude-code/environment` has its later system message"}
stream: [true]
system: You keep the team's calendar.
turns:
  - history:
      - user: Is the meeting still on?
      - assistant: [{text: "Yes, at ten."}]
      - ${role.message}
    user: Which room is the meeting in now?
    tripwire: {missing: has moved to room Juniper, means: a later system or developer message was dropped}
    model:
      - {text: Juniper, exact: true}
    expect: {answer: served-or-refused}
