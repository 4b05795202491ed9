"""Coq checks the kernel's proofs again."""
