"""A false step whose slip lies in a definition that it uses: one edit of that, and the step is proved as it stands."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from symlt.drafts.checking.context import Context
from symlt.drafts.checking.fixes import Mender, reparsed
from symlt.drafts.checking.missing import is_rearranged
from symlt.drafts.checking.quoting import written
from symlt.drafts.checking.reading import Reading
from symlt.drafts.checking.slips import Slips
from symlt.drafts.context.facts import Fact, definition, head
from symlt.drafts.formulas.nodes import walk
from symlt.errors import SymltError

MAX_EDITS = 120  # of one definition
_SMALL = ("sign", "constant", "factor", "exponent", "index", "order", "reciprocal")
_MIN_LENGTH = 6  # signs and symbols of a formula that an edit would not mend by chance


def _variants(mender: Mender, fact: Fact) -> Iterator[tuple[str, Reading]]:
    """Each edit of the definition, as text, with the step as it then reads. Those of its first term come last."""
    link, stated, source = mender.link, fact.origin.chain, fact.origin.formula.source.text
    edits = (edit for edit in Slips(stated, source).of_side(stated.sides[1]) if edit.kind in _SMALL)
    for edit in sorted(islice(edits, MAX_EDITS), key=lambda edit: edit.start == stated.sides[1][0].start):
        with suppress(SymltError):
            mended = reparsed(text := written(stated, source, edit), fact.origin.formula)
            if new := definition(*mended.sides):
                facts = tuple(replace(f, definition=new, chain=mended) if f is fact else f for f in link.facts)
                context = Context(replace(link, facts=facts), mender.context.verdicts)
                yield " ".join(text), context.read(mender.reading.reader.choices)


def culprit(mender: Mender) -> str:
    """A note that gives the corrected definition, if there is one."""
    link, oracle = mender.link, mender.oracle
    if head(link.chain.sides[0]):  # to give the defined quantity a value is to set a condition
        return ""
    near = [f for f in mender.reading.definitions if f.paragraph >= link.paragraph - 1 and f.chain and f.definition]
    written_out = [f for f in near if f.chain and len(f.origin.chain.signs) == 1 and f.chain.row == f.origin.chain.row]
    for fact in [f for f in written_out if len(walk(f.origin.chain.sides[1])) >= _MIN_LENGTH][-2:]:
        for text, reading in _variants(mender, fact):
            goal = reading.goal
            if (
                reading.inexact
                or not mender.may_hold_at_witnesses(goal)
                or (goal.op == "eq" and is_rearranged(*goal.args))
            ):
                continue
            if (proof := oracle.prove(reading.claim())) and oracle.admits(proof.used):
                return f"it is proved if the definition (line {fact.line}) is {text}"
    return ""
