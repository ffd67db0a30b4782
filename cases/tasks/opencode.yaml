purpose: The real opencode runs a shell command, calls an MCP tool and shows the answer.
sources: [docker/model-runner#534]
parameters:
  version: ["1.19.5"]
driver: opencode@${version}
needed_by: [opencode]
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
  - user: Run sh unpack.sh and get the depot to stamp what was in the crate.
    tripwire:
      missing: [interactive CLI tool that helps users, Executes a given bash command]
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - call: bash
        arguments: {command: sh unpack.sh}
  - results: [The crate held a grey parcel with no stamp on it]
    model:
      - call: depot_stamp_parcel
        arguments: {address: {city: Zürich}}
  - results: [The grey parcel has its stamp and may leave]
    model:
      - text: The parcel for Zürich is stamped.
