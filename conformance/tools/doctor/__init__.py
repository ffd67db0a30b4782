"""Finds the part of a request that makes a user's agent fail."""
