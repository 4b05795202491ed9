"""Where an inequality is an equality, and why each assumption is there. Floats guess; what is said is proved."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from random import Random

from symlt.engine import decide
from symlt.errors import SymltError
from symlt.kernel.meaning import holds
from symlt.kernel.theorem import Theorem
from symlt.kernel.verdict import Refutation
from symlt.numeric.floats import evaluator
from symlt.numeric.hunt import hunt_for
from symlt.numeric.solve import roots
from symlt.numeric.values import side_values, witness_text
from symlt.result import Result
from symlt.search.prover import Effort, find_proof
from symlt.search.refute import certify
from symlt.teaching.document import Line, Phrase, Piece, Written, say
from symlt.teaching.tidy import tidy
from symlt.terms.build import ONE, ZERO, conjunction, conjuncts, disjunction, eq, ne
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, length, make, substitute, variables

GLANCE = Effort(2, 3_000)
_STRICTNESS = Effort(5, 12_000)
_VALUES = (1, 2, 3, 5, 0.5, 0.25, 0.7, 0.1, -1, -0.4, -2, 4, 7, 0)
MAX_CASES, MAX_GUESSES, MAX_ASSUMPTIONS, _SIMPLE = 3, 80, 12, 60

Point = dict[Term, float]


def sample_points(names: Sequence[Term], assumptions: Iterable[Term], tries: int = 200) -> Iterator[Point]:
    """Plain points at which the assumptions seem to hold."""
    random, admissible = Random(0), evaluator(conjunction(assumptions))
    whole = [value for value in _VALUES if value == int(value)]
    for _ in range(tries):
        point = {v: float(random.choice(whole if v.integer else _VALUES)) for v in names}
        if admissible(point) is True:
            yield point


def _guesses(claim: Claim, vanishing: Sequence[Term]) -> Iterator[dict[Term, Term]]:
    limited = variables(*claim.assumptions)
    names = sorted(variables(claim.goal), key=lambda v: v in limited)
    bounds = [p for a in claim.assumptions for p in conjuncts(a) if p.op == "le"]
    pairs = [(t, ZERO) for t in vanishing] + [p.args for p in bounds]
    for left, right in pairs:
        for x in sorted(variables(left, right), key=lambda v: (v not in (left, *left.args[:1]), v in limited)):
            if x in names and (left.free | right.free) <= {*names}:
                yield from ({x: tidy(root[0])} for root in roots(left, right, x))
    yield from ({x: value} for value in (ZERO, ONE) for x in names)
    yield from ({x: y} for x, y in combinations(names, 2))
    if len(names) > 2:
        yield dict.fromkeys(names[:-1], names[-1])
    yield from ({x: tidy(root[0])} for x in names for root in roots(*claim.goal.args, x))
    yield from ({x: a, y: b} for x, y in combinations(names, 2) for a in (ZERO, ONE) for b in (ZERO, ONE))


def _proved(claim: Claim, effort: Effort = GLANCE) -> bool:
    return find_proof(claim, effort=effort).proof is not None


def _where(values: Mapping[Term, Term]) -> Term:
    return conjunction(eq(x, value) for x, value in values.items())


def _tight_cases(claim: Claim, vanishing: Sequence[Term]) -> list[Term]:
    found: list[Term] = []
    for values in islice(_guesses(claim, vanishing), MAX_GUESSES):
        whole = [make("integer", value) for x, value in values.items() if x.integer]
        given = [*(substitute(p, values) for p in claim.assumptions), *whole]
        same = substitute(eq(*claim.goal.args), values)
        points = list(islice(sample_points(variables(same, *given, *values.values()), given, 60), 6))
        if not points or any(evaluator(same)(point) is not True for point in points):
            continue
        places = [point | {x: evaluator(value)(point) for x, value in values.items()} for point in points]
        new = any(evaluator(disjunction(found))(place) is not True for place in places)
        if new and all(map(math.isfinite, places[0].values())) and _proved(Claim(same, tuple(given))):
            found.append(_where(values))
            if len(found) == MAX_CASES:
                break
    return found


def _joined(word: str, pieces: Sequence[Piece]) -> Piece:
    return say(word, pieces[0], _joined(word, pieces[1:])) if len(pieces) > 1 else pieces[0]


def equality(claim: Claim, vanishing: Sequence[Term] = ()) -> Phrase | None:
    """For a proved `a <= b` or `a < b`. `vanishing` are terms at whose zeros the proof loses nothing."""
    goal = claim.goal
    if goal.op != "le":
        return say("strict") if goal.op == "lt" else None
    if any(v.sort != REAL for v in claim.variables) or length(goal) > _SIMPLE:
        return None
    cases = _tight_cases(claim, vanishing) if goal.free else []
    elsewhere = product(*([ne(*p.args) for p in conjuncts(case)] for case in cases))
    strict = [Claim(make("lt", *goal.args), (*claim.assumptions, *way)) for way in elsewhere]
    complete = not any(hunt_for(part).fails() for part in strict) and all(_proved(part, _STRICTNESS) for part in strict)
    if not cases:
        return say("strict" if complete else "no equality found")
    listed = _joined("or", [_joined("and", conjuncts(case)) for case in cases])
    return say("equal exactly" if complete else "equal when", listed)


def failure(refutation: Refutation, flipped: bool = False) -> Phrase:
    """Where a claim fails, and what its sides come to there. `flipped` is for one that was written with ≥ or >."""
    claim, witness = refutation.claim, refutation.witness
    numbers = [v for v in variables(*witness) if v.sort == REAL and length(witness[v]) <= _SIMPLE]
    point: list[Piece] = [eq(v, witness[v]) for v in numbers]
    if len(numbers) < len(witness):
        rest = witness_text(witness, claim).items()
        point += [f"{name} = {value}" for name, value in rest if name not in {v.name for v in numbers}]
    parts = conjuncts(claim.goal)
    failing, sides = next(((p, found) for p in parts if (found := side_values(p, witness))), (claim.goal, None))
    what = say("it fails")
    if sides:
        values = [side.replace("-", "−", side.startswith("-")) for side in sides]
        what = say("undefined") if "undefined" in sides else say("sides", *values[:: -1 if flipped else 1])
        if len(parts) > 1:
            what = say("part fails", Written(failing, flipped), what) if length(failing) <= _SIMPLE else say("it fails")
    return say("at", point, what) if point else say("simply", what)


def counterexample(claim: Claim) -> Refutation | None:
    candidates = islice(hunt_for(claim).quick(), 2)
    return next(filter(None, (certify(claim, found.witness) for found in candidates if found.exact)), None)


def _without(claim: Claim, rest: tuple[Term, ...], flipped: bool) -> Phrase:
    weaker = Claim(claim.goal, rest)
    plain = all(v.sort == REAL for v in weaker.variables)
    try:
        evidence = decide(weaker, effort=GLANCE, fallback=False).evidence if plain else counterexample(weaker)
    except SymltError:
        evidence = None
    if isinstance(evidence, Refutation):
        return say("needed", failure(evidence, flipped))
    return say("needless" if evidence else "used, no counterexample")


def assumptions(result: Result, theorem: Theorem, shown: Mapping[Term, Written], flipped: bool = False) -> list[Line]:
    """A line for each of the `shown` assumptions; the two halves of `0 <= p <= 1` each get their own."""
    claim, lines = result.claim, list[Line]()
    for p, written in shown.items():
        others = tuple(q for q in claim.assumptions if q is not p)
        if holds(p) not in theorem.hypotheses:
            lines.append(Line([written], [say("unused")]))
            continue
        parts = conjuncts(p) if len(conjuncts(p)) == 2 else [p]
        for part in parts:
            rest = (*others, *(q for q in parts if q is not part))
            hopeful = len(lines) < MAX_ASSUMPTIONS and not result.needs  # a counterexample must respect what is cited
            why = _without(claim, rest, flipped) if hopeful else say("used")
            lines.append(Line([written if part is p else part], [why]))
    return lines
