"""The search's terms as a person would write them: one fraction bar, like terms gathered, no factors of 1.

A tidy term has the value of the original wherever that is defined. Products are not multiplied out.
"""

from functools import lru_cache, reduce
from operator import mul

from flint import fmpq

from symlt.terms.build import ONE, ZERO, E, exp
from symlt.terms.term import Term, lam, num, rebuild
from symlt.terms.text import opened

Factors = dict[Term, int]
Summand = tuple[fmpq, Factors]
_VALUES = {("log", ONE): ZERO, ("log", E): ONE, ("sqrt", ONE): ONE}
_VALUES |= {(op, ZERO): ZERO for op in ("sin", "tan", "atan", "sinh", "tanh", "sqrt", "abs", "erf")}
_VALUES |= {(op, ZERO): ONE for op in ("cos", "cosh", "factorial")}
_MAX_POWER = 64


def _times(a: Summand, b: Summand, power: int = 1) -> Summand:
    factors = dict(a[1])
    for base, n in b[1].items():
        factors[base] = factors.get(base, 0) + n * power
    return a[0] * b[0] ** power, {base: n for base, n in factors.items() if n}


def _one_exponential(summand: Summand) -> Summand:
    powers = [base.args[0] * n for base, n in summand[1].items() if base.op == "exp"]
    if not powers or list(summand[1].items()) == [(E, 1)] or (len(powers) == 1 and abs(summand[1].get(E, 0)) == 1):
        return summand
    rest = {base: n for base, n in summand[1].items() if base.op != "exp"}
    return _times((summand[0], rest), _exponential(sum(powers[1:], powers[0])))


def _exponential(exponent: Term) -> Summand:
    """With 10ⁿ for exp(n·log 2 + n·log 5)."""
    plain, bases = [], dict[Term, Term]()
    for c, factors in _spread(summands(exponent)):
        log = next((base for base, n in factors.items() if base.op == "log" and n == 1), None)
        if log is None:
            plain.append((c, factors))
        else:
            power = _sum(_spread([(c, {base: n for base, n in factors.items() if base is not log})]))
            bases[power] = bases[power] * log.args[0] if power in bases else log.args[0]
    found: Summand = fmpq(1), {exp(_sum(plain)): 1} if plain else {}
    for power, base in bases.items():
        found = _times(found, _single(base**power))
    return found


def _spread(parts: list[Summand]) -> list[Summand]:
    """With 2a − 2b for 2(a − b)."""
    found: list[Summand] = []
    for c, factors in parts:
        is_sum = list(factors.values()) == [1] and next(iter(factors)).op in ("add", "sub")
        found += [(c * d, inner) for d, inner in summands(next(iter(factors)))] if is_sum else [(c, factors)]
    return found


def _single(t: Term) -> Summand:
    """`t` as a product. A sum becomes one factor."""
    parts = summands(t)
    if len(parts) < 2:
        return parts[0] if parts else (fmpq(0), {})
    if all(c < 0 for c, _ in parts):
        return fmpq(-1), {_sum([(-c, factors) for c, factors in parts]): 1}
    return fmpq(1), {_sum(parts): 1}


def _without_squared_roots(summand: Summand) -> Summand:
    for base, n in summand[1].items():
        if base.op == "sqrt" and n % 2 == 0:
            summand = _times(_times(summand, (fmpq(1), {base: n}), -1), _single(base.args[0]), n // 2)
    return summand


def _gathered(parts: list[Summand]) -> list[Summand]:
    alike: dict[frozenset[tuple[Term, int]], Summand] = {}
    for c, factors in map(_one_exponential, map(_without_squared_roots, parts)):
        before, first = alike.get(name := frozenset(factors.items()), (fmpq(0), factors))
        alike[name] = before + c, first
    return [part for part in alike.values() if part[0]]


@lru_cache(maxsize=4096)
def summands(t: Term) -> list[Summand]:
    op, args, unit = t.op, t.args, (fmpq(1), Factors())
    if op == "num":
        return [(t.value, {})] if t.value else []
    if op in ("add", "sub", "neg"):
        last = [(c if op == "add" else -c, factors) for c, factors in summands(args[-1])]
        return _gathered(last if op == "neg" else _spread(summands(args[0]) + last))
    if op == "mul" and any(tidy(arg) in (ONE, -ONE) for arg in args):
        sign, other = args if tidy(args[0]) in (ONE, -ONE) else args[::-1]
        return summands(other if tidy(sign) is ONE else -other)
    if op == "mul" or (op == "div" and summands(args[1])):
        return _gathered([_times(_single(args[0]), _single(args[1]), 1 if op == "mul" else -1)])
    if op == "pow" and (n := tidy(args[1])).op == "num" and n.value.q == 1 and abs(n.value) <= _MAX_POWER:
        if n is ONE:
            return summands(args[0])
        if n.value >= 0 or summands(args[0]):
            return _gathered([_times(unit, _single(args[0]), int(n.value))])
    if op == "exp" and t is not E:
        return [_exponential(args[0])]
    inner = _inside(t)
    if op == "pow" and inner.args[0] is ONE:
        return [unit]
    if op == "binomial" and inner.args[1] in (ZERO, ONE):
        return summands(inner.args[0] ** inner.args[1])
    known = _VALUES.get((op, inner.args[0])) if len(args) == 1 else None
    return summands(known) if known else [(fmpq(1), {inner: 1})]


def _product(c: fmpq, factors: Factors) -> Term:
    def side(whole: int, sign: int) -> Term:
        bases = sorted((b for b in factors if factors[b] * sign > 0), key=lambda b: (b.op != "var", b.op == "exp"))
        powers = [base if abs(factors[base]) == 1 else base ** abs(factors[base]) for base in bases]
        return reduce(mul, powers if whole == 1 and powers else [num(whole), *powers])

    if not factors:
        return num(c)
    above, below = side(int(c.p), 1), side(int(c.q), -1)
    return above if below is ONE else above / below


def _sum(parts: list[Summand]) -> Term:
    if not parts:
        return ZERO
    first = next((n for n, (c, _) in enumerate(parts) if c > 0), 0)
    c, factors = parts[first]
    if c < 0 and (turned := next((b for b, n in factors.items() if b.op == "sub" and n % 2), None)):
        others = {base: n for base, n in factors.items() if base is not turned}
        c, factors = _times((-c, others), (fmpq(1), {tidy(-turned): factors[turned]}))
    total = _product(c, factors) if c > 0 else -_product(-c, factors)
    for c, factors in parts[:first] + parts[first + 1 :]:
        total = total + _product(c, factors) if c > 0 else total - _product(-c, factors)
    return total


def _inside(t: Term) -> Term:
    if t.op == "lam":
        variable, body = opened(t)
        return lam(variable, tidy(body))
    return rebuild(t, [tidy(arg) for arg in t.args]) if t.args else t


@lru_cache(maxsize=4096)
def tidy(t: Term) -> Term:
    if t.op in ("le", "lt") and t.args[0] is ZERO and (parts := summands(t.args[1])) and all(c < 0 for c, _ in parts):
        return rebuild(t, [tidy(-t.args[1]), ZERO])
    return _sum(summands(t)) if t.sort == ZERO.sort else _inside(t)


def alike(a: Term, b: Term) -> bool:
    """Whether the two differ only by the order and gathering of their terms and factors."""
    return not summands(a - b)
