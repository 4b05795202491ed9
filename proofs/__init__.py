"""The library of lemmas, a topic a file."""
