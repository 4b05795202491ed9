"""The triangle inequality, for sums over a range and for sums of waves."""

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, monomial_term, operators, to_term, total
from symlt.search.context import Context
from symlt.search.logic import cases, combine, rhs, transport, use
from symlt.search.sums.bounding import forms, normal_form, replacing, wanted_side
from symlt.search.sums.ranges import apply, occurring
from symlt.search.sums.termwise import gather, sums_in
from symlt.terms.build import ZERO, absolute, eq
from symlt.terms.term import Term, num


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
