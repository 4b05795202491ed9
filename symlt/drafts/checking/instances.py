"""Steps that are refuted by one instance: a determinant at one size, and a sequence with a rule at one index.

Neither can be evaluated for a letter. So the step is read for two small values, odd and even, and must fail at both.
"""

from symlt.drafts.checking.caution import Case
from symlt.drafts.checking.context import Context
from symlt.drafts.checking.oracle import Oracle
from symlt.drafts.checking.reading import Reading, unknowns
from symlt.drafts.formulas.nodes import Unread, walk
from symlt.drafts.formulas.reader import INSTANCE
from symlt.terms.linear import DIMENSION


def failing_instance(context: Context, oracle: Oracle) -> Reading | None:
    """The letters that get the value must be ones of which words say nothing."""
    link = context.link
    has_rule = any(d.clock is not None and d.name in link.chain.symbols for d in context.scope.definitions.values())
    if link.role != "claim" or not (has_rule or any(node.text in ("det", "||") for node in walk(link.chain.row))):
        return None
    try:
        small = context.read({INSTANCE: 2})
        letters = unknowns(*small.reader.pinned)
        if not letters or DIMENSION in letters or small.inexact or small.reader.ruled:
            return None
        if any(v.name in Case(context, small, oracle).tainted for v in letters):
            return None
        return small if oracle.fails_somewhere(context.read({INSTANCE: 3}).claim()) else None
    except Unread:
        return None
