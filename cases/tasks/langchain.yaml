purpose: The real LangChain runs a shell command, calls an MCP tool and shows the answer.
parameters:
  version: ["1.7.1"]
driver: langchain@${version}
apis: [chat, responses, messages]
tools:
  - name: stamp_parcel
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
  - user: Run sh unpack.sh and get the depot to stamp what was in the sack.
    tripwire:
      missing: at the parcel counter of a depot
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - call: run_command
        arguments: {command: sh unpack.sh}
  - results: [The sack held a white parcel with no stamp on it]
    model:
      - call: stamp_parcel
        arguments: {address: {city: Zürich}}
  - results: [The white parcel has its stamp and may leave]
    model:
      - text: The parcel for Zürich is stamped.
