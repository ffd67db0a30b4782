"""Builds, starts and stops what a runner describes."""
