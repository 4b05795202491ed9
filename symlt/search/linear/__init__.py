"""Vectors and matrices of symbolic size, and functions of which only properties are known."""
