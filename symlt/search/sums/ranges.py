"""Reasoning about one index of a range, and the equations that change a sum's or a product's range."""

from collections.abc import Callable, Container, Hashable, Iterable
from typing import NamedTuple

from symlt.kernel import rules
from symlt.kernel.polynomial import constant, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, to_term
from symlt.search.context import Context
from symlt.search.logic import cases, chain, close, combine, conjoin, detach, lhs, rhs, specialize, transport, use
from symlt.search.rows import combination
from symlt.search.signs import related
from symlt.terms.build import FALSE, eq, integer
from symlt.terms.random import over_outcomes, random_heads
from symlt.terms.term import Operand, Term, lam, make, num, subterms, term

RANGED = ("sum", "product", "maximum", "minimum")
EXTREMES = ("maximum", "minimum")
_BLOCK = 32  # terms that are written out one inside the other


class Index(NamedTuple):
    """Any integer `k` of a range, and a context that assumes it to be one."""

    k: Term
    ctx: Context
    guards: tuple[Term, ...]

    def always(self, theorem: Theorem) -> Theorem:
        """∀k. integer(k) → a ≤ k → k ≤ b → the theorem"""
        return close(theorem, [self.k], self.guards)

    def throughout(self, goal: Term, depth: int) -> Theorem | None:
        found = self.ctx.prove(goal, depth)
        return found and self.always(found)


def index(ctx: Context, t: Term, *avoid: Term, name: str = "k") -> Index:
    """The index of a sum, product, extreme or series. Universal facts are known at it."""
    k = ctx.fresh(name, t, *avoid, integer=True)
    guards = (integer(k), t.args[1] <= k, *(k <= high for high in t.args[2:]))
    used = ctx.lasting.get("instantiated", ())  # a fact about sums would otherwise ask for ever more indices
    general = tuple(fact for fact in ctx.facts if _about_indices(fact.statement, t) and fact not in used)
    if heads := ctx.heads | random_heads(t):  # an outcome is not an index
        general = tuple(fact for fact in general if not over_outcomes(fact.statement, heads))
    place = ("index", *guards, *general)
    if place not in ctx.passing:
        inner = ctx.knowing(*map(rules.assume, guards))
        nested = [fact for fact in general if not operators(fact.statement).isdisjoint(RANGED)]
        marks: dict[Hashable, object] = {("outside",): (k, ctx, inner), "instantiated": (*used, *nested)}
        inner.lasting |= marks
        inner.learn(*instances_at(inner, general, [k]))
        inner.lasting |= marks
        ctx.passing[place] = inner
        return Index(k, inner, guards)
    return Index(k, ctx.passing[place], guards)


def outside(ctx: Context, t: Term) -> Context:
    """The context in which to work on `t`: the one around an index that `t` does not mention."""
    k, outer, inner = ctx.lasting.get(("outside",), (t, ctx, None))
    return outside(outer, t) if inner is ctx and k not in t.free else ctx


def _about_indices(p: Term, t: Term) -> bool:
    """Whether `p` is universal, and speaks of a sequence in `t` at its own variable."""
    if p.op != "forall" or not isinstance(p.args[0].sort[0], str):
        return False
    return any(v.sort != "real" and v in t.free for v in p.free) and any(s.op == "app" and s.loose for s in subterms(p))


def instances_at(ctx: Context, facts: Iterable[Theorem], values: Iterable[Term]) -> list[Theorem]:
    """Universal facts at the values, where their conditions plainly hold."""
    found = []
    for fact in [specialize(fact, value) for value in values for fact in facts if _over_reals(fact.statement)]:
        ctx.spend(8)
        while fact.statement.op == "implies" and fact.statement.args[1] is not FALSE:
            condition = in_range(ctx, fact.statement.args[0])
            if condition is None:
                break
            fact = detach(fact, condition)
        else:
            found.append(fact)
    return found


def in_range(ctx: Context, p: Term) -> Theorem | None:
    """A condition of a universal fact. Among random variables, a bound on an index comes from linear facts alone."""
    if p.op == "and" and ctx.heads:
        left = in_range(ctx, p.args[0])
        return (right := in_range(ctx, p.args[1])) and conjoin(left, right) if left else None
    if ctx.heads and p.op in ("le", "lt") and all(atom.op in ("var", "app") for atom in atoms(difference(p))):
        return ctx.known.get(p) or combination(p, related(ctx, difference(p)), ctx.spend)
    return ctx.quick(p)


def _over_reals(p: Term) -> bool:
    return p.op == "forall" and p.args[0].sort[0] == "real"


def plainly(ctx: Context, *goals: Term) -> list[Theorem] | None:
    return ctx.prove_all(goals, -1)


def tidy(t: Operand) -> Term:
    """Multiplied out."""
    return to_term(polynomial(term(t)))


def offset(a: Term, b: Term) -> int | None:
    """a − b, if that is a whole number."""
    value = constant(polynomial(a - b))
    return int(value) if value is not None and value.q == 1 else None


def over(t: Term, k: Term, body: Term) -> Term:
    """A sum like `t`, with another body."""
    return make(t.op, lam(k, body), *t.args[1:])


