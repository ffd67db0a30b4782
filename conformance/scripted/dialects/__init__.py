"""The formats in which models write reasoning and calls, each a value with its chat template."""
