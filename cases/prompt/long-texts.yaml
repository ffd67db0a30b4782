purpose: A long system prompt, tool description, question and result are in the prompt to their ends.
# Each of these is one token for the scripted model, so the 18,000 characters cost little.
parameters:
  long:
    18k:
      rule: Answer only for the harbour office, name the source of each figure that you give, and send any question about tickets, cabins or lost luggage on to the desk in the hall of the terminal.
      use: The log has one entry for each crossing, with the weather, the load and the names of the crew, and it starts afresh at midnight, so ask for the day before if a crossing was late.
      ask: I was away all week and have heard several different stories about what went on, so please go through everything slowly and leave out nothing that might matter to the owners.
      log: The ferry left when the last van was aboard, the crew walked the deck to check each brake and chain, and the passengers stayed upstairs until the ramp was down on the far side.
system: |-
  These are your rules.
  ${long.rule} ${long.rule} ${long.rule} ${long.rule} ${long.rule}
  ${long.rule} ${long.rule} ${long.rule} ${long.rule} ${long.rule}
  ${long.rule} ${long.rule} ${long.rule} ${long.rule} ${long.rule}
  ${long.rule} ${long.rule} ${long.rule} ${long.rule} ${long.rule}
  ${long.rule} ${long.rule} ${long.rule} ${long.rule} ${long.rule}
  No rule follows this one.
tools:
  - name: read_log
    description: |-
      Returns the log.
      ${long.use} ${long.use} ${long.use} ${long.use} ${long.use} ${long.use}
      It takes no arguments.
    parameters: {type: object, properties: {}}
turns:
  - history:
      - user: |-
          Read the log for me.
          ${long.ask} ${long.ask} ${long.ask} ${long.ask} ${long.ask}
          ${long.ask} ${long.ask} ${long.ask} ${long.ask} ${long.ask}
          ${long.ask} ${long.ask} ${long.ask} ${long.ask} ${long.ask}
          That is all I ask.
      - assistant: [{call: read_log}]
      - results:
          - |-
            Here begins the log.
            ${long.log} ${long.log} ${long.log} ${long.log} ${long.log}
            ${long.log} ${long.log} ${long.log} ${long.log} ${long.log}
            ${long.log} ${long.log} ${long.log} ${long.log} ${long.log}
            ${long.log} ${long.log} ${long.log} ${long.log} ${long.log}
            ${long.log} ${long.log} ${long.log} ${long.log} ${long.log}
            ${long.log} ${long.log} ${long.log} ${long.log} ${long.log}
            ${long.log} ${long.log} ${long.log} ${long.log} ${long.log}
            ${long.log} ${long.log} ${long.log} ${long.log} ${long.log}
            ${long.log} ${long.log} ${long.log} ${long.log} ${long.log}
            ${long.log} ${long.log} ${long.log} ${long.log} ${long.log}
            ${long.log} ${long.log} ${long.log} ${long.log} ${long.log}
            The log ends here.
    mirror: true
