"""Vectors and matrices of symbolic size."""
