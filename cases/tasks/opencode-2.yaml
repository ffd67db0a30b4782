purpose: The real opencode 2 runs a shell command, calls an MCP tool and shows the answer.
parameters:
  version: ["2.2.5"]
driver: opencode-2@${version}
apis: [chat]
stream: [true]
tools:
  - name: depot_stamp_parcel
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
  - user: Run sh unpack.sh and get the depot to stamp what was in the chest.
    tripwire:
      missing: [Help the user accomplish their goals, by finding and replacing exact text]
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - call: shell
        arguments: {command: sh unpack.sh}
  - results: [The chest held a red parcel with no stamp on it]
    model:
      - call: depot_stamp_parcel
        arguments: {address: {city: Zürich}}
  - results: [The red parcel has its stamp and may leave]
    model:
      - text: The parcel for Zürich is stamped.
