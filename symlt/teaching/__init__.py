"""Explanations, figures and quizzes, all read off checked proofs. `symlt.reports` gives them their looks."""
