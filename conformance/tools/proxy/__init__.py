"""Stands between a real agent and its server, and judges what passes."""
