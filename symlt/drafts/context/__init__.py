"""What the prose says about the formulas: roles, ranges, definitions and their scopes."""
