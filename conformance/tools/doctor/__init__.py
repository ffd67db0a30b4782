"""From the request that a user's agent fails on to the part of it that is the cause."""
