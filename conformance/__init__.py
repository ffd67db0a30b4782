"""A conformance suite for OpenAI-compatible servers."""

# No imports here: the reference server loads this package in an environment of its own.
__version__ = "0.1.0"
