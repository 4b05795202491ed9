"""Lemmas: a statement, and the steps that lead to it."""
