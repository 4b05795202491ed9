"""The sign of a term from its shape and from the facts, without changing the term."""

from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.interval import enclosure
from symlt.kernel.polynomial import Polynomial, constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import monomial_term
from symlt.search.context import Context, direction, load
from symlt.search.logic import combine, restate, rhs, use
from symlt.search.rows import Row, combination
from symlt.terms.build import PI, ZERO
from symlt.terms.term import Term, make, num


class Sign(NamedTuple):
    """`theorem` is 0 < s or 0 ≤ s, where s equals `sign` times the term as a polynomial."""

    sign: int
    theorem: Theorem

    @property
    def strict(self) -> bool:
        return self.theorem.statement.op == "lt"

    @property
    def weak(self) -> Theorem:
        return restate(rhs(self.theorem) >= ZERO, self.theorem)

    def of(self, t: Term, strict: bool | None = None) -> Theorem:
        """The theorem about `t` or `-t` itself."""
        op = "lt" if (self.strict if strict is None else strict) else "le"
        return restate(make(op, ZERO, t if self.sign > 0 else -t), self.theorem)


def times(a: Sign, b: Sign) -> Sign:
    if a.strict and b.strict:
        return Sign(a.sign * b.sign, use("mul_pos", a.theorem, b.theorem))
    return Sign(a.sign * b.sign, use("mul_nonneg", a.weak, b.weak))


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
        return _of_constant(t.value > 0, t.value != 0, t)
    best = None
    for method in (_stated, _by_shape, _by_enclosure, _by_rows):
        found = method(ctx, t)
        if found and found.strict:
            return found
        best = best or found
    return best


def _of_constant(positive: bool, strict: bool, t: Term) -> Sign:
    sign = 1 if positive or not strict else -1
    return Sign(sign, combine(make("lt" if strict else "le", ZERO, t if sign > 0 else -t)))


def _stated(ctx: Context, t: Term) -> Sign | None:
    """From one fact that bounds a multiple of `t`."""
    if t.op in ("mul", "div", "pow", "neg") and not ctx.rows:
        return None
    p = polynomial(t)
    value = constant(p)
    if value is not None:
        return _of_constant(value > 0, value != 0, t)
    name, content = direction(p)
    best = None
    for other, row in ctx.by_direction.get(name, ()):
        ratio = content / other
        slack = p.get((), 0) - ratio * row.p.get((), 0)
        sign = (1 if slack >= 0 else -1) if row.op == "eq" else 1 if ratio > 0 else -1
        if slack * sign >= 0:
            strict = slack != 0 or row.op == "lt"
            if strict or best is None:
                goal = make("lt" if strict else "le", ZERO, t if sign > 0 else -t)
                known = row.theorem
                best = Sign(sign, known if known.statement is goal else combine(goal, (ratio * sign, known)))
            if strict:
                break
    return best


def _by_enclosure(ctx: Context, t: Term) -> Sign | None:
    bounds = None if t.free else enclosure(t, {}, 64)
    if bounds is None or not (bounds[0] > 0 or bounds[1] < 0):
        return None
    sign = 1 if bounds[0] > 0 else -1
    return Sign(sign, rules.enclose((t if sign > 0 else -t) > ZERO, (), 80))


def monomial_rows(ctx: Context, *polynomials: Polynomial) -> list[Row]:
    """The signs of the monomials, where they are known."""
    rows = []
    for monomial in dict.fromkeys(m for p in polynomials for m in p if m):
        found = sign_of(ctx, monomial_term(monomial))
        if found:
            rows.append(Row({monomial: num(found.sign).value}, found.theorem.statement.op, found.theorem))
    return rows


def related(ctx: Context, p: Polynomial) -> list[Row]:
    """The rows that share a monomial with `p`, or with such a row."""
    reached, rows, rest = set(p) - {()}, list[Row](), ctx.rows
    while True:
        near = [row for row in rest if not reached.isdisjoint(row.p)]
        if not near:
            return rows
        rows += near
        rest = [row for row in rest if row not in near]
        reached.update(m for row in near for m in row.p if m)


def _by_rows(ctx: Context, t: Term) -> Sign | None:
    if t.op in ("mul", "div", "pow", "neg"):
        return None
    p = polynomial(t)
    rows = related(ctx, p)
    if len(p) == 1 and all(row.p.keys() <= {(), *p} for row in rows):
        return None
    signs = {1, -1}
    for monomial in [m for m in p if m and not any(m in row.p for row in rows)]:  # only its own sign can cover these
        found = sign_of(ctx, monomial_term(monomial))
        signs &= {found.sign if p[monomial] > 0 else -found.sign} if found else set()
        if not signs:
            return None
    rows += monomial_rows(ctx, p, *[row.p for row in rows])
    for sign, signed in [(sign, t if sign > 0 else -t) for sign in (1, -1) if sign in signs]:
        if weak := combination(signed >= ZERO, rows, ctx.spend):
            return Sign(sign, combination(signed > ZERO, rows, ctx.spend) or weak)
    return None


