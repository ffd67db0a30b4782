"""Results: the file, the baseline, the diff and the scorecard."""
