purpose: The real LangChain runs a shell command and shows the answer.
parameters:
  version: ["1.7.1"]
driver: langchain@${version}
apis: [chat, responses, messages]
turns:
  - user: Run sh unpack.sh and name what the sack held.
    tripwire:
      missing: at the parcel counter of a depot
      means: the start of the client's prompt never reached the model; is the server's context too small?
    model:
      - call: run_command
        arguments: {command: sh unpack.sh}
  - results: [The sack held a dozen white onions]
    model:
      - text: It held twelve onions from Zürich.
