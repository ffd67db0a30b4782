purpose: Finished requests give their context back, so prompts that add up to more than it are all served.
sources: [ggml-org/llama.cpp#25566, docker/model-runner#1056]
alone: true
apis: [chat]
not_on: {messages: "it is about the engine, which every API shares"}
stream: [true]
tags: [costly]
turns:
  # 34,000 tokens in all, in short prompts because they cost less than long ones.
  - {fresh: true, user: "Say 11 back to me, and ignore the trees.", filler: 1000, model: [{text: "11"}]}
  - {fresh: true, user: "Say 12 back to me, and ignore the trees.", filler: 1000, model: [{text: "12"}]}
  - {fresh: true, user: "Say 13 back to me, and ignore the trees.", filler: 1000, model: [{text: "13"}]}
  - {fresh: true, user: "Say 14 back to me, and ignore the trees.", filler: 1000, model: [{text: "14"}]}
  - {fresh: true, user: "Say 15 back to me, and ignore the trees.", filler: 1000, model: [{text: "15"}]}
  - {fresh: true, user: "Say 16 back to me, and ignore the trees.", filler: 1000, model: [{text: "16"}]}
  - {fresh: true, user: "Say 17 back to me, and ignore the trees.", filler: 1000, model: [{text: "17"}]}
  - {fresh: true, user: "Say 18 back to me, and ignore the trees.", filler: 1000, model: [{text: "18"}]}
  - {fresh: true, user: "Say 19 back to me, and ignore the trees.", filler: 1000, model: [{text: "19"}]}
  - {fresh: true, user: "Say 20 back to me, and ignore the trees.", filler: 1000, model: [{text: "20"}]}
  - {fresh: true, user: "Say 21 back to me, and ignore the trees.", filler: 1000, model: [{text: "21"}]}
  - {fresh: true, user: "Say 22 back to me, and ignore the trees.", filler: 1000, model: [{text: "22"}]}
  - {fresh: true, user: "Say 23 back to me, and ignore the trees.", filler: 1000, model: [{text: "23"}]}
  - {fresh: true, user: "Say 24 back to me, and ignore the trees.", filler: 1000, model: [{text: "24"}]}
  - {fresh: true, user: "Say 25 back to me, and ignore the trees.", filler: 1000, model: [{text: "25"}]}
  - {fresh: true, user: "Say 26 back to me, and ignore the trees.", filler: 1000, model: [{text: "26"}]}
  - {fresh: true, user: "Say 27 back to me, and ignore the trees.", filler: 1000, model: [{text: "27"}]}
  - {fresh: true, user: "Say 28 back to me, and ignore the trees.", filler: 1000, model: [{text: "28"}]}
  - {fresh: true, user: "Say 29 back to me, and ignore the trees.", filler: 1000, model: [{text: "29"}]}
  - {fresh: true, user: "Say 30 back to me, and ignore the trees.", filler: 1000, model: [{text: "30"}]}
  - {fresh: true, user: "Say 31 back to me, and ignore the trees.", filler: 1000, model: [{text: "31"}]}
  - {fresh: true, user: "Say 32 back to me, and ignore the trees.", filler: 1000, model: [{text: "32"}]}
  - {fresh: true, user: "Say 33 back to me, and ignore the trees.", filler: 1000, model: [{text: "33"}]}
  - {fresh: true, user: "Say 34 back to me, and ignore the trees.", filler: 1000, model: [{text: "34"}]}
  - {fresh: true, user: "Say 35 back to me, and ignore the trees.", filler: 1000, model: [{text: "35"}]}
  - {fresh: true, user: "Say 36 back to me, and ignore the trees.", filler: 1000, model: [{text: "36"}]}
  - {fresh: true, user: "Say 37 back to me, and ignore the trees.", filler: 1000, model: [{text: "37"}]}
  - {fresh: true, user: "Say 38 back to me, and ignore the trees.", filler: 1000, model: [{text: "38"}]}
  - {fresh: true, user: "Say 39 back to me, and ignore the trees.", filler: 1000, model: [{text: "39"}]}
  - {fresh: true, user: "Say 40 back to me, and ignore the trees.", filler: 1000, model: [{text: "40"}]}
  - {fresh: true, user: "Say 41 back to me, and ignore the trees.", filler: 1000, model: [{text: "41"}]}
  - {fresh: true, user: "Say 42 back to me, and ignore the trees.", filler: 1000, model: [{text: "42"}]}
  - {fresh: true, user: "Say 43 back to me, and ignore the trees.", filler: 1000, model: [{text: "43"}]}
  - {fresh: true, user: "Say 44 back to me, and ignore the trees.", filler: 1000, model: [{text: "44"}]}
