"""From files to a stream of prose, formulas and structure, with true positions."""
