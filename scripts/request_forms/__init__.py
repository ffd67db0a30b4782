"""Derives each API's request forms from its SDK's types, and from the notes in the YAML file of its name."""
