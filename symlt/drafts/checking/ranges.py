"""The customary ranges that a text may leave unsaid: ε, δ and p in (0, 1), counts from 1, other quantities positive."""

import re
from collections.abc import Callable, Container
from functools import partial

from symlt.drafts.checking.reading import BOUND, Reading, unknowns
from symlt.kernel.meaning import defined
from symlt.terms import build
from symlt.terms.build import OUTCOME, conjuncts
from symlt.terms.linear import DIMENSION
from symlt.terms.random import LAW_NAMES, random_heads
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, replace, subterms, variables

_EXISTENCE = ("near", "before", "tends", "summable", "has_derivative", "has_integral", "integrable")
_SMALL = re.compile(r"((hat|tilde|bar)_)?(epsilon|delta|p|q|pi|P)(?![a-z])")
_COUNT = re.compile(r"[nmNdkKTM](?![a-z])")
_POSITIVE = re.compile(
    r"((hat|tilde|bar)_)?(alpha|beta|gamma|[dD]elta|epsilon|eta|kappa|lambda|mu|nu|rho|sigma|tau|omega|ell|"
    r"pi|[dhkmnpqrstBCDGHKLMNPRT])(?![a-z])"
)
_COUNTS = re.compile(r"[nmNT](?![a-z])")  # with indices
_MAY_COUNT = re.compile(r"([tlsrqDBHLRSV]|ell|tau)(?![a-z])")
_COUNTING = re.compile(
    r"\b(rounds?|iterations?|steps?(?! size)|epochs?|episodes?|layers?|depth|degree|horizon|numbers? of|index)\b|"
    r"ラウンド|反復|回|層|個|轮|迭代|步(?!长)|层|个数",
    re.I,
)


def is_existence(p: Term) -> bool:
    """Whether it speaks of a derivative, limit, sum, integral or mean that exists."""
    return any(t.op in _EXISTENCE for t in subterms(p))


def is_analytic(p: Term) -> bool:
    return any(t.op in (*_EXISTENCE, "limit", "integral", "series") and t.op != "integrable" for t in subterms(p))


def is_small(variable: Term) -> bool:
    return bool(_SMALL.match(variable.name)) and not variable.integer


def is_count(variable: Term) -> bool:
    return variable.integer or (bool(_COUNT.match(variable.name)) and variable.sort == REAL)


def _not_negative(value: Term) -> list[Term]:
    return [value >= 0]


def _positive(variable: Term, value: Term) -> list[Term]:
    return [value >= 1 if is_count(variable) else value > 0]


def _usual(variable: Term, value: Term) -> list[Term]:
    return [*_positive(variable, value), *[value < 1] * (is_small(variable) and not is_count(variable))]


def atoms(variable: Term, *terms: Term) -> list[Term]:
    """The variable with all its arguments, wherever it occurs."""

    def head(t: Term) -> Term:
        return head(t.args[0]) if t.op == "app" else t

    return [t for t in subterms(*terms) if t.sort == REAL and t.op in ("var", "app") and head(t) is variable]


def usual(variable: Term, goal: Term) -> list[Term]:
    is_listed = variable.integer and any(t.loose for t in atoms(variable, goal))
    return _of_each(variable, goal, _not_negative if is_listed else partial(_usual, variable))


def _of_each(variable: Term, goal: Term, said: Callable[[Term], list[Term]]) -> list[Term]:
    """What is said of a value, for each value of the variable that the goal reads."""
    found = atoms(variable, goal)
    if not any(t.loose for t in found):
        return [p for t in found for p in said(t)]
    is_random = variable in random_heads(goal)
    value, indices = variable, list[Term]()
    while value.sort != REAL:
        if value.sort[0] != REAL:  # a function of a vector
            return []
        indices.append(OUTCOME if is_random and value.sort[1] == REAL else fresh("i", value))
        value = value(indices[-1])
    conditions = said(value)
    for index in reversed([index for index in indices if index is not OUTCOME]):
        conditions = [build.forall(index, p) for p in conditions]
    return conditions


