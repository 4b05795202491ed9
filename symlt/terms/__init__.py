"""Immutable terms, the claim language, printers, and the bridge to and from SymPy."""
