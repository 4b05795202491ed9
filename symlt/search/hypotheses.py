"""The comparisons among the facts, in normal form and cleared of denominators, and the bounds that they give."""

from collections.abc import Iterator
from typing import NamedTuple

from symlt.kernel.meaning import is_integer
from symlt.kernel.polynomial import constant, difference
from symlt.kernel.theorem import KernelError, Theorem
from symlt.search.algebra import atoms, coefficients, operators, scale, tidy, to_term, total_degree
from symlt.search.context import Context
from symlt.search.logic import combine, rhs, use
from symlt.search.normal import is_plain, normal
from symlt.search.reduction import gap, to_core
from symlt.search.rows import COMPARISONS, Row, satisfies
from symlt.search.signs import sign_of
from symlt.terms.build import ZERO, integer
from symlt.terms.term import Term, make


class Hypothesis(NamedTuple):
    stated: Theorem
    normal: Row  # in normal form
    core: Row  # over one denominator, without the factors of known sign


def prepared(ctx: Context, fact: Theorem) -> Hypothesis:
    """Both forms of a comparison."""
    if ctx.heads and "lam" in operators(fact.statement) and "expect" not in operators(fact.statement):
        return _prepared_once(ctx, fact)
    return ctx.remember(("hypothesis", fact), lambda: _prepare(ctx, fact))


def _prepared_once(ctx: Context, fact: Theorem) -> Hypothesis:
    """A fact about sums, among random variables: each sum and expectation opens a context that would do it anew."""
    shared, place = ctx.search.shared, ("hypothesis", fact.statement)
    found: Hypothesis | None = shared.get(place)
    if found and found.core.theorem.hypotheses | found.normal.theorem.hypotheses <= ctx.assumed() | fact.hypotheses:
        return found._replace(stated=fact)
    if "preparing" in shared:
        return Hypothesis(fact, Row.of(fact), Row.of(fact))
    shared["preparing"] = True
    try:
        found = shared[place] = _prepare(ctx, fact)
    finally:
        del shared["preparing"]
    return found


def _prepare(ctx: Context, fact: Theorem) -> Hypothesis:
    p = difference(fact.statement)
    if total_degree(p) < 2 and is_plain(ctx, p):
        row = Row.of(fact)
        return Hypothesis(fact, row, row)
    form = normal(ctx, gap(fact.statement))
    row = Row.of(combine(make(fact.statement.op, ZERO, rhs(form)), fact, form))
    if all(len(m) < 2 and (not m or m[0].op != "div") for m in row.p):
        return Hypothesis(fact, row, row)
    core = Row.of(to_core(ctx, fact))
    value = constant(core.p)  # a fact can vouch for its own sign
    return Hypothesis(fact, row, row if value is not None and value >= 0 and row.op != "eq" else core)


def hypotheses(ctx: Context) -> list[Hypothesis]:
    """Those that are not plainly true. The first call also adds both forms of each to the context's rows."""
    found: list[Hypothesis] | None = ctx.passing.get("hypotheses")
    if found is None:
        found = ctx.passing["hypotheses"] = []
        rows = len(ctx.rows)
        try:
            for fact in ctx.facts:
                if fact.statement.op in COMPARISONS:
                    _add(ctx, fact, found)
        except BaseException:
            ctx.passing.pop("hypotheses", None)
            raise
        if len(ctx.rows) > rows:
            ctx.passing.clear()
            ctx.passing["hypotheses"] = found
    return found


def _add(ctx: Context, fact: Theorem, found: list[Hypothesis]) -> None:
    try:
        hypothesis = prepared(ctx, fact)
    except KernelError:  # too large to multiply out
        return
    p, op = hypothesis.core.p, hypothesis.core.op
    value = constant(p)
    if value is None or not satisfies(value, op):
        found.append(hypothesis)
        ctx.add_row(hypothesis.normal)
        ctx.add_row(hypothesis.core)
        has_gap = fact.statement.op == "lt" and all(map(is_integer, fact.statement.args))
        if has_gap and (whole := ctx.prove_all(map(integer, fact.statement.args), -1)):
            _add(ctx, use("integer_gap", *whole, fact), found)


def bounds(ctx: Context, x: Term) -> Iterator[tuple[int, Term]]:
    """(1, b) where a fact says x ≥ b, and (−1, b) where one says x ≤ b, for terms b without x."""
    seen = set()
    for hypothesis in hypotheses(ctx):
        for row in (hypothesis.normal, hypothesis.core):
            if row.op == "eq" or any(x in atom.free and atom is not x for atom in atoms(row.p)):
                continue
            parts = coefficients(row.p, x)
            slope = sign_of(ctx, to_term(parts[1])) if len(parts) == 2 else None
            if slope and slope.strict:
                bound = rhs(normal(ctx, to_term(scale(parts[0], -1)) / to_term(parts[1])))
                if (slope.sign, bound) not in seen and x not in tidy(bound).free:
                    seen.add((slope.sign, bound))
                    yield slope.sign, bound
                break
