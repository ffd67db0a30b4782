"""Finds requests and answers in text from a terminal, a log or a bug report. Nothing in it is run."""
