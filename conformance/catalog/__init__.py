"""Loads, validates and expands cases."""
