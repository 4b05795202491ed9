"""Random claims, many of them near misses of true ones, and the trial of symlt's verdicts on them.

python tests/soundness/trials.py claims COUNT [FIRST_SEED]         against the referee
python tests/soundness/trials.py coq COUNT [FIRST_SEED]            against Coq
python tests/soundness/trials.py certificates COUNT [FIRST_SEED]   corrupted, against the kernel
"""

import json
import random
import re
import sys
from collections import Counter
from fractions import Fraction
from itertools import count, islice

import referee

from symlt.engine import decide
from symlt.errors import SymltError
from symlt.kernel import certificate
from symlt.kernel.theorem import KernelError
from symlt.reading import read_claim
from symlt.search.prover import Effort
from symlt.terms.text import text

EFFORT = Effort(2, 1500)
NUMBERS = ["0", "1", "1", "2", "2", "3", "(1/2)", "(-1)", "(-2)", "0.1", "(2/3)", "10"]
SMOOTH = ["exp", "sin", "cos", "atan", "tanh", "cosh"]
ROUGH = ["log", "sqrt", "Abs", "floor", "ceiling", "tan", "sinh", "erf"]
RELATIONS = ["<=", "<", "==", ">=", ">", "!="]
CONDITIONS = [
    "x > 0",
    "x >= 0",
    "y > 0",
    "y >= 1",
    "x < 1",
    "x <= y",
    "x != 0",
    "n >= 0",
    "n >= 1",
    "y < 0",
    "x == 2*y",
]
# Each is true wherever it is defined, or on a range; A and B stand for any terms, N for an integer.
LAWS = """
exp(A) >= 1 + A; log(A) <= A - 1; A**2 + B**2 >= 2*A*B; sqrt(A**2) == Abs(A); sqrt(A)**2 == A; A/A == 1
log(A*B) == log(A) + log(B); exp(log(A)) == A; log(A**2) == 2*log(A); sqrt(A*B) == sqrt(A)*sqrt(B); A**0 == 1
(A**2)**(1/2) == A; A**N*A == A**(N + 1); (A*B)**N == A**N*B**N; (A**B)**2 == A**(2*B); 0*log(A) == 0; 0**N == 0
Abs(A + B) <= Abs(A) + Abs(B); Min(A, B) + Max(A, B) == A + B; floor(A) <= A; floor(A + N) == floor(A) + N
ceiling(A) < A + 1; sin(A)**2 + cos(A)**2 == 1; tan(A)*cos(A) == sin(A); 1/(1/A) == A; A/B + B/A >= 2
(1 + A)**N >= 1 + N*A; N**2 >= N; 2**N > N; Sum(k, (k, 1, N)) == N*(N + 1)/2; Sum(A, (k, 1, N)) == N*A
Sum(1/k - 1/(k + 1), (k, 1, N)) <= 1; Product(A, (k, 1, N)) == A**N; Sum(A**k, (k, 0, N))*(1 - A) == 1 - A**(N + 1)
Sum(binomial(N, k), (k, 0, N)) == 2**N; factorial(N + 1) == (N + 1)*factorial(N); binomial(N, 1) == N
Piecewise((A, A >= 0), (-A, True)) == Abs(A); Piecewise((1/A, A != 0), (0, True))*A <= 1; Abs(sin(A)) <= Abs(A)
Derivative(x*exp(x), x) == (1 + x)*exp(x); Integral(2*t, (t, A, B)) == B**2 - A**2; Integral(exp(t), (t, 0, A)) >= 0
A*(1 - A) <= 1/4; cosh(A) >= 1; (A + B)/2 >= sqrt(A*B); A**(1/3)*A**(2/3) == A; A**(-1) == 1/A; 1/A <= 1/Min(A, B)
"""
LAWS = [law.strip() for line in LAWS.split("\n") for law in line.split(";") if law.strip()]
VALUES = [Fraction(v) for v in ("0", "1", "-1", "2", "1/2", "-1/2", "3", "-2", "1/10", "7/3", "-5/4", "10", "99/100")]


def integer(rng):
    return rng.choice(["n", "n", "n", "(n + 1)", "(n - 1)", "(2*n)", "0", "2", "3", "(-n)"])


def smooth(rng, depth, name):
    if not depth:
        return rng.choice([name, name, name, "y", "2", "1"])
    a, b = smooth(rng, depth - 1, name), smooth(rng, depth - 1, name)
    return rng.choice([f"{rng.choice(SMOOTH)}({a})", f"({a} + {b})", f"({a}*{b})", f"({a}**2)"])


def term(rng, depth, names=("x", "x", "y", "n")):
    if depth <= 0:
        return rng.choice(names) if rng.random() < 0.7 else rng.choice([*NUMBERS, "pi", "E"])

    def part(names=names):
        return term(rng, depth - rng.choice((1, 1, 2)), names)

    shapes = {
        lambda: f"({part()} {rng.choice('+-*/')} {part()})": 12,
        lambda: f"{rng.choice(SMOOTH + ROUGH * 2)}({part()})": 8,
        lambda: f"({part()}**{rng.choice([*NUMBERS[:-1], 'n', 'y'])})": 4,
        lambda: f"{rng.choice(['Min', 'Max'])}({part()}, {part()})": 2,
        lambda: f"Piecewise(({part()}, {rng.choice(CONDITIONS)}), ({part()}, True))": 1,
        lambda: (
            f"{rng.choice(['Sum', 'Product'])}({part((*names, 'k', 'k'))}, (k, {rng.choice('01')}, {integer(rng)}))"
        ): 1,
        lambda: rng.choice([f"factorial({integer(rng)})", f"binomial({integer(rng)}, {integer(rng)})"]): 1,
        lambda: f"Derivative({smooth(rng, 2, 'x')}, x)": 0.5,
        lambda: f"Integral({smooth(rng, 1, 't')}, (t, {rng.choice('01')}, {rng.choice('x2')}))": 0.2,
        lambda: f"Limit({smooth(rng, 1, 't')}, t, {rng.choice('x0')})": 0.2,
    }
    return rng.choices(list(shapes), list(shapes.values()))[0]()


