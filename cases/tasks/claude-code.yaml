purpose: The real Claude Code runs a shell command, calls an MCP tool and shows the answer.
parameters:
  version: ["2.1.358"]
driver: claude-code@${version}
needed_by: [claude-code]
apis: [messages]
stream: [true]
tools:
  - name: mcp__depot__stamp_parcel
    description: Put the depot stamp on one parcel before it leaves.
    parameters:
      type: object
      $defs:
        Address:
          type: object
          properties:
            city: {type: string}
          required: [city]
      properties:
        address: {$ref: "#/$defs/Address"}
      required: [address]
turns:
  - user: Run sh unpack.sh and get the depot to stamp what was in the hamper.
    tripwire:
      missing: [working with the user toward their goals, Executes a bash command and returns]
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - call: Bash
        arguments: {command: sh unpack.sh}
  - results: [The hamper held a yellow parcel with no stamp on it]
    model:
      - call: mcp__depot__stamp_parcel
        arguments: {address: {city: Zürich}}
  - results: [The yellow parcel has its stamp and may leave]
    model:
      - text: The parcel for Zürich is stamped.
