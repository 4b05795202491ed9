"""Mathematics as people paste it: x², ⩽, full-width and styled letters, in the claim language's own characters."""

import re
import unicodedata
from collections.abc import Sequence

from symlt.errors import SymltError

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
_LOOK_ALIKES = str.maketrans("\u00b5\u2126\u212aϵ", "μΩKε")  # first: the signs for micro, ohm and kelvin
_PIECE = re.compile(f"[{_RAISED}]+(?:\\s*(?:\\*\\*|\\^|!(?!=)))?|[₀-₉]+|.", re.DOTALL)
_SIGNS = {"⩽": "≤", "≦": "≤", "⩾": "≥", "≧": "≥", "⋅": "*", "∗": "*", "÷": "/", "–": "-", "′": "'", "″": "''"}
_SIGNS |= {"∧": "&", "∨": "|", "¬": "~", "→": "->", "⇒": "->", "⟹": "->", "↔": "<->", "⇔": "<->", "−": "-"}
_SIGNS |= {"ᵀ": ".T", "∥": "‖"}


def plainly(source: str) -> tuple[str, Sequence[int]]:
    """The text with full-width, styled and raised characters spelt plainly, and the column that each came from."""
    pieces = [(_respelt(match[0]), match.start() + 1) for match in _PIECE.finditer(source)]
    return "".join(piece for piece, _ in pieces), [column for piece, column in pieces for _ in piece]


def _respelt(piece: str) -> str:
    plain = unicodedata.normalize("NFKC", piece)
    if piece[0] in _RAISED:
        if piece[-1] not in _RAISED:
            raise SymltError(f"'{piece}' is ambiguous: put the power in brackets")
        exponent = re.sub(r"(?<=[\w)])(?=[a-z(])", "*", plain.replace("−", "-"))
        return f"**({exponent})"
    style = unicodedata.decomposition(piece[0]).partition(" ")[0]
    if style == "<fraction>" or (style == "<super>" and piece not in _SIGNS):
        raise SymltError(f"'{piece}' is not understood: write it with ^ or /")
    if style == "<sub>":
        return f"_{plain}" if plain.isalnum() else "?"
    if style in ("<font>", "<wide>"):
        return usual_name(plain)
    return "" if piece in "\ufeff\u200b" else _SIGNS.get(piece, usual_name(piece))


def usual_name(name: str) -> str:
    """With one letter for those that look alike."""
    return name.translate(_LOOK_ALIKES)
