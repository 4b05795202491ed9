"""Untrusted proof search. Whatever it finds is a theorem made by the kernel."""
