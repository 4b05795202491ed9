"""LaTeX formulas as terms: tokens → layout (`syntax`) → chains (`statements`) → meaning (`reader`)."""

from collections.abc import Mapping

from symlt.drafts.files.tokens import expanded
from symlt.drafts.formulas.nodes import Unread, has_sign, unwrap
from symlt.drafts.formulas.reader import Reader
from symlt.drafts.formulas.scope import Scope
from symlt.drafts.formulas.statements import RELATIONS
from symlt.drafts.formulas.syntax import parse
from symlt.errors import SymltError
from symlt.terms.build import OUTCOME
from symlt.terms.term import Term


def read_latex(source: str, scope: Mapping[str, Term] | None = None) -> Term:
    """One relation or expression, read strictly. `scope` gives the meanings of declared names, such as `epsilon`."""
    meanings = scope or {}
    traits = {("random", name) for name, meaning in meanings.items() if OUTCOME in meaning.free}
    traits |= {("integer", name) for name, meaning in meanings.items() if meaning.integer}
    reader = Reader(Scope(traits, meanings=meanings, strict=True))
    try:
        row = tuple(node for node in parse(expanded(source, {})) if node.sign not in ("&", "\\\\", "\\quad"))
        row = row[:-1] if row and row[-1].sign in (".", ",") else row
        is_relation = has_sign(unwrap(row, ("()", "{}")), RELATIONS | {"∧", "∨", "⇒", "⇔"})
        return reader.settled(lambda: reader.proposition(row) if is_relation else reader.number(row))
    except Unread as error:
        raise SymltError(f"{error} at column {(error.offset or 0) + 1}") from None
