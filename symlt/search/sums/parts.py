"""A sum of non-negative terms is at least any one of them, and |Σ f| ≤ Σ |f|."""

from collections.abc import Iterator

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, monomial_term, operators, to_term, total
from symlt.search.context import Context
from symlt.search.logic import cases, combine, rhs, transport, use
from symlt.search.normal import normal
from symlt.search.reduction import gap
from symlt.search.sums.bounding import forms, normal_form, replacing, wanted_side
from symlt.search.sums.ranges import apply, index, occurring, plainly
from symlt.search.sums.termwise import gather, sums_in
from symlt.terms.build import ZERO, absolute, eq, integer
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, num, subterms


def _places(ctx: Context, goal: Term) -> list[Term]:
    """The indices at which the goal takes a sequence."""
    found = dict.fromkeys(t.args[1] for t in subterms(goal) if t.op == "app" and not t.args[1].loose)
    return [t for t in found if t.sort == REAL and ctx.quick(integer(t))][:4]


def _single_terms(ctx: Context, goal: Term, depth: int) -> Iterator[Theorem]:
    about = [fact.statement for fact in ctx.facts if fact.statement.op in ("le", "lt", "eq")]
    places = _places(ctx, goal)
    for t in occurring(("sum",), goal, rhs(normal(ctx, gap(goal))), *about)[:6]:
        inside = [found for j in places if (found := plainly(ctx, integer(j), t.args[1] <= j, j <= t.args[2]))]
        if (inside or not ctx.quick(t >= 0)) and ctx.samples.signs(t) <= {0, 1}:
            at = index(ctx, t, goal)
            if each := at.throughout(t.args[0](at.k) >= 0, min(depth, 1)):
                yield apply("sum_nonneg", t, each)
                yield from (apply("term_le_sum", t, each, *found) for found in inside)


def by_one_term(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The goal has a term of a sum beside the sum, and needs no more than that the others are not negative."""
    if not _places(ctx, goal):
        return None
    known = list(_single_terms(ctx, goal, 0))
    return ctx.knowing(*known).quick(goal) if known else None


def by_sizes(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """|Σ f − Σ g| ≤ Σ |f − g|, unless a norm calls for Cauchy–Schwarz."""
    form = next(forms(ctx, goal))
    has_norm = any("sqrt" in operators(p) for p in (goal, *(fact.statement for fact in ctx.facts)))
    for t in [t for t in atoms(polynomial(form.term)) if t.op == "abs" and not has_norm]:
        p = polynomial(t.args[0])
        for like in sums_in(p)[:1] if "app" in operators(t) and wanted_side(ctx, form, t) else ():
            whole, rest, theorem = gather(p, like, ctx.fresh("k", goal, integer=True))
            if rest is ZERO:
                same = combine(eq(whole, t.args[0]), theorem)
                bound = apply("abs_sum", whole)
                return replacing(ctx, form, t, transport(t <= rhs(bound), bound, same), depth)
    return None


def by_parts(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    for form in forms(ctx, goal):
        for t in occurring(("abs",), form.term):
            if t.args[0].op == "sum" and (found := replacing(ctx, form, t, apply("abs_sum", t.args[0]), depth)):
                return found
    if "parts" in ctx.lasting or (depth <= 1 and "app" in operators(goal) and not _places(ctx, goal)):
        return None
    known = [theorem for theorem in _single_terms(ctx, goal, depth) if not ctx.quick(theorem.statement)]
    if not known:
        return None
    inner = ctx.knowing(*known)
    inner.lasting["parts"] = True
    return inner.prove(goal, depth)


def by_triangle(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """|a + b| ≤ |a| + |b|, where a sine or cosine whose size the goal does not mention counts as 1."""
    form = normal_form(ctx, goal)
    sizes = occurring(("abs",), form.term)
    for t in [t for t in sizes if len(polynomial(t.args[0])) > 1 and wanted_side(ctx, form, t)][:1]:
        x, bounds = t.args[0], []
        for monomial, c in polynomial(x).items():
            kept = tuple(atom for atom in monomial if atom.op not in ("sin", "cos") or absolute(atom) in sizes)
            part, size = to_term({monomial: c}), num(abs(c)) * absolute(monomial_term(kept))
            found = _within(ctx, part, size, [atom for atom in monomial if atom not in kept])
            if found is None:
                return None
            bounds.append((part, size, found))
        limit = total([size for _, size, _ in bounds])
        ways = [
            combine(t <= limit, use(name, premise), *[e for part, _, f in bounds for e in (f, use(side, x=part))])
            for name, premise, side in (
                ("abs_of_nonneg", rules.assume(x >= 0), "le_abs"),
                ("abs_of_nonpos", combine(x <= 0, rules.assume(x < 0)), "neg_le_abs"),
            )
        ]
        return replacing(ctx, form, t, cases(use("le_or_lt", x=ZERO, y=x), *ways), depth)
    return None


def _within(ctx: Context, part: Term, size: Term, waves: list[Term]) -> Theorem | None:
    """|part| ≤ size, where `part` has the further factors `waves`."""
    small = ctx.prove_all([absolute(wave) <= 1 for wave in waves], 0)
    return None if small is None else ctx.knowing(*small).prove(absolute(part) <= size, 1)
