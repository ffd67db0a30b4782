# Reports whose symptom the cases catch, but which a server shows only in a certain set-up.
ggml-org/llama.cpp#21831: >-
  A real model with sliding-window or recurrent layers. The scripted model has neither.
ggml-org/llama.cpp#27134: >-
  `--template` with the reported model's chat template, or another that closes the think block in the same way.
ollama/ollama#17744: >-
  A runner that names its `default_temperature`. For a bare URL, the suite does not know the configured value.
ollama/ollama#18431: >-
  The scripted model, in a dialect whose template can show a later system message in place, such as `hermes`.
ggml-org/llama.cpp#18835: &hardware >-
  The reported GPU, model and settings. The planted fault imitates only the garbage that they gave.
docker/model-runner#1056: *hardware
vllm-project/vllm#50881: *hardware
vllm-project/vllm#57017: *hardware
