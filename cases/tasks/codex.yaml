purpose: The real Codex runs a shell command, calls an MCP tool and shows the answer.
sources: [lemonade-sdk/lemonade#2674, ollama/ollama#15921, ggml-org/llama.cpp#23229]
parameters:
  version: ["0.144.1", "0.177.3"]
driver: codex@${version}
needed_by: [codex]
apis: [responses]
stream: [true]
tools:
  - type: namespace
    name: mcp__depot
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
  - user: Run sh unpack.sh and have the depot stamp the parcel that comes out.
    tripwire:
      missing: Runs a command in a PTY
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - call: exec_command
        arguments: {cmd: sh unpack.sh}
  - results: [Out came a brown parcel that still lacks its stamp]
    model:
      - call: stamp_parcel
        namespace: mcp__depot
        arguments: {address: {city: Zürich}}
  - results: [The brown parcel now bears the depot stamp]
    model:
      - text: The parcel for Zürich is stamped.
