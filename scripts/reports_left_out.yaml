# Reports that no case cites, and why.
ggml-org/llama.cpp#24537: >-
  It needs a server that was started with idle sleep on a CUDA device, and a wait until it sleeps. No request can
  bring that about.
