"""Mistakes that stay fixed: the ledger of errata, and baselines."""
