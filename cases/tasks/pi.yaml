purpose: The real pi runs a shell command, calls an MCP tool and shows the answer.
parameters:
  version: ["1.11.0"]
driver: pi@${version}
apis: [chat, responses, messages]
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
  - user: Run sh unpack.sh and get the depot to stamp what was in the trunk.
    tripwire:
      missing: [Help users inspect files, Supports text files and images]
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - call: bash
        arguments: {command: sh unpack.sh}
  - results: [The trunk held a blue parcel with no stamp on it]
    model:
      - call: mcp__depot__stamp_parcel
        arguments: {address: {city: Zürich}}
  - results: [The blue parcel has its stamp and may leave]
    model:
      - text: The parcel for Zürich is stamped.
