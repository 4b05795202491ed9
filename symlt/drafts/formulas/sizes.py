"""The sizes of arrays. Those that the text leaves unsaid are all one size, and if any then do not fit, so are all.

That makes a matrix square, which the text may not mean. In the reading `APART`, unsaid sizes are equal only where the
operations on the arrays need them to be.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from symlt.drafts.formulas.nodes import Node, Row, Unread, letter, show
from symlt.errors import SymltError
from symlt.terms import build, linear
from symlt.terms.term import Term, substitute, var

if TYPE_CHECKING:
    from symlt.drafts.formulas.reader import Reader

APART = "sizes apart"
_UNSAID = "size of "


def _joined(reader: Reader, size: Term) -> Term:
    """The size that stands for all that must equal this one: a stated one, if there is any."""
    pairs, names = [{*pair.split("=")} for pair in reader.traits.names("same size")], {size.name}
    while more := {name for pair in pairs if pair & names for name in pair} - names:
        names |= more
    return var(min(names, key=lambda name: (name.startswith(_UNSAID), name)), integer=True)


def sizes(reader: Reader, rows: tuple[Row, ...], key: str = "") -> list[Term]:
    """The numbers of rows and columns. `key` is that of the symbol that has them, if any."""
    found = [reader.whole(row) if row else linear.DIMENSION for row in rows]
    reader.learn("size", *(show(row) for row in rows if row))
    reader.learn("has two sizes", *[key] * (len(rows) == 2 and bool(key)))
    if reader.has(APART, ""):
        axes = [0 if reader.has("square", key) else axis for axis in range(len(rows))]
        found = [
            size if row else _joined(reader, var(f"{_UNSAID}{key} {axis}", integer=True))
            for size, row, axis in zip(found, rows, axes, strict=True)
        ]
    reader.implied.update(dict.fromkeys(size >= 1 for size in found if size.free))
    if reader.has("one size", ""):
        named = sorted(reader.traits.names("size"))
        is_named = len(named) == 1 and named[0].isalpha() and named[0] not in reader.bound
        found = [reader.whole(letter(named[0])) if is_named else linear.DIMENSION] * len(rows)
        reader.implied[found[0] >= 1] = None
    return [*map(reader.instance, found), build.ONE][:2]


def fitted(reader: Reader, at: Node | Row, operation: Callable[..., Term], *operands: Term) -> Term:
    try:
        return operation(*operands)
    except SymltError as error:
        if isinstance(error, linear.SizeError) and all(size.op == "var" for size in error.sizes):
            unsaid, other = sorted(error.sizes, key=lambda size: not size.name.startswith(_UNSAID))
            if unsaid.name.startswith(_UNSAID):
                reader.learn("same size", f"{unsaid.name}={other.name}")
                if any(unsaid in t.free for t in operands):  # so that one pass finds many
                    return fitted(reader, at, operation, *(substitute(t, {unsaid: other}) for t in operands))
                raise Unread(str(error), at) from None
        if all(map(linear.is_array, operands)) and not reader.scope.strict:
            reader.learn("one size", "")
        raise Unread(str(error), at) from None
