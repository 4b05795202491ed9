"""The only code that can say "proved" or "refuted".

`rules` makes theorems, from the base facts listed in `facts/`. `meaning` says which theorem a claim asks for,
`verdict` compares the two, and `certificate` writes a theorem's derivation as plain data and checks it again.
"""
