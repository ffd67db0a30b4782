"""Run the model. Only `llama.py` imports llama_cpp."""
