"""A ledger entry from a refuted step of a draft."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from symlt.drafts.run import check
from symlt.drafts.step import Step
from symlt.errata.audit import claims
from symlt.errata.ledger import Erratum
from symlt.errata.shapes import shapes
from symlt.errors import SymltError
from symlt.reading import read_claim
from symlt.terms.build import OMEGA, conjuncts
from symlt.terms.claim import Claim
from symlt.terms.declarations import Scope
from symlt.terms.random import random_heads
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, variables
from symlt.terms.text import text


def refuted_step(place: str) -> Step:
    """The step at FILE:LINE or FILE:LINE:COLUMN."""
    found = re.fullmatch(r"(.+?):([0-9]{1,9})(?::([0-9]{1,9}))?", place)
    if found is None:
        raise SymltError(f"write the place as FILE:LINE, not '{place}'")
    here = [step for step in check(found[1]) if step.line == int(found[2]) and Path(found[1]).samefile(step.file)]
    refuted = [s for s in here if s.verdict == "refuted" and found[3] in (None, str(s.column))]
    if not refuted:
        verdicts = ", ".join(step.verdict for step in here)
        raise SymltError(f"{place}: no step there is refuted" + (f" (that line has: {verdicts})" if here else ""))
    if len(refuted) > 1:
        raise SymltError(f"{place}: add the column, one of {', '.join(str(step.column) for step in refuted)}")
    return refuted[0]


def _declarations(*terms: Term) -> Iterator[str]:
    random = {head for t in terms for head in random_heads(t)}
    for v in variables(*terms):
        if v.sort != REAL and v is not OMEGA:
            kinds = ("random", "random sequence") if v in random else ("sequence", "double sequence")
            yield f"{v.name}: {'integer ' * v.integer}{kinds[v.sort != FUNCTION]}"


def _spelt(written: str | None, goal: Term, entry: Erratum) -> str:
    """The author's own notation, if it means the same away from the draft; else claim text."""
    with suppress(SymltError):
        if written and shapes(read_claim(written, (), entry.integers, entry.declare).goal) == shapes(goal):
            return written
    return text(goal, Scope(entry.integers, entry.declare).meanings)


def entry_for(step: Step, ledger: Path, taken: list[Erratum], name: str | None, corrected: str | None) -> Erratum:
    printed, fix = step.claim, step.fix_result
    place = f"{step.file}:{step.line}"
    if printed is None or not (corrected or fix):
        raise SymltError(f"{place}: no fix was found for this step; give one with --corrected")
    right = fix.claim if fix and not corrected else Claim(printed.goal)
    terms = (printed.goal, *printed.assumptions, right.goal, *right.assumptions)
    ids = {entry.id for entry in taken}
    stem = f"{Path(step.file).stem}-{step.line}"
    entry = Erratum(
        id=name or next(n for n in (stem, *(f"{stem}-{k}" for k in range(2, len(ids) + 3))) if n not in ids),
        printed="",
        corrected="",
        integers=tuple(v.name for v in variables(*terms) if v.integer and v.sort == REAL),
        declare=tuple(_declarations(*terms)),
        file=Path(os.path.relpath(step.file, ledger.parent)).as_posix(),
    )
    meanings = Scope(entry.integers, entry.declare).meanings
    entry = replace(
        entry,
        assume=tuple(text(p, meanings) for whole in printed.assumptions for p in conjuncts(whole)),
        printed=_spelt(step.step, printed.goal, entry),
        corrected=corrected or _spelt(step.fix, right.goal, entry),
    )
    for other in taken:
        if (other.printed, other.assume, other.file) == (entry.printed, entry.assume, entry.file):
            raise SymltError(f"{place}: the ledger already has this mistake, as '{other.id}'")
    with suppress(SymltError):
        if shapes(claims(replace(entry, corrected=entry.printed))[0].goal) == shapes(printed.goal):
            return entry
    raise SymltError(f"{place}: this step rests on notation that only its draft explains; write the entry by hand")
