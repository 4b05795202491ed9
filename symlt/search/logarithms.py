"""Take logarithms of both sides to bring an exponent down, or exponentials to merge logarithms."""

from collections.abc import Iterator

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, multiply, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, collect, key, operators, primitive, scale, subtract, to_term
from symlt.search.connectives import by_either
from symlt.search.context import Context, memo
from symlt.search.hypotheses import hypotheses
from symlt.search.logic import combine, restate, use
from symlt.search.methods.method import CASES
from symlt.search.normal import normal_polynomial
from symlt.search.order import times
from symlt.search.reduction import gap, supersede
from symlt.search.splitting import by_sign_of, in_normal_form, vanishing
from symlt.terms.build import ONE, eq, exp, log
from symlt.terms.term import Term, make


def _is_exponential(atom: Term) -> bool:
    return atom.op == "exp" and bool(atom.free)


def _sides(ctx: Context, p: Polynomial) -> Iterator[tuple[Term, Term]]:
    """Ways to write p as high − low, where one side is a single product with exponentials, positive at the samples."""
    groups = collect(p, _is_exponential)
    if not 2 <= len(groups) <= 8:
        return
    seen = set()
    for group in sorted(groups, key=len, reverse=True):
        part = multiply({group: fmpq(1)}, groups[group])
        signs = ctx.samples.signs(to_term(groups[group])) - {0}
        simple = all(len(m) < 2 and all(a.op == "var" for a in m) for atom in group for m in polynomial(atom.args[0]))
        if len(signs) == 1 and (len(groups) == 2 or not simple):
            rest = subtract(p, part)
            low, high = (rest, part) if 1 in signs else (part, rest)
            pair = to_term(scale(low, -1)), to_term(high)
            if pair not in seen:
                seen.add(pair)
                yield pair


def _through_logarithms(ctx: Context, op: str, low: Term, high: Term, depth: int) -> Theorem | None:
    """low ~ high, for positive terms."""
    positive = ctx.prove_all([low > 0, high > 0], depth - 1)
    if positive is None:
        return None
    inner = ctx if all(ctx.lasting.get(("searched", p.statement)) is None for p in positive) else ctx.knowing(*positive)
    found = in_normal_form(inner, make(op, log(low), log(high)), depth - 1)
    if found is None:
        return None
    if op == "eq":
        return use("log_injective", *positive, found)
    return ctx.note(use(f"{op}_of_logs", *positive, found), "logarithms", low, high)


def by_logarithms(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """For a goal with two exponential parts."""
    p = polynomial(gap(goal))
    if len(collect(p, _is_exponential)) != 2 or any(atom.op == "log" and atom.free for atom in atoms(p)):
        return None
    if any(atom.op in CASES and "exp" in operators(atom) for atom in atoms(p)):
        return None
    if len(p) > 3 and all(atom.args[0].op == "var" for atom in atoms(p) if _is_exponential(atom)):
        return None  # the derivative will serve better
    if any(atom.op == "pow" or "lam" in operators(atom) for atom in atoms(p)):  # their signs have yet to be found
        return by_isolating(ctx, goal, depth)
    if next(_sides(ctx, p), None) and len(p) <= 3:
        supersede(ctx, goal, "by_logarithms")
    return by_isolating(ctx, goal, depth + 1 + (len(p) <= 3))


def by_isolating(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Put one exponential part alone on a side, and take logarithms."""
    depth -= 1
    for low, high in list(_sides(ctx, polynomial(gap(goal))))[:2]:
        signs = ctx.samples.signs(low)
        if goal.op != "eq" and signs == {1} and len(polynomial(low)) == 1 and (either := vanishing(ctx, [low])):
            return by_either(ctx, either, goal, depth)
        if goal.op != "eq" and 1 in signs and signs != {1} and not ctx.quick(low > 0):
            return by_sign_of(ctx, -low, goal, depth)
        if found := _through_logarithms(ctx, goal.op, low, high, depth):
            return restate(goal, found)
        if goal.op != "eq" and not ctx.quick(low > 0) and not ctx.quick(low <= 0):
            return by_sign_of(ctx, -low, goal, depth)
    return None


def merged_logarithms(p: Polynomial) -> list[tuple[Polynomial, Polynomial]]:
    """Pairs (w, s) with p = Σ w·s + a rest, where each s is a sum of logarithms with whole coefficients."""
    found: dict[object, tuple[Polynomial, Polynomial]] = {}
    for group, coefficient in collect(p, lambda atom: atom.op == "log").items():
        if len(group) == 1:
            content, w = primitive(coefficient)
            found.setdefault(key(w), (w, {}))[1][group] = content
    pairs = []
    for w, logarithms in found.values():
        size = abs(primitive(logarithms)[0])
        pairs.append((scale(w, size), scale(logarithms, 1 / size)))
    return pairs


def by_exponentials(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    p = polynomial(gap(goal))
    pairs = merged_logarithms(p)
    if len(pairs) != 1:
        return None
    w, logarithms = pairs[0]
    rest = subtract(p, multiply(w, logarithms))
    nested = any("exp" in operators(atom) for atom in atoms(logarithms))
    if (rest and (any(w) or (any(rest) and not nested))) or max(map(abs, logarithms.values())) > 12:
        return None
    if any(len(set(monomial)) < len(monomial) for monomial in rest):
        return None
    weight = to_term(w)
    weight = weight if ctx.quick(weight > 0) else -weight
    positive = ctx.quick(weight > 0)
    exponent = gap(goal) / weight
    found = positive and ctx.prove(make(goal.op, ONE, exp(exponent)), depth - bool(rest))
    if not positive or not found:
        return None
    signed = use(f"{goal.op}_of_exp", found)
    same = ctx.quick(eq(weight * exponent, gap(goal)))
    return same and ctx.note(combine(goal, times(positive, signed), same), "exponentials")


def by_logarithms_of_facts(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """Learn log(a) ~ log(b) from a fact a ~ b with exponentials, or whose parts the goal has under logarithms."""
    if "logarithms of facts" in ctx.lasting:
        return None
    found, present = [], atoms(normal_polynomial(ctx, gap(goal)))
    for hypothesis in hypotheses(ctx):
        row = hypothesis.core
        pairs = list(_sides(ctx, row.p))[:1]
        if not pairs and len(row.p) == 2 and len(atoms(row.p)) > 1 and all(log(a) in present for a in atoms(row.p)):
            low = to_term({m: -c for m, c in row.p.items() if c < 0})
            pairs = [(low, to_term({m: c for m, c in row.p.items() if c > 0}))]
        for low, high in pairs:
            if row.op == "eq":
                found.append(rules.congruence(log(low), log(high), (combine(eq(low, high), row.theorem),)))
            elif positive := ctx.quick(low > 0):
                found.append(use(f"log_{row.op}", positive, restate(make(row.op, low, high), row.theorem)))
    if not found:
        return None
    inner = memo(ctx.passing, "with logarithms", lambda: ctx.knowing(*found))
    inner.lasting["logarithms of facts"] = True
    return inner.prove(goal, depth - 1)
