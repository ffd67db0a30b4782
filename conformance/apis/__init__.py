"""The two APIs: a case becomes a request, and an exchange a turn."""
