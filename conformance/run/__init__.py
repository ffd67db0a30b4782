"""A live run: find the target, play the cases as pytest items, and report."""
