"""Expectations and probabilities."""
