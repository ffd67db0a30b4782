"""From exchanges to findings and an outcome. Pure, so a saved run and a live one get the same verdicts."""
