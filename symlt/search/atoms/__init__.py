"""The rules that put one atom in normal form, by its operator."""
