"""Random claims over the whole language, most of them laws of laws.txt or near misses of those; and random points."""

import random
import re
from fractions import Fraction
from functools import partial
from pathlib import Path

import arrays
from referee import RANDOM, SAMPLES, SPACE, VALUES, Case, declarations

_SECTIONS = re.split(r"^\[(\w+)\]$", Path(__file__).with_name("laws.txt").read_text(), flags=re.M)[1:]
LAWS = {topic: text.strip().splitlines() for topic, text in zip(_SECTIONS[::2], _SECTIONS[1::2], strict=True)}
NUMBERS = ["0", "1", "1", "2", "2", "3", "(1/2)", "(-1)", "(-2)", "0.1", "(2/3)"]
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
SLIPS = [
    (r"<=|>=|==|!=|<|>", RELATIONS),
    (r" [-+] ", [" + ", " - "]),
    (r"(?<![.\w@])[0-4]\b(?!\.)", ["0", "1", "2", "1.000001"]),
    (r"\.T|Abs(?=\()", [""]),
    (r"\b(And|Or)\b", ["And", "Or"]),
    (r"\b(ForAll|Exists)\b", ["ForAll", "Exists"]),
    (r"\b(Maximum|Minimum)\b", ["Maximum", "Minimum"]),
    (r"\bPositive\w+|Symmetric|Orthogonal|Invertible", ["Symmetric", "PositiveSemidefinite", "Invertible"]),
    (r"\b(IID|SameLaw|Independent)\b", ["SameLaw", "Independent"]),
    (r"(?<=@[tnfsXAvM])2", [""]),
]
MATRICES = ["", "", "", "", "symmetric ", "orthogonal ", "invertible ", "positive definite ", "positive semidefinite "]
# The kinds that each name may have, in the order of declaration. In a claim about arrays, A and B are matrices.
KINDS = {
    "nm": ["integer"],
    "ab": ["sequence"],
    "f": ["function"] * 4 + ["convex function", "concave function", "increasing function", "lipschitz function(2)"],
    "XYZ": ["bounded"] * 8 + ["random", "square integrable", "bernoulli(p)", "rademacher"],
    "AB": ["event"],
    "S": ["random sequence"] * 3 + ["iid(n)", "independent(n)"],
    "uvw": ["vector(n)"] * 7 + ["unit vector(n)"],
    "C": ["matrix(n, m)"],
}


def integer(rng):
    return rng.choice(["n", "n", "n", "n", "m", "m", "(n + 1)", "(n - 1)", "(2*n)", "0", "2", "3", "(-n)"])


def term(rng, depth, names=("x", "x", "y", "n")):
    if depth <= 0:
        return rng.choice(names) if rng.random() < 0.7 else rng.choice([*NUMBERS, "pi", "E"])

    def part(names=names):
        return term(rng, depth - rng.choice((1, 1, 2)), names)

    def ranged():
        return f"{rng.choice(['Sum', 'Product'])}({part((*names, 'l', 'l'))}, (l, {rng.choice('01')}, {integer(rng)}))"

    shapes = {
        lambda: f"({part()} {rng.choice('+-*/')} {part()})": 12,
        lambda: f"{rng.choice(SMOOTH + ROUGH * 2)}({part()})": 8,
        lambda: f"({part()}**{rng.choice([*NUMBERS, 'n', 'y'])})": 4,
        lambda: f"{rng.choice(['Min', 'Max'])}({part()}, {part()})": 2,
        lambda: f"Piecewise(({part()}, {rng.choice(CONDITIONS)}), ({part()}, True))": 1,
        ranged: 0.5,
        lambda: rng.choice([f"factorial({integer(rng)})", f"binomial({integer(rng)}, {integer(rng)})"]): 0.5,
    }
    return rng.choices(list(shapes), list(shapes.values()))[0]()


def function(rng):
    """A formula in `~`."""
    while "~" not in (found := term(rng, rng.choice((1, 1, 1, 2)), ("~", "~", "~", "~", "~", "y"))):
        pass
    return found


def sequence(rng):
    plain = rng.choice(["a[~]", "b[~]"])
    return rng.choice([plain, plain, plain, function(rng), function(rng).replace("~", plain), f"({plain}*~)"])


def variable(rng):
    x, y = rng.sample("XYZ", 2)
    return rng.choice([x, x, x, x, f"({x} {rng.choice('+-*')} {y})", function(rng).replace("~", x), "Indicator(A)"])


def event(rng):
    compared = f"({rng.choice('XY')} {rng.choice(RELATIONS)} {rng.choice(['0', '1', 'x', 'Z'])})"
    return rng.choice(["A", "B", "A", "B", "Not(A)", "And(A, B)", compared, compared])


def matrix(rng):
    a, b = rng.choice("AB"), rng.choice("AB")
    made = [f"{a}.T", f"({a}*{b})", f"({a} + {b})", f"Inverse({a})", f"(x*{a})", f"({a}.T*{b})", "Outer(u, v)"]
    return a if rng.random() < 0.6 else rng.choice([*made, "Identity(n)", "Diag(u)", "(C*C.T)"])


def vector(rng):
    u, v = rng.sample("uvw", 2)
    return rng.choice([u, u, u, u, f"({u} - {v})", f"(x*{u})", f"({matrix(rng)}*{u})", "Ones(n)"])


