"""Goals as polynomials in atoms, proved from polynomial hypotheses."""
