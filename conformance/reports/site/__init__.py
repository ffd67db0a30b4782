"""Results as a static site, Markdown summaries and badges."""
