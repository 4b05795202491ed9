"""Formulas for a web page."""

from functools import cache
from html import escape

from math_core import LatexError, LatexToMathML


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML()


def mathml(latex: str, *, block: bool = False) -> str:
    """LaTeX that cannot be typeset is shown as it was typed."""
    try:
        return _converter().convert_with_local_state(latex, displaystyle=block)
    except LatexError:
        return f"<code>{escape(latex)}</code>"
