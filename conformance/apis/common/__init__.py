"""What every API implements, the values that all of them share, and what a rule is."""
