purpose: A long system prompt, tool description, question and result are in the prompt to their ends.
# Each text has exactly 200 characters, which the scripted model reads as one token. So the case costs little.
parameters:
  long:
    15k:
      rule: "Answer only for the harbour office, name the source of each figure that you give, and send any question about tickets, cabins or lost luggage on to the desk in the hall of the terminal near the quay. "
      use: "The log has one entry for each crossing, with the weather, the load and the names of the crew, and it starts afresh at midnight, so ask for the day before if a crossing was late on a night of storms. "
      ask: "I was away all week and have heard several different stories about what went on, so please go through everything slowly and leave out nothing that might matter to the owners of the ferry or its crew. "
      log: "The ferry left when the last van was aboard, the crew walked the deck to check each brake and chain, and the passengers stayed upstairs until the ramp was down on the far side of the sound, as usual. "
system: |-
  ${long.rule}${long.rule}${long.rule}${long.rule}${long.rule}
  ${long.rule}${long.rule}${long.rule}${long.rule}${long.rule}
  ${long.rule}${long.rule}${long.rule}${long.rule}${long.rule}
  That is all.
tools:
  - name: log
    description: "${long.use}${long.use}${long.use}${long.use}${long.use}${long.use}Use it."
    parameters: {type: object, properties: {}}
turns:
  - history:
      - user: |-
          Read it.
          ${long.ask}${long.ask}${long.ask}${long.ask}${long.ask}${long.ask}
          ${long.ask}${long.ask}${long.ask}${long.ask}${long.ask}${long.ask}
          Thank you.
      - assistant: [{call: log}]
      - results:
          - |-
            ${long.log}${long.log}${long.log}${long.log}${long.log}${long.log}
            ${long.log}${long.log}${long.log}${long.log}${long.log}${long.log}
            ${long.log}${long.log}${long.log}${long.log}${long.log}${long.log}
            ${long.log}${long.log}${long.log}${long.log}${long.log}${long.log}
            ${long.log}${long.log}${long.log}${long.log}${long.log}${long.log}
            ${long.log}${long.log}${long.log}${long.log}${long.log}${long.log}
            ${long.log}${long.log}${long.log}${long.log}${long.log}${long.log}
            The end.
    mirror: true
