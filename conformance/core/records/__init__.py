"""The model of every file that users write or the suite saves, and nothing else."""
