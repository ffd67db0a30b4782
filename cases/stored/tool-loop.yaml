purpose: With previous_response_id, the model gets each earlier call before its result.
sources: [vllm-project/vllm#43244]
apis: [responses]
delivery: stored
tools: [read_file]
turns:
  - user: Read index.txt and then the file that it names, and tell me the code.
    model: [{call: read_file, arguments: {path: index.txt}}]
  - results: [The code is kept in locker.txt now.]
    model: [{call: read_file, arguments: {path: locker.txt}}]
  - results: [The code of the locker is 7316.]
    model: [{text: The code is 7316.}]
