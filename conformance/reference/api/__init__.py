"""The APIs: each reads a request into a Conversation, and writes events back in its own form."""