def is_declared(reading: Reading, variable: Term) -> bool:
    """Whether the text gives the variable a range or a sort."""
    scope = reading.reader.scope
    names = {variable.name, variable.name + "_", *reading.reader.origins.get(variable, ())}
    sorted_ = any((trait, name) in scope.traits for trait in ("real", "random", "event") for name in names)
    ranged = any(fact and variable in p.free and p is not reading.premise for p, fact in reading.stated.items())
    sorted_ = sorted_ and not (variable.name.endswith("'") and variable.sort != REAL)  # a copy, such as x_i′
    is_notation = variable is DIMENSION or variable.name.startswith(BOUND)
    return sorted_ or ranged or (bool(names & scope.shapes.keys()) and variable.sort != REAL) or is_notation


def wholes(reading: Reading, words: str) -> list[Term]:
    """That the letters which customarily count are integers, unless they are said to be real: n ≥ 1 excludes 3/2."""
    reader, whole = reading.reader, build.conjunction([reading.goal, *filter(None, [reading.premise])])

    def counts(v: Term) -> bool:
        letters = reader.origins.get(v, frozenset())
        if v.integer or v in reader.arrays or any(("real", name) in reader.scope.traits for name in letters):
            return False
        if v.sort != REAL:
            return bool(_COUNTS.match(v.name)) and not any(reader.has("function", name) for name in letters)
        if not {v <= 1, v < 1}.isdisjoint(reading.stated):
            return False
        is_from_one = not {v >= 1, v > 1, v >= 2}.isdisjoint(reading.stated) or bool(_COUNTING.search(words))
        is_size = v.name.isupper() and v not in replace(whole, {build.absolute(v): build.ZERO}).free  # as |S| is
        return is_count(v) or is_size or v.name in ("i", "j") or (is_from_one and bool(_MAY_COUNT.match(v.name)))

    return [p for v in variables(whole) if counts(v) for p in _of_each(v, whole, lambda value: [build.integer(value)])]


def _has_range(reading: Reading, variable: Term) -> bool:
    return any(unknowns(p) == {variable} for p in reading.stated)


def _is_only_squared(reading: Reading, v: Term) -> bool:
    """Whether the hypotheses know a number only by its square, as the σ of a variance σ²."""
    stated = [p for p, fact in reading.stated.items() if fact and v in p.free and p is not reading.premise]
    is_signed = ("real", v.name) in reading.reader.scope.traits and not v.name.startswith("sigma")
    if v.sort != REAL or is_signed or not stated:
        return False
    is_a_deviation = v.name.startswith("sigma")
    return all(
        (is_a_deviation or len(unknowns(p)) > 1) and v not in replace(p, {v**2: build.ZERO}).free for p in stated
    )


def _has_lower_end(v: Term, stated: list[Term]) -> bool:
    """Whether the text gives the sign of a variable, or lets it be negative, as v > −a and |v| ≤ a do."""
    comparisons = [t.args for t in subterms(*stated) if t.op in ("le", "lt", "eq") and v in t.free]
    own = {*atoms(v, *stated)}
    return any(
        (high in own and (not low.free or low.op == "neg"))
        or (low in own and (high is build.ZERO or high.op == "neg" or (high.op == "num" and high.value < 0)))
        or (low.op == "abs" and low.args[0] in own)
        for low, high in comparisons
    )


def _is_only_compared(v: Term, stated: list[Term]) -> bool:
    """Whether all that is said of a number is that it is less than other letters, or adds up to 1 with them."""

    def compares(p: Term) -> bool:
        is_order = p.op in ("le", "lt") and all(side.free for side in p.args)
        return is_order or (p.op == "eq" and p.args[0].op == "add" and p.args[1] is build.ONE)

    own = [p for p in stated if v in p.free]
    return (
        v.sort == REAL
        and not v.integer
        and v in unknowns(v)
        and all(compares(p) and p.free == unknowns(p) for p in own)
    )


