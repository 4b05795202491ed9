"""Sums, products, extremes and series; factorials and binomial coefficients; induction."""
