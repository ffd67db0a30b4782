"""Send a request and record what came back."""
