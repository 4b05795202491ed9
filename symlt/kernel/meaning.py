"""What a claim means: wherever its assumptions are defined and hold, its goal is defined and holds."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from symlt.terms import build
from symlt.terms.build import OUTCOME, TRUE, conjunction, conjuncts, implies, integer, ne, negation
from symlt.terms.claim import Claim
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, fresh, lam, make, substitute, variables

_KEEP_INTEGERS = ("add", "sub", "mul", "neg", "abs", "min", "max")
_OVER_INTEGERS = ("sum", "product", "maximum", "minimum")


def is_integer(t: Term) -> bool:
    """Whether `t` is an integer by its sort, wherever it is defined."""
    if t.op == "num":
        return bool(t.value.q == 1)
    if t.op in _KEEP_INTEGERS:
        return all(map(is_integer, t.args))
    if t.op == "pow":
        return all(map(is_integer, t.args)) and t.args[1].op == "num" and bool(t.args[1].value >= 0)
    if t.op == "ite":
        return all(map(is_integer, t.args[1:]))
    if t.op in _OVER_INTEGERS:
        return is_integer(_open(t, integer=True)[1])
    if t.op == "app":
        return is_integer(t.args[0])
    return t.integer or t.op in ("floor", "ceiling", "factorial", "binomial")


def _open(t: Term, at: int = 0, integer: bool = False) -> tuple[Term, Term]:
    function = t.args[at]
    x = fresh(function.name or "x", t, sort=function.sort[0], integer=integer)
    return x, function(x)


def _guarded(guards: list[Term], body: Term) -> Term:
    result = defined(body)
    for guard in reversed(guards) if result is not TRUE else ():
        result = implies(guard, result)
    return result


def _throughout(x: Term, guards: list[Term], body: Term) -> Term:
    inner = _guarded(guards, body)
    return TRUE if inner is TRUE else make("forall", lam(x, inner))


def _near(t: Term, where: Term) -> Term:
    x, body = _open(t)
    return TRUE if defined(body) is TRUE else make("near", lam(x, defined(body)), where)


def _whole(*terms: Term) -> list[Term]:
    return [integer(t) for t in terms if not is_integer(t)]


def _power(base: Term, exponent: Term) -> list[Term]:
    if base.op == "num" and base.value > 0:
        return []
    if exponent.op == "num":
        if exponent.value.q == 1:
            return [] if exponent.value >= 0 else [ne(base, 0)]
        return [base >= 0 if exponent.value > 0 else base > 0]
    if is_integer(exponent):
        return [make("or", ne(base, 0), exponent >= 0)]
    return [make("or", base > 0, make("and", base >= 0, exponent > 0))]


def _conditions(t: Term) -> list[Term]:
    """What the outermost operator needs, once its arguments other than functions are defined."""
    op, args = t.op, t.args
    if op in ("add", "sub", "mul", "le", "lt", "eq"):
        return []
    if op == "div":
        return [] if args[1].op == "num" and args[1].value != 0 else [ne(args[1], 0)]
    if op == "log":
        return [] if args[0].op == "num" and args[0].value > 0 else [args[0] > 0]
    if op == "sqrt":
        return [] if args[0].op == "num" and args[0].value >= 0 else [args[0] >= 0]
    if op == "gamma":
        return [make("or", args[0] > 0, negation(integer(args[0])))]
    if op == "tan":
        return [ne(build.cos(args[0]), 0)]
    if op == "pow":
        return _power(*args)
    if op in ("factorial", "binomial"):
        return [*_whole(*args), args[0] >= 0]
    if op in (*_OVER_INTEGERS, "series", "summable"):
        k, body = _open(t, integer=True)
        within = _throughout(k, [integer(k), args[1] <= k, *(k <= high for high in args[2:])], body)
        extra = [make("summable", *args)] if op == "series" else [args[1] <= args[2]] if op[0] == "m" else []
        return [*_whole(*args[1:]), within, *extra]
    if op in ("limit", "tends"):
        return [_near(t, args[1]), make("tends", *args, build.point(t)) if op == "limit" else TRUE]
    if op in ("derivative", "has_derivative", "continuous"):
        exists = make("has_derivative", *args, t) if op == "derivative" else TRUE
        return [defined(args[0](args[1])), _near(t, build.point(args[1])), exists]
    if op in ("integral", "has_integral"):
        x, body = _open(t)
        low, at, high = args[1], build.point(x), args[2]
        between = [make("and", make("before", a, at), make("before", at, b)) for a, b in ((low, high), (high, low))]
        within = _throughout(x, [make("or", *between)], body)
        return [within, make("has_integral", *args, t) if op == "integral" else TRUE]
    if op in ("expect", "integrable"):
        outcome, body = _open(t, 1)
        return [_throughout(outcome, [], body), make("integrable", *args) if op == "expect" else TRUE]
    if op == "mutually_independent":
        k, member = _open(t, 1, integer=True)
        return [*_whole(*args[2:]), _throughout(k, [integer(k), args[2] <= k, k <= args[3]], member)]
    if op.endswith("_law") or op in ("independent", "is_bounded", "determined", "has_moment"):
        return [defined(arg) for arg in args if arg.op == "lam"]
    if op == "app" and args[1].op == "lam":  # a function of a vector
        return [defined(args[1])]
    if op in ("inverse", "invertible"):
        row, entries = _open(t, integer=True)
        every_entry = make("sum", lam(row, make("sum", entries, build.ONE, args[1])), build.ONE, args[1])
        return [defined(every_entry), make("invertible", *args[:2]) if op == "inverse" else TRUE]
    if op == "near":
        return [_near(t, args[1])]
    if op in ("forall", "exists"):
        x, body = _open(t)
        if body.op == ("implies" if op == "forall" else "and") and x.sort == REAL and body.args[0] is integer(x):
            x, body = _open(t, integer=True)
        # Under ∃, each conjunct gives the range of those after it.
        return [_throughout(x, [], _as_guards(body) if op == "exists" else body)]
    return []


def _as_guards(p: Term) -> Term:
    return implies(p.args[0], _as_guards(p.args[1])) if p.op == "and" else p


@lru_cache(maxsize=4096)
def defined(t: Term) -> Term:
    """The condition under which every subterm of `t` is defined. Inner conditions come first."""
    if not t.args:
        return TRUE
    if t.op == "ite":
        condition, yes, no = t.args
        parts = [defined(condition), _guarded([condition], yes), _guarded([negation(condition)], no)]
    elif t.op == "lam":
        x = fresh(t.name, t, sort=t.sort[0])
        parts = [_throughout(x, [], t(x))]
    elif t.op == "implies":
        parts = [defined(t.args[0]), _guarded([t.args[0]], t.args[1])]
    else:
        parts = [defined(arg) for arg in t.args if arg.op != "lam"] + _conditions(t)
    needed = [c for part in parts if part is not TRUE for c in conjuncts(part)]
    return conjunction(dict.fromkeys(needed)) if needed else TRUE


def holds(p: Term) -> Term:
    """`p` is defined and true; at every outcome, if it speaks of a random variable outside an expectation."""
    whole = p if defined(p) is TRUE else make("and", defined(p), p)
    return make("forall", lam(OUTCOME, whole)) if OUTCOME in whole.free else whole


def _integrality(value: Term) -> Term:
    if value.sort == REAL:
        return integer(value)
    index = fresh("i", value, sort=value.sort[0])
    return make("forall", lam(index, _integrality(value(index))))


class Sequent(NamedTuple):
    """For all `variables`: the `hypotheses` imply the `conclusion`."""

    variables: tuple[Term, ...]
    hypotheses: tuple[Term, ...]
    conclusion: Term


@lru_cache(maxsize=64)
def sequent(claim: Claim) -> Sequent:
    """What proves a claim."""
    names = tuple(v for v in claim.variables if v is not OUTCOME)
    whole = [_integrality(v) for v in names if v.integer]
    return Sequent(names, (*whole, *map(holds, claim.assumptions)), holds(claim.goal))


def admissible(claim: Claim, point: Mapping[Term, Term]) -> Term:
    """The claim's hypotheses hold at the point, whose values are defined."""
    stated = [substitute(p, point) for p in sequent(claim).hypotheses]
    return conjunction([*(c for v in variables(*point) for c in conjuncts(defined(point[v]))), *stated])


def counterexample(claim: Claim, witness: Mapping[Term, Term]) -> Term:
    """What refutes a claim: the witness is admissible, and the conclusion fails there."""
    return make("and", admissible(claim, witness), negation(substitute(sequent(claim).conclusion, witness)))
