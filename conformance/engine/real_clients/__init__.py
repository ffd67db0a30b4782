"""Real clients, run against the scripted model."""
