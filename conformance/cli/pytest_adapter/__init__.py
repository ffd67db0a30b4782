"""The engine as a pytest session: items, xdist's workers, and syrupy's snapshots."""
