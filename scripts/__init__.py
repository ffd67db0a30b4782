"""Set-up for the project's own tests and nightly runs; not part of the package."""
