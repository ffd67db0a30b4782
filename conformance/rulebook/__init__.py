"""What a rule is, what it can be about, and the register of all rules."""