def _unsaid_ends(reading: Reading, goal: Term) -> list[Term]:
    """η ≤ 1/L leaves it unsaid that η is positive, and δ > 0 that a confidence is below 1."""
    reader, stated = reading.reader, [p for p, fact in reading.stated.items() if fact and p is not reading.premise]
    whole, found = build.conjunction([goal, *stated]), []
    below = [t.args[1] for t in subterms(goal) if t.op == "div" and goal.op in ("le", "lt")]
    divisors = {t.args[0] if t.op == "app" else t for t in below}
    letters = [
        v for v in variables(*stated) if _POSITIVE.match(v.name) or v in divisors or _is_only_compared(v, stated)
    ]
    for v in [v for v in letters if v not in reader.arrays]:
        names = reader.origins.get(v, frozenset())
        is_sorted = any(reader.has(trait, name) for trait in ("real", "function") for name in names)
        is_random = any(reader.has("random", name) for name in names)
        has_law = is_random and any(v in t.free and t.op in ("eq", *LAW_NAMES) for t in subterms(*stated))
        if not (is_sorted or has_law or _has_lower_end(v, stated)):
            said = _not_negative if is_random else partial(_positive, v)
            found += _of_each(v, goal if v in goal.free else whole, said)
    places = [t.args[0].args[1] for t in subterms(whole) if t.op == "log" and t.args[0].op == "div"]
    places += [t.args[1] for t in subterms(whole) if t.op == "sub" and t.args[0] is build.ONE]
    risks = [v for v in variables(*places) if v.name == "delta" and v.sort == REAL]
    return found + [v < 1 for v in risks if not any(p.args[:1] == (v,) for p in stated)]


def starts_of_induction(reading: Reading) -> list[Term]:
    """That a count in an exponent is not negative, where a hypothesis is about every index. No look shows the need."""
    exponents = unknowns(*(t.args[1] for t in subterms(reading.goal) if t.op == "pow"))
    counts = [v for v in variables(*exponents) if v.integer and v.sort == REAL and not _has_range(reading, v)]
    return [v >= 0 for v in counts if any(p.op == "forall" for p in reading.stated)]


def customary(reading: Reading) -> list[Term]:
    """Ranges for the variables that have none or half of one, and those that the notation suggests."""
    goal = reading.goal if reading.premise is None else build.implies(reading.premise, reading.goal)
    found = [
        p
        for v in variables(goal)
        if v in unknowns(goal) - reading.reader.arrays and not is_declared(reading, v)
        for p in usual(v, goal)
    ]
    beside = [v for v in variables(*(p for p, fact in reading.stated.items() if fact)) if v not in goal.free]
    risks = [v for v in beside if v.name in ("delta", "epsilon") and v.sort == REAL and not _has_range(reading, v)]
    found += [p for v in risks for p in _usual(v, v)]
    found += [v > 0 for v in variables(goal) if _is_only_squared(reading, v)] + _unsaid_ends(reading, goal)
    sums = [t.args[1:3] for t in subterms(goal) if t.op in ("sum", "product")]
    found += [low <= high for low, high in sums if low.free - high.free and not (low.loose or high.loose)]
    suggested = [p for p in reading.reader.customary if unknowns(p) <= unknowns(goal)]
    return [p for p in dict.fromkeys([*suggested, *found]) if p not in reading.stated]


def definedness(reading: Reading) -> list[Term]:
    """Of a step that says only that a limit exists, this would be the step itself."""
    is_own = reading.goal.op == "eq" and reading.goal.args[0] is reading.goal.args[1]
    found = [p for p in conjuncts(defined(reading.goal)) if p not in reading.stated and unknowns(p)]
    return [p for p in found if not (is_own and reading.goal.args[0].op == "limit" and is_existence(p))]


def _repeats(p: Term, stated: Container[Term]) -> bool:
    """Whether it only says again, under quantifiers, what is stated."""
    if p.op in ("forall", "lam", "implies"):
        return _repeats(p.args[-1], stated)
    return all(_repeats(part, stated) for part in p.args) if p.op == "and" else p in stated


def domain(reading: Reading) -> list[Term]:
    """The conditions of definedness that only compare numbers."""
    return [p for p in definedness(reading) if not (is_existence(p) or _repeats(p, reading.stated))]
