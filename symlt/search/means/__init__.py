"""Convexity: means, norms and entropies of a few numbers, and functions that are only known to be convex."""
