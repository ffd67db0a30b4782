"""Measures how strict real clients are, by changing one field of a good exchange at a time."""
