"""Runs cases against a server. The library, the command and the pytest plugin are all front ends of this."""
