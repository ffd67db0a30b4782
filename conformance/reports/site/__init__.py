"""Results as a static site, with its badges."""
