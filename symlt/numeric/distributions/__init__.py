"""Claims about random variables, tried on distributions with a few outcomes."""