_ALWAYS = {"exp": "exp_pos", "abs": "abs_nonneg", "sqrt": "sqrt_nonneg"}
# operator: a function of a context and a term with that operator, which gives its Sign
RULES = {
    "expect": "probability.expectation:sign",
    **dict.fromkeys(("erf", "erfc", "gamma"), "calculus.special:sign"),
    **dict.fromkeys(("sum", "product", "maximum", "minimum", "factorial", "binomial"), "sums.signs:sign"),
}


def _by_shape(ctx: Context, t: Term) -> Sign | None:
    op, args = t.op, t.args
    if op in ("mul", "div"):
        if op == "mul" and args[0] is args[1]:
            return _of_power(ctx, args[0], 2)
        a = sign_of(ctx, args[0])
        b = a and (sign_of(ctx, args[1]) if op == "mul" else _of_inverse(ctx, args[1]))
        return times(a, b) if a and b else None
    if op == "neg":
        a = sign_of(ctx, args[0])
        return Sign(-a.sign, a.theorem) if a else None
    if op in ("add", "sub"):
        a = sign_of(ctx, args[0])
        b = a and sign_of(ctx, args[1])
        if not a or not b or a.sign != (b.sign if op == "add" else -b.sign):
            return None
        goal = make("lt" if a.strict or b.strict else "le", ZERO, t if a.sign > 0 else -t)
        return Sign(a.sign, combine(goal, a.theorem, b.theorem))
    if op == "pow":
        exponent = args[1]
        if exponent.op == "num" and exponent.value.q == 1 and 1 <= exponent.value <= 64:
            return _of_power(ctx, args[0], int(exponent.value))
        a = sign_of(ctx, args[0])
        return (
            Sign(1, use("pow_pos" if a.strict else "pow_nonneg", a.of(args[0]), y=exponent))
            if a and a.sign > 0
            else None
        )
    if op in _ALWAYS:
        a = sign_of(ctx, args[0]) if op == "sqrt" else None
        return Sign(1, use("sqrt_pos", a.of(args[0])) if a and a.strict and a.sign > 0 else use(_ALWAYS[op], x=args[0]))
    if op == "ite" and args[1:] == (num(1), ZERO):
        return Sign(1, use("and_left", use("indicator_bounds", P=args[0])))
    if op == "log":
        return _of_logarithm(ctx, t)
    if op in ("sin", "cos"):
        return _of_wave(ctx, t)
    found: Sign | None = load(RULES[op])(ctx, t) if op in RULES else None
    return found


def _of_inverse(ctx: Context, t: Term) -> Sign | None:
    found = sign_of(ctx, t)
    if found is None:
        return None
    if found.sign > 0:
        return Sign(1, use("inverse_pos" if found.strict else "inverse_nonneg", found.of(t)))
    if not found.strict:
        return None
    return Sign(-1, restate(-(1 / t) > ZERO, use("inverse_neg", restate(t < ZERO, found.theorem))))


def _of_power(ctx: Context, base: Term, n: int) -> Sign | None:
    found = sign_of(ctx, base)
    if n == 1 or (n % 2 and not found):
        return found
    if n % 2 == 0 and not (found and found.strict):
        half = base ** (n // 2) if n > 2 else base
        nonzero = ctx.known.get(make("implies", make("eq", half, ZERO), make("false")))
        return Sign(1, use("square_pos", nonzero) if nonzero else use("square_nonneg", x=half))
    assert found
    return Sign(found.sign**n, use("pow_pos" if found.strict else "pow_nonneg", found.theorem, y=n))


def _of_logarithm(ctx: Context, t: Term) -> Sign | None:
    x = t.args[0]
    found = sign_of(ctx, x - 1)
    if found is None and x.op in ("log", "exp", "sqrt") and (above := ctx.quick(x > 1)):
        found = Sign(1, restate(x - 1 > 0, above))
    if found is None:
        return None
    compare, name = (Term.__lt__, "log_lt") if found.strict else (Term.__le__, "log_le")
    one, at_one = num(1), use("log_one")
    if found.sign > 0:
        rises = use(name, combine(one > 0), restate(compare(one, x), found.theorem))
        return Sign(1, combine(compare(ZERO, t), rises, (-1, at_one)))
    positive = sign_of(ctx, x)
    if not (positive and positive.strict and positive.sign > 0):
        return None
    rises = use(name, positive.of(x), restate(compare(x, one), found.theorem))
    return Sign(-1, combine(compare(ZERO, -t), rises, at_one))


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
