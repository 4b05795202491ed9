"""Derivatives, limits, integrals and the special functions that they define."""
