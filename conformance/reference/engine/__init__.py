"""Run the model. Only `llama.py` and `projector.py` import llama_cpp."""
