"""Helpers that know nothing of APIs, cases or servers."""
