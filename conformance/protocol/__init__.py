"""What every API implements, and the values that all of them share."""
