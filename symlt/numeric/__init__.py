"""Untrusted numerics: evaluation, admissible points, the counterexample hunt and the fallbacks."""