FILLERS = {"n": integer, "f": function, "s": sequence, "X": variable, "A": event, "v": vector, "M": matrix}
FILLERS |= {"t": lambda rng: term(rng, rng.choice((0, 0, 0, 1, 1, 2))), "c": lambda rng: rng.choice(CONDITIONS)}


def filled(rng, law):
    chosen = {}

    def fill(found):
        if found[1] not in chosen:
            chosen[found[1]] = FILLERS[found[1][0]](rng)
        return chosen[found[1]].replace("~", f"({found[2]})")

    return re.sub(r"@([fs]2?)\{(.*?)\}", fill, re.sub(r"@([tncXAvM]2?)()", fill, law))


def slip(rng, law):
    """A change at one place."""
    options = [(list(re.finditer(pattern, law)), words) for pattern, words in SLIPS]
    places, words = rng.choice([option for option in options if option[0]] or [([re.match("", law)], [""])])
    at = rng.choice(places)
    return law[: at.start()] + rng.choice(words) + law[at.end() :]


def case(seed):
    """The topics take turns."""
    rng, topic = random.Random(seed), topic_of(seed)
    goal, *conditions = rng.choice(LAWS[topic]).split("; ")
    law = "; ".join([goal, *(p for p in conditions if rng.random() < 0.85)])
    law = filled(rng, slip(rng, law) if rng.random() < 0.4 else law)
    law = "; ".join([law, *(p for p in rng.sample(CONDITIONS, rng.choice((0, 0, 1, 2))) if p[0] in law)])
    kinds = KINDS | ({"AB": [f"{kind}matrix(n)" for kind in MATRICES]} if topic == "arrays" else {})
    used = {*re.findall(r"\b\w\b", law), "n", "m"}
    declare = [f"{name}: {rng.choice(kinds[names])}" for names in kinds for name in names if name in used]
    if topic == "arrays" and rng.random() < 0.25:  # small sizes are written out
        law, *declare = (re.sub(r"\bn\b(?!:)", "2", text) for text in (law, *declare))
    goal, *assume = law.split("; ")
    if "S" in used:
        assume += ["ForAll(Bounded(S[i]), (i, 1, n + 1))", "Bounded(S[1])"]
    if topic == "scalar" and rng.random() < 0.1:
        other = rng.choice(CONDITIONS)
        goal = rng.choice([f"And({goal}, {other})", f"Or({other}, {goal})", f"Implies({other}, {goal})"])
    return Case(goal, tuple(assume), tuple(declare))


def topic_of(seed):
    return list(LAWS)[seed % len(LAWS)]


def _table(rng, values):
    cells = [rng.choice(values) for _ in range(17)]
    return lambda k: cells[int(k) % 17]


def _function(rng):
    a, b, c, d = (rng.choice([0, 0, 1, 1, -1, Fraction(1, 2)]) for _ in range(4))
    return lambda x: a * x * x + b * abs(x - 1) + c * x + d


def _matrix(rng, size):
    """General, symmetric, semidefinite or orthogonal."""
    a = arrays.rows(arrays.tabulated(lambda *_: rng.choice(VALUES[:5]), size, size))
    order, turned = rng.sample(range(size), size), arrays.rows(arrays.transpose(a))
    signed = [[Fraction(rng.choice((1, -1)) * (j == k)) for j in range(size)] for k in order]
    square, both = arrays.multiply(a, turned), arrays.entrywise(Fraction.__add__, a, turned)
    chosen = arrays.rows(rng.choice([a, a, both, square, square, signed]))
    return lambda i: lambda j: chosen[int(i - 1) % size][int(j - 1) % size]


def _of_coin(values, coin, outcome):
    return values[int(outcome) >> int(coin) % 3 & 1]


def _variable(rng, kind):
    """A function of one of three coins, or of all."""
    values = {"bernoulli": VALUES[:2], "rademacher": VALUES[2:0:-1], "event": [False, True]}.get(kind)
    values = values or rng.choice([VALUES[:2], VALUES[2:0:-1], rng.choices(VALUES, k=2), rng.choices(VALUES, k=2)])
    if kind in SAMPLES:
        step = rng.choice((0, 1, 1, 1))
        return lambda i: partial(_of_coin, values, step * i)
    if rng.random() < 0.3:
        return _table(rng, values if kind == "event" else [*values, *rng.choices(VALUES, k=2)])
    return partial(_of_coin, values, rng.randrange(3))


def point(claim, rng):
    p = rng.choice([Fraction(1, 2), Fraction(1, 2), Fraction(1, 10), Fraction(2, 3)])
    at = {"x": rng.choice(VALUES), "y": rng.choice(VALUES), "p": p}
    at[SPACE] = {Fraction(w): p ** w.bit_count() * (1 - p) ** (3 - w.bit_count()) for w in range(8)}
    sized = any("vector" in line or "matrix" in line for line in claim.declare)
    at |= {name: Fraction(rng.randint(1, 3) if sized else rng.randint(-2, 4)) for name in "nm"}
    for name, kind, sizes in declarations(claim):
        if kind in RANDOM + SAMPLES:
            at[name] = _variable(rng, kind)
        elif kind.endswith("matrix"):
            at[name] = _matrix(rng, max(int(at.get(size) or size) for size in sizes))
        elif kind.endswith("function"):
            at[name] = _function(rng)
        elif kind.endswith(("sequence", "vector")):
            at[name] = _table(rng, rng.choice([VALUES, VALUES[:3], [x for x in VALUES if x > 0], VALUES[:2]]))
    return at
