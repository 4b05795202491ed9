"""The trial of symlt's verdicts on random claims, many of them near misses of true ones.

python tests/soundness/trials.py claims COUNT [FIRST_SEED]         against the referee
python tests/soundness/trials.py coq COUNT [FIRST_SEED]            against Coq
python tests/soundness/trials.py certificates COUNT [FIRST_SEED]   corrupted, against the kernel
python tests/soundness/trials.py printing COUNT [FIRST_SEED]       printed, and read again
"""

import json
import random
import sys
from collections import Counter
from fractions import Fraction
from itertools import count, islice

import referee
from generator import case, point, topic_of
from reals import UnsureError

from symlt.engine import decide
from symlt.errors import SymltError
from symlt.kernel import certificate
from symlt.kernel.theorem import KernelError
from symlt.reading import read, read_claim
from symlt.search.prover import Effort
from symlt.terms.build import OMEGA
from symlt.terms.declarations import Scope
from symlt.terms.from_sympy import from_sympy
from symlt.terms.latex import latex
from symlt.terms.parser import parse
from symlt.terms.text import text
from symlt.terms.to_sympy import to_sympy

EFFORT = Effort(2, 1500)
POINTS, DRAWS = 8, 60  # admissible points that a proved claim is tried at, and draws to find them in


def decided(seed):
    goal, assume, declare = case(seed)
    try:
        return decide(read_claim(goal, assume, (), declare), effort=EFFORT, fallback=False, timeout=2)
    except SymltError:  # the assumptions clash, a slip made nonsense, or a limit is met
        return None


def judged(stated, found, seed):
    """The referee's word on a proof or a refutation: "agreed", "wrong", or "unjudged" if it cannot tell."""
    if found.verdict == "proved":
        rng = random.Random(seed)
        standings = (referee.standing(stated, point(stated, rng)) for _ in range(DRAWS))
        seen = set(islice((standing for standing in standings if standing != "inadmissible"), POINTS))
        return "wrong" if "fails" in seen else "agreed" if seen & {"holds", "close"} else "unjudged"
    try:
        at = {referee.SPACE if v is OMEGA else v.name: referee.evaluate(text(t)) for v, t in found.witness.items()}
    except UnsureError:
        return "unjudged"
    anywhere = dict.fromkeys(referee.WHOLE, Fraction(1, len(referee.WHOLE)))  # for a claim about every outcome
    standing = referee.standing(stated, {referee.SPACE: anywhere} | at)
    return "agreed" if standing == "fails" else "unjudged" if standing in ("close", "unsure") else "wrong"


def outcome(seed):
    result = decided(seed)
    if result is None or result.evidence is None:
        return "refused" if result is None else "unknown"
    return f"{result.verdict} {judged(case(seed), result.evidence, seed)}"


def evidence(first):
    return ((seed, result.evidence) for seed in count(first) if (result := decided(seed)) and result.evidence)


def corrupted(saved, rng):
    """A certificate with one to three entries changed, dropped or repeated."""
    data = json.loads(saved)
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        holder, key = data, rng.choice([key for key in (*data, "terms", "terms", "steps", "steps") if key in data])
        while isinstance(holder[key], list) and holder[key] and rng.random() < 0.93:
            holder, key = holder[key], rng.randrange(len(holder[key]))
        old = holder[key]
        if isinstance(holder, list) and rng.random() < 0.15:
            holder[key : key + 1] = rng.choice([[], [old, old]])
        elif type(old) is int:
            holder[key] = rng.choice([old + 1, old - 1, rng.randrange(abs(old) + 2), -1])
        else:
            words = ["le", "lt", "eq", "add", "sub", "mul", "div", "x", "y", "0", "1", "-1", "1/2", "proved", "refuted"]
            holder[key] = rng.choice([*words, True, False, None, []])
    return json.dumps(data)


def corruption(saved, seed, origin):
    """What the kernel makes of a corrupted certificate. If it accepts, the referee must agree."""
    try:
        found = certificate.loads(corrupted(saved, random.Random(seed)))
    except (KernelError, SymltError):
        return "refused"
    stated, claim = case(origin), certificate.loads(saved).claim
    if found.claim != claim:
        if not set(found.claim.variables) <= set(claim.variables) or any(v.sort != "real" for v in claim.variables):
            return "accepted unjudged"  # its text could be misread
        stated = stated._replace(goal=text(found.claim.goal), assume=tuple(map(text, found.claim.assumptions)))
    return f"accepted {judged(stated, found, seed)}"


def reprinted(seed, name, there_and_back):
    """As text, a claim must come back as the same terms; else as a goal in which the referee sees no difference."""
    stated = case(seed)
    try:
        scope = Scope((), stated.declare)
        meanings, goal = scope.meanings, parse(stated.goal, scope.meanings)
        others = [*scope.assumptions, *(parse(p, meanings) for p in stated.assume)] if name == "text" else []
    except SymltError:
        return "refused"
    try:
        again = there_and_back(goal, meanings)
        if any(there_and_back(p, meanings) is not p for p in others):
            return f"{name} wrong"
    except SymltError:
        return f"{name} {'wrong' if name == 'text' else 'not read'}"
    if again is goal or name == "text":
        return f"{name} {'same' if again is goal else 'wrong'}"
    rng, both = random.Random(seed), (stated, stated._replace(goal=text(again)))
    standings = [{referee.standing(each, at) for each in both} for at in (point(stated, rng) for _ in range(3))]
    return f"{name} {'wrong' if {'holds', 'fails'} in standings else 'alike'}"


def claims(number, first=0):
    return ((f"{topic_of(seed)} {outcome(seed)}", (seed, case(seed))) for seed in range(first, first + number))


def printing(number, first=0):
    trips = {
        "text": lambda goal, meanings: parse(text(goal, meanings), meanings),
        "LaTeX": lambda goal, meanings: read(f"${latex(goal)}$", meanings)[0],
        "SymPy": lambda goal, _: from_sympy(to_sympy(goal))[0],
    }
    seeds = range(first, first + number)
    return ((reprinted(seed, *trip), (seed, case(seed))) for seed in seeds for trip in trips.items())


def coq(number, first=0):
    from symlt.coq import recheck

    found = dict(islice(evidence(first), number))
    answers = zip(found, recheck(list(found.values())), strict=True)
    return (("accepted" if a.accepted else "wrong", (seed, case(seed), a.message)) for seed, a in answers)


def certificates(number, first=0):
    saved = ((origin, certificate.dumps(found)) for origin, found in evidence(first))
    tries = ((text, seed, origin) for origin, text in saved for seed in range(50 * origin, 50 * origin + 50))
    return ((corruption(*each), each[1:]) for each in islice(tries, number))


if __name__ == "__main__":
    totals = Counter()
    for result, about in globals()[sys.argv[1]](*map(int, sys.argv[2:])):
        totals[result] += 1
        if "wrong" in result:
            print(result, about, flush=True)
    print(*(f"{total:7} {result}" for result, total in sorted(totals.items())), sep="\n")
    sys.exit(any("wrong" in result for result in totals))
