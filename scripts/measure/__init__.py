"""Measures what a real client sends, and what it makes of each changed reply."""