def slip(rng, law):
    pattern, options = rng.choice(
        [
            (r"<=|>=|==|<|>", RELATIONS),
            (r" [-+] ", [" + ", " - "]),
            (r"(?<![.\d])\b[1-4]\b(?!\.)", ["0", "2", "1.000001"]),
        ]
    )
    places = list(re.finditer(pattern, law))
    at = rng.choice(places) if places else None
    return law[: at.start()] + rng.choice(options) + law[at.end() :] if at else law


def relation(rng):
    if rng.random() < 0.25:
        return f"{term(rng, 2)} {rng.choice(RELATIONS)} {term(rng, 2)}"
    law = rng.choice(LAWS)
    law = slip(rng, law) if rng.random() < 0.35 else law
    parts = {"A": term(rng, rng.choice((0, 0, 1, 2))), "B": term(rng, rng.choice((0, 1))), "N": integer(rng)}
    return re.sub(r"\b[ABN]\b", lambda found: parts[found[0]], law)


def claim(seed):
    rng = random.Random(seed)
    goal = relation(rng)
    if rng.random() < 0.1:
        other = rng.choice(CONDITIONS)
        goal = rng.choice(
            [f"And({goal}, {other})", f"Or({other}, {goal})", f"Implies({other}, {goal})", f"Not({goal})"]
        )
    assumptions = rng.sample(CONDITIONS, rng.choice((0, 1, 2, 2, 3)))
    assumptions += [f"{term(rng, 1)} {rng.choice(RELATIONS)} {term(rng, 0)}"] * (rng.random() < 0.15)
    return goal, assumptions, ["n"]


def decided(seed):
    goal, assumptions, integers = claim(seed)
    try:
        return decide(read_claim(goal, assumptions, integers), effort=EFFORT, fallback=False, timeout=5)
    except SymltError:  # the assumptions clash, or a limit is met
        return None


def points(seed):
    rng = random.Random(seed)
    return [{"x": rng.choice(VALUES), "y": rng.choice(VALUES), "n": Fraction(rng.randint(-2, 4))} for _ in range(16)]


def outcome(seed):
    """The verdict, followed by "wrong" if the referee contradicts it and by "unjudged" if it cannot tell."""
    result = decided(seed)
    if result is None or result.evidence is None:
        return "refused" if result is None else "unknown"
    if result.verdict == "proved":
        return "proved wrong" if any(referee.fails_at(claim(seed), at) for at in points(seed)) else "proved"
    try:
        at = {v.name: referee.evaluate(text(value)) for v, value in result.evidence.witness.items()}
    except (referee.UnsureError, KeyError):  # too close to call, or a value that the referee cannot read
        return "refuted unjudged"
    return {True: "refuted", None: "refuted unjudged", False: "refuted wrong"}[referee.fails_at(claim(seed), at)]


def evidence(first):
    return (result.evidence for seed in count(first) if (result := decided(seed)) and result.evidence)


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


def corruption(saved, seed):
    """What the kernel makes of a corrupted certificate. If it accepts, the referee must agree."""
    try:
        found = certificate.loads(corrupted(saved, random.Random(seed)))
    except (KernelError, SymltError):
        return "refused"
    integers = [v.name for v in found.claim.variables if v.integer]
    stated = text(found.claim.goal), [text(p) for p in found.claim.assumptions], integers
    if len({v.name for v in found.claim.variables if v.name.isidentifier()}) < len(found.claim.variables):
        return "accepted unjudged"  # its text would be misread, so `symlt replay` quotes the name
    try:
        if found.verdict == "proved":
            names = [v.name for v in found.claim.variables]
            at = [{name: point.get(name, point["x"]) for name in names} for point in points(seed)]
            return "accepted wrong" if any(referee.fails_at(stated, point) for point in at) else "accepted true"
        at = {v.name: referee.evaluate(text(value)) for v, value in found.witness.items()}
        return {True: "accepted true", None: "accepted unjudged", False: "accepted wrong"}[referee.fails_at(stated, at)]
    except (SyntaxError, KeyError, UnboundLocalError, AttributeError, referee.UnsureError):  # beyond the referee
        return "accepted unjudged"


def claims(number, first=0):
    return ((outcome(seed), claim(seed)) for seed in range(first, first + number))


def coq(number, first=0):
    from symlt.coq import recheck

    found = list(islice(evidence(first), number))
    return (
        ("accepted" if a.accepted else "wrong", (e.claim, a.message))
        for e, a in zip(found, recheck(found), strict=True)
    )


def certificates(number, first=0):
    saved = map(certificate.dumps, evidence(first))
    tries = ((text, seed) for n, text in enumerate(saved) for seed in range(first + 50 * n, first + 50 * n + 50))
    return ((corruption(text, seed), seed) for text, seed in islice(tries, number))


if __name__ == "__main__":
    totals = Counter()
    for result, case in globals()[sys.argv[1]](*map(int, sys.argv[2:])):
        totals[result] += 1
        if "wrong" in result:
            print(result, case, flush=True)
    print(dict(totals))
    sys.exit(any("wrong" in result for result in totals))
