"""The reference server: chat, Responses and Messages over llama.cpp. Start reading at `app.py`."""
