"""The library of lemmas, a topic a file. It is installed as `symlt.proofs`; `symlt.lemma(name)` finds a lemma in it."""
