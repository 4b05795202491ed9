"""symlt checks the mathematics of learning theory."""
