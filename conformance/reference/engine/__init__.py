"""Run the model. Only `llama.py` and `devices.py` import llama_cpp."""
