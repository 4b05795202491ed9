"""Inequalities over boxes and half-lines, by interval arithmetic, subdivision and Taylor forms."""
