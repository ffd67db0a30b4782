"""The upstream that a gateway under test points at."""
