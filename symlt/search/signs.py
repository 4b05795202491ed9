"""The sign of a term from its shape and from the facts, without changing the term."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.interval import enclosure
from symlt.kernel.polynomial import Monomial, Polynomial, constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import monomial_term, scale
from symlt.search.context import Context, load
from symlt.search.logic import combine, restate, use
from symlt.search.order import times
from symlt.search.rows import Deferred, Row, implied
from symlt.terms.build import ONE, PI, ZERO, ne
from symlt.terms.term import Term, make

_UNITS = {1: fmpq(1), -1: fmpq(-1)}
_PRODUCTS = ("mul", "div", "pow", "neg")


class Sign(Deferred):
    """`theorem` is 0 < s or 0 ≤ s, where s equals `sign` times the term as a polynomial.

    Most signs are never used in a proof. So the source may be a function, which is called only if the theorem is
    wanted; `strict` then says which of the two it will be.
    """

    __slots__ = ("_row", "sign", "strict")

    def __init__(self, sign: int, source: Theorem | Callable[[], Theorem], strict: bool = False) -> None:
        self.sign, self._source = sign, source
        self.strict = source.statement.op == "lt" if isinstance(source, Theorem) else strict
        self._row: Row | None = None

    def times(self, other: "Sign") -> "Sign":
        return Sign(self.sign * other.sign, lambda: times(self.theorem, other.theorem), self.strict and other.strict)

    def of(self, t: Term, strict: bool | None = None) -> Theorem:
        """The theorem about `t` or `-t` itself."""
        return restate(_statement(t, self.sign, self.strict if strict is None else strict), self.theorem)

    def row(self, monomial: Monomial) -> Row:
        """The row, if this is the sign of the monomial."""
        if self._row is None:
            self._row = Row({monomial: _UNITS[self.sign]}, "lt" if self.strict else "le", self._source)
        return self._row


def _statement(t: Term, sign: int, strict: bool) -> Term:
    return make("lt" if strict else "le", ZERO, t if sign > 0 else -t)


def _shown(t: Term, sign: int, strict: bool, prove: Callable[[Term], Theorem]) -> Sign:
    return Sign(sign, lambda: prove(_statement(t, sign, strict)), strict)


def sign_of(ctx: Context, t: Term) -> Sign | None:
    name = ("sign", t)
    found: Sign | None = ctx.lasting.get(name)
    if found:
        return found
    if name in ctx.passing:
        found = ctx.passing[name]
    else:
        ctx.spend(3)
        ctx.passing[name] = None
        found = ctx.passing[name] = _work_out(ctx, t)
    if found and found.strict:
        ctx.lasting[name] = found
    else:
        ctx.search.misses += 1
    return found


def _work_out(ctx: Context, t: Term) -> Sign | None:
    if t.op == "num":
        return of_constant(t.value, t)
    best = None
    for method in (_stated, _by_shape, _by_rows) if t.free else (_stated, _by_shape, _by_enclosure, _by_rows):
        found = method(ctx, t)
        if found and found.strict:
            return found
        best = best or found
    return best


def of_constant(value: fmpq, t: Term) -> Sign:
    return _shown(t, -1 if value.p < 0 else 1, bool(value), combine)


def _stated(ctx: Context, t: Term) -> Sign | None:
    """From one fact that bounds a multiple of `t`."""
    if t.op in _PRODUCTS and not ctx.rows:
        return None
    p = polynomial(t)
    value = constant(p)
    if value is not None:
        return of_constant(value, t)
    best = None
    for ratio, row in ctx.parallel(p):
        slack = (p.get((), ZERO.value) - ratio * row.p.get((), ZERO.value)).p
        sign = (1 if slack >= 0 else -1) if row.op == "eq" else 1 if ratio.p > 0 else -1
        if slack * sign >= 0:
            strict = bool(slack) or row.op == "lt"
            if strict or best is None:
                best = _shown(t, sign, strict, partial(_from_row, ratio * sign, row))
            if strict:
                break
    return best


def _from_row(weight: fmpq, row: Row, goal: Term) -> Theorem:
    return row.theorem if row.theorem.statement is goal else combine(goal, (weight, row.theorem))


def _by_enclosure(ctx: Context, t: Term) -> Sign | None:
    bounds = enclosure(t, {}, 64)
    if bounds is None or not (bounds[0] > 0 or bounds[1] < 0):
        return None
    sign = 1 if bounds[0] > 0 else -1
    return _shown(t, sign, True, lambda goal: rules.enclose(goal, (), 80))


def monomial_rows(ctx: Context, *polynomials: Polynomial) -> list[Row]:
    """The signs of the monomials, where they are known."""
    monomials = filter(None, dict.fromkeys(chain(*polynomials)))
    return [found.row(monomial) for monomial in monomials if (found := sign_of(ctx, monomial_term(monomial)))]


def related(ctx: Context, p: Polynomial) -> list[Row]:
    """The rows that share a monomial with `p`, or with such a row."""
    reached, rest = set(p), ctx.rows
    rows: list[Row] = []
    while True:
        reached.discard(())
        near = [row for row in rest if not reached.isdisjoint(row.p)]
        rows += near
        count = len(reached)
        for row in near:
            reached.update(row.p)
        if len(reached) - (() in reached) == count:
            return rows
        rest = [row for row in rest if row not in near]


def _by_rows(ctx: Context, t: Term) -> Sign | None:
    if t.op in _PRODUCTS:
        return None
    p = polynomial(t)
    rows = related(ctx, p)
    stated = set(chain([()], *[row.p for row in rows]))
    if len(p) == 1 and stated <= {(), *p}:
        return None
    signs = {1, -1}
    for monomial, c in p.items():
        if monomial not in stated:  # only its own sign can cover it
            found = sign_of(ctx, monomial_term(monomial))
            signs &= {found.sign if c.p > 0 else -found.sign} if found else set()
            if not signs:
                return None
    rows += monomial_rows(ctx, p, *[row.p for row in rows])
    for sign in sorted(signs, reverse=True):
        signed = p if sign > 0 else scale(p, -1)
        if weakly := implied(signed, "le", rows, ctx.spend):
            strictly = implied(signed, "lt", rows, ctx.spend)
            return _shown(t, sign, bool(strictly), strictly or weakly)
    return None


def _by_shape(ctx: Context, t: Term) -> Sign | None:
    rule = _SHAPES.get(t.op) or (load(RULES[t.op]) if t.op in RULES else None)
    return rule(ctx, t) if rule else None


def _of_product(ctx: Context, t: Term) -> Sign | None:
    x, y = t.args
    if t.op == "mul" and x is y:
        return _of_power(ctx, x, 2)
    a = sign_of(ctx, x)
    b = a and (sign_of(ctx, y) if t.op == "mul" else _of_inverse(ctx, y))
    return a.times(b) if a and b else None


def _of_sum(ctx: Context, t: Term) -> Sign | None:
    a = sign_of(ctx, t.args[0])
    b = a and sign_of(ctx, t.args[1])
    if not a or not b or a.sign != (b.sign if t.op == "add" else -b.sign):
        return None
    return _shown(t, a.sign, a.strict or b.strict, lambda goal: combine(goal, a.theorem, b.theorem))


def _of_indicator(ctx: Context, t: Term) -> Sign | None:
    return Sign(1, use("and_left", use("indicator_bounds", P=t.args[0]))) if t.args[1:] == (ONE, ZERO) else None


def _of_function(ctx: Context, t: Term) -> Sign | None:
    """Of −x, √x or a power of x, from the sign of x."""
    x, exponent = t.args[0], t.args[-1]
    if t.op == "pow" and exponent.op == "num" and exponent.value.q == 1 and 1 <= exponent.value.p <= 64:
        return _of_power(ctx, x, int(exponent.value.p))
    inner = sign_of(ctx, x)
    if t.op == "sqrt" and not (inner and inner.strict and inner.sign > 0):
        return Sign(1, partial(use, "sqrt_nonneg", x=x))
    if inner is None or (t.op == "pow" and inner.sign < 0):
        return None
    if t.op == "neg":
        return Sign(-inner.sign, lambda: inner.theorem, inner.strict)
    name = f"{t.op}_{'pos' if inner.strict else 'nonneg'}"
    return Sign(1, lambda: use(name, inner.of(x), y=exponent), inner.strict)


def _of_inverse(ctx: Context, t: Term) -> Sign | None:
    found = sign_of(ctx, t)
    if found is None:
        return None
    if found.sign > 0:
        return Sign(1, lambda: use("inverse_pos" if found.strict else "inverse_nonneg", found.of(t)), found.strict)
    if not found.strict:
        return None
    return _shown(ONE / t, -1, True, lambda goal: restate(goal, use("inverse_neg", restate(t < ZERO, found.theorem))))


def _of_power(ctx: Context, base: Term, n: int) -> Sign | None:
    found = sign_of(ctx, base)
    if n == 1 or (n % 2 and not found):
        return found
    if n % 2 == 0 and not (found and found.strict):
        half = base ** (n // 2) if n > 2 else base
        nonzero = ctx.known.get(ne(half, ZERO))
        return Sign(1, use("square_pos", nonzero) if nonzero else partial(use, "square_nonneg", x=half))
    assert found
    name = "pow_pos" if found.strict else "pow_nonneg"
    return Sign(found.sign**n, lambda: use(name, found.theorem, y=n), found.strict)


def _of_logarithm(ctx: Context, t: Term) -> Sign | None:
    x = t.args[0]
    found = sign_of(ctx, x - 1)
    if found is None and x.op in ("log", "exp", "sqrt") and (above := ctx.quick(x > 1)):
        found = Sign(1, restate(x - 1 > 0, above))
    if found is None:
        return None
    positive = sign_of(ctx, x) if found.sign < 0 else of_constant(ONE.value, ONE)
    if not (positive and positive.strict and positive.sign > 0):
        return None

    def prove(goal: Term) -> Theorem:
        low, high = (ONE, x) if found.sign > 0 else (x, ONE)
        rises = use(f"log_{goal.op}", positive.of(low), restate(make(goal.op, low, high), found.theorem))
        return combine(goal, rises, (-found.sign, use("log_one")))

    return _shown(t, found.sign, found.strict, prove)


# For each sign: the range of the argument, and the facts for its inside and for all of it.
_WAVES = {
    "sin": ((1, ZERO, PI, "sin_pos", "sin_nonneg"), (-1, -PI, ZERO, "sin_negative", "sin_nonpos")),
    "cos": ((1, -PI / 2, PI / 2, "cos_pos", "cos_nonneg"), (-1, PI / 2, 3 * PI / 2, "cos_negative", "cos_nonpos")),
}


def _of_wave(ctx: Context, t: Term) -> Sign | None:
    x = t.args[0]
    if not x.free or not any(not x.free.isdisjoint(fact.statement.free) for fact in ctx.facts):
        return None
    for sign, low, high, strictly, weakly in _WAVES[t.op]:
        if (first := ctx.quick(low <= x)) and (second := ctx.quick(x <= high)):
            strict = ctx.prove_all([low < x, x < high], -1)
            found = use(strictly, *strict) if strict else use(weakly, first, second)
            return Sign(sign, restate(make(found.statement.op, ZERO, t if sign > 0 else -t), found))
    return None


# operator: the rule that gives the sign of a term with that operator; those of RULES are loaded when first needed
_SHAPES: dict[str, Callable[[Context, Term], Sign | None]] = {
    **dict.fromkeys(("mul", "div"), _of_product),
    **dict.fromkeys(("add", "sub"), _of_sum),
    **dict.fromkeys(("neg", "sqrt", "pow"), _of_function),
    **dict.fromkeys(("sin", "cos"), _of_wave),
    "exp": lambda _, t: Sign(1, partial(use, "exp_pos", x=t.args[0]), strict=True),
    "abs": lambda _, t: Sign(1, partial(use, "abs_nonneg", x=t.args[0])),
    "log": _of_logarithm,
    "ite": _of_indicator,
}
RULES = {
    "app": "instances:sign",
    "expect": "probability.expectation:sign",
    **dict.fromkeys(("erf", "erfc", "gamma"), "calculus.special:sign"),
    **dict.fromkeys(("sum", "product", "maximum", "minimum", "factorial", "binomial"), "sums.signs:sign"),
}
