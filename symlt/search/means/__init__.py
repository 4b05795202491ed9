"""Inequalities between means, norms and entropies of a few numbers, whose exponents and weights may be variables."""
