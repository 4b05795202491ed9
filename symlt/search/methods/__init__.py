"""The tables of the search's methods."""
