"""The reference server: both OpenAI APIs over llama.cpp. Start reading at `app.py`."""
