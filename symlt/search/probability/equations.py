"""Equations about expectations among the facts, each solved for the most complicated expectation in its normal form.

So `Var(X) == v` comes to rewrite E[X²] as v + E[X]². A universal equation is solved under its quantifiers.
"""

from collections.abc import Iterator
from itertools import permutations

from symlt.kernel import rules
from symlt.kernel.polynomial import difference
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, scale, size, subtract, to_term
from symlt.search.context import Context
from symlt.search.hypotheses import prepared
from symlt.search.logic import chain, combine, detach, lhs, specialize, split
from symlt.search.probability.outcomes import (
    W,
    applications,
    body_of,
    expectations,
    identity,
    instantiate,
    is_random,
    opened,
)  # fmt: skip
from symlt.terms.build import FALSE, conjuncts, eq
from symlt.terms.term import Term, substitute


def _is_equation(p: Term) -> bool:
    if "expect" not in operators(p) or is_random(p):
        return False
    return any(part.op == "eq" and expectations(part) for part in conjuncts(opened(p)[2]))


def solved(ctx: Context) -> list[Theorem]:
    shared = ctx.search.shared
    if "solving" in shared:  # the equations so far serve to solve the next
        ctx.search.misses += 1
        return list(shared["solving"])
    done: dict[Theorem, list[Theorem]] = ctx.lasting.get("solved", {})
    waiting = [fact for fact in ctx.facts if _is_equation(fact.statement) and fact not in done]
    found = [theorem for theorems in done.values() for theorem in theorems]
    if waiting:
        done, shared["solving"] = dict(done), found
        try:
            for fact in sorted(waiting, key=lambda fact: max(map(size, expectations(opened(fact.statement)[2])))):
                scratch = ctx.only(other for other in ctx.facts if other.statement.op != "eq" or other not in waiting)
                done[fact] = list(_solutions(scratch, fact))
                found += done[fact]
        finally:
            del shared["solving"]
        ctx.lasting["solved"] = done
    return found


def _solutions(ctx: Context, fact: Theorem) -> Iterator[Theorem]:
    p = fact.statement
    if p.op == "forall":
        x = ctx.fresh("i·", p, sort=p.args[0].sort[0])
        for found in _solutions(ctx, specialize(fact, x)):
            yield rules.generalize(x, found) if x in found.statement.free else found
    elif p.op == "implies" and p.args[1] is not FALSE:
        for found in _solutions(ctx.assuming(p.args[0]), detach(fact, rules.assume(p.args[0]))):
            yield rules.discharge(p.args[0], found)
    elif p.op == "and":
        for part in split(fact):
            yield from _solutions(ctx, part) if _is_equation(part.statement) else ()
    elif p.op == "eq":
        forms = prepared(ctx, fact)
        yield from [found for row in (forms.normal, forms.core) if (found := _solve(row.theorem))][:1]


def _solve(equation: Theorem) -> Theorem | None:
    gap = difference(equation.statement)
    present = expectations(*atoms(gap))
    if not present or equation.statement.op != "eq":
        return None
    top = max(present, key=lambda atom: (size(atom), atom.order))
    if (top,) not in gap:
        return None
    rest = to_term(subtract({(top,): gap[top,] / gap[top,]}, scale(gap, 1 / gap[top,])))
    return None if top in expectations(rest) else combine(eq(top, rest), (-1 / gap[top,], equation))


def value(ctx: Context, atom: Term) -> Theorem | None:
    """What the equations say of an expectation in normal form."""
    for theorem in solved(ctx):
        holes, _, conclusion = opened(theorem.statement)
        if size(conclusion.args[0]) > size(atom) or conclusion.args[0].free - set(holes) - atom.free:
            continue
        calls = [args for _, args in applications(body_of(atom)) if args[-1] is W]
        indices = dict.fromkeys(i for args in calls for i in args[:-1] if not i.loose)
        for values in permutations(indices, len(holes)):
            if any(hole.sort != i.sort for hole, i in zip(holes, values, strict=True)):
                continue
            pattern = substitute(conclusion.args[0], dict(zip(holes, values, strict=True)))
            if pattern.args[0] is atom.args[0] and not difference(eq(body_of(pattern), body_of(atom))):
                found = instantiate(ctx, theorem, dict(enumerate(values)))
                if found and pattern is not atom:
                    sides = (atom.args[1], pattern.args[1])
                    same = rules.fact(
                        "expect_equal", (atom.args[0], *sides), (identity(body_of(atom), body_of(pattern)),)
                    )
                    return chain(same, found)
                if found and lhs(found) is atom:
                    return found
    return None
