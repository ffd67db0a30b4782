"""Who the clients are, and which cases each needs."""