def between(t: Term, low: Operand, high: Operand) -> Term:
    """A sum like `t`, over another range."""
    return make(t.op, t.args[0], term(low), term(high))


def apply(name: str, t: Term, *premises: Theorem, **given: Operand) -> Theorem:
    """A fact whose f, a and b are the function and the bounds of `t`."""
    return use(name, *premises, **{**dict(zip("fab", t.args, strict=False)), **given})


def termwise(ctx: Context, t: Term, at: Index, equation: Theorem) -> Theorem | None:
    """`t` equals the sum of the right sides of an equation about its body."""
    filled = plainly(ctx, integer(t.args[1]), t.args[1] <= t.args[2]) if t.op in EXTREMES else []
    if filled is None:
        return None
    return apply(f"{t.op}_equal", t, *filled, at.always(equation), g=lam(at.k, rhs(equation)))


def rewritten(ctx: Context, t: Term, body: Callable[[Term], Term], depth: int = -1) -> Theorem | None:
    """`t` equals the sum with another body."""
    at = index(ctx, t, body(num(0)))
    same = at.ctx.prove(eq(t.args[0](at.k), body(at.k)), depth)
    return same and termwise(ctx, t, at, same)


def with_left(t: Term, equation: Theorem) -> Theorem:
    """An equation about `t`, from one about a term whose arguments are the same polynomials."""
    same = [combine(eq(x, y)) for x, y in zip(lhs(equation).args, t.args, strict=True) if x is not y]
    return chain(rules.congruence(t, lhs(equation), tuple(combine(eq(rhs(e), lhs(e))) for e in same)), equation)


def without_last(ctx: Context, t: Term) -> Theorem | None:
    """`t` by its last term and the rest."""
    low, high = t.args[1:]
    before = tidy(high - 1)
    end = before if t.op in EXTREMES else high
    found = plainly(ctx, integer(end), low <= end)
    return apply(f"{t.op}_step", t, *found, combine(eq(before + 1, high)), b=before, c=high) if found else None


def split_after(ctx: Context, t: Term, middle: Term) -> Theorem | None:
    """A sum or a product, by the parts up to `middle` and after it."""
    found = plainly(ctx, integer(middle), t.args[1] <= middle + 1, middle <= t.args[2])
    return apply(f"{t.op}_split", t, *found) if found else None


def shifted(ctx: Context, t: Term, by: Term) -> Theorem | None:
    """With k + `by` for the index k."""
    whole = ctx.quick(integer(by))
    return whole and apply(f"{t.op}_shift", t, whole)


def written_out(ctx: Context, t: Term, count: int) -> Theorem | None:
    """`t`, which has `count` ≥ 1 terms, without its binder."""
    low = t.args[1]
    whole = ctx.quick(integer(low))
    if whole is None:
        return None
    ctx.spend(12 * min(count, _BLOCK))
    if count > _BLOCK and t.op not in EXTREMES:
        halves = split_after(ctx, t, tidy(low + (count // 2 - 1)))
        if halves is None:
            return None
        sizes = count // 2, count - count // 2
        parts = [written_out(ctx, part, size) for part, size in zip(rhs(halves).args, sizes, strict=True)]
        return _expanded(halves, *parts) if parts[0] and parts[1] else None
    result = apply(f"{t.op}_single", t, whole)
    for n in range(1, count):
        before, last = lhs(result).args[2], tidy(low + n)
        end = before if t.op in EXTREMES else last
        found = ctx.quick(integer(end))
        if found is None:
            return None
        step = apply(f"{t.op}_step", t, found, combine(low <= end), combine(eq(before + 1, last)), b=before, c=last)
        result = _expanded(step, result)
    return with_left(t, result)


def _expanded(equation: Theorem, *parts: Theorem | None) -> Theorem:
    """Put the right sides of `parts` for the first arguments of the equation's right side."""
    known = [part for part in parts if part]
    whole = rhs(equation)
    after = make(whole.op, *map(rhs, known), *whole.args[len(known) :])
    return transport(eq(lhs(equation), after), equation, *known)


def defining(ctx: Context, equations: Iterable[Theorem] = (), **settings: object) -> Context:
    """An inner context with other normal forms: they use the equations from left to right, and heed the settings."""
    inner = ctx.knowing()
    inner.definitions.update({lhs(equation): equation for equation in equations})
    inner.lasting = {
        name: value for name, value in [*inner.lasting.items(), *settings.items()] if isinstance(name, str)
    }
    return inner


def occurring(operators: Container[str], *terms: Term) -> list[Term]:
    """The subterms with these operators that are under no binder of theirs."""
    return [t for t in subterms(*terms) if t.op in operators and not t.loose]


def integer_cases(ctx: Context, a: Term, b: Term) -> Theorem | None:
    """a ≤ b or b + 1 ≤ a"""
    whole = plainly(ctx, integer(b), integer(a))
    if whole is None:
        return None
    above = use("integer_gap", *whole, rules.assume(b < a))
    ways = use("or_left", rules.assume(a <= b), Q=above.statement), use("or_right", above, P=a <= b)
    return cases(use("le_or_lt", x=a, y=b), *ways)
