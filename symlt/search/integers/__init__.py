"""Methods that use that a number is an integer: cuts, branching and residues."""
