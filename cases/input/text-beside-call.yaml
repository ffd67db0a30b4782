purpose: The text of an earlier assistant message that also holds a call reaches the model.
stream: [true]
tools: [current_time]
turns:
  - history:
      - user: Pick a code word, then check the time.
      - assistant:
          - text: My code word is quicksilver.
          - call: current_time
      - results: ["09:15"]
    user: Which code word did you pick before checking the time?
    tripwire: {missing: My code word is quicksilver, means: the text beside an earlier call was dropped}
    model:
      - {text: quicksilver, exact: true}
