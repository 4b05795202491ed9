"""The normal form of a random variable: a polynomial in which events are indicators of plain comparisons.

`and`, `or` and `not` become arithmetic, a comparison becomes 0 ≤ q or 0 = q, and a product of two indicators is reduced
where one event implies, excludes or completes the other. The rules of events are then identities of polynomials.
"""

from itertools import combinations_with_replacement

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, operators, primitive, scale, to_term
from symlt.search.context import Context
from symlt.search.logic import Weighted, chain, combine, lhs, restate, rhs, use
from symlt.search.normal import Relation, normal, reduced
from symlt.search.order import opposite
from symlt.search.probability.outcomes import is_indicator, is_random, random_parts
from symlt.search.probability.quantifiers import entailed
from symlt.search.reduction import gap, split_signs
from symlt.terms.build import FALSE, ZERO, conjunction, conjuncts, eq, indicator, integer, negated, negation
from symlt.terms.random import for_each
from symlt.terms.term import Term, make, replace

_PASSES = 12
_QUANTIFIER_WORK = 2_000
MAX_MONOMIALS = 600


def form(ctx: Context, body: Term) -> Theorem:
    """body = its normal form"""
    return ctx.remember(("random form", body), lambda: _form(ctx, body))


def _form(ctx: Context, body: Term) -> Theorem:
    result = normal(ctx, body)
    for _ in range(_PASSES):
        t = rhs(result)
        distinctions = [atom for atom in atoms(polynomial(t)) if atom.op == "ite" and is_random(atom)]
        equations = [found for atom in distinctions if (found := _simpler(ctx, atom))]
        if len(polynomial(t)) > MAX_MONOMIALS:
            break
        if equations:
            step = rules.congruence(t, replace(t, {lhs(e): rhs(e) for e in equations}), tuple(equations))
        elif distinctions and (fewer := _products(ctx, t)):
            step = fewer
        else:
            break
        result = chain(result, step, normal(ctx, rhs(step)))
    return result


def implication(ctx: Context, p: Term, q: Term, depth: int = -1) -> Theorem | None:
    """p → q"""
    found = rules.assume(p) if p is q else ctx.assuming(p).prove(q, depth)
    return found and rules.discharge(p, found)


def equivalent(ctx: Context, p: Term, q: Term, depth: int = -1) -> Theorem | None:
    """The indicators of two events are equal."""
    forth = implication(ctx, p, q, depth)
    back = forth and implication(ctx, q, p, depth)
    return use("indicator_equivalent", forth, back) if forth and back else None


def _simpler(ctx: Context, atom: Term) -> Theorem | None:
    return ctx.remember(("indicator", atom), lambda: _rewrite(ctx, atom))


def _rewrite(ctx: Context, atom: Term) -> Theorem | None:
    p = atom.args[0]
    if not is_indicator(atom):
        return use("ite_indicator", P=p, x=atom.args[1], y=atom.args[2])
    if (denied := negated(p)) is not None:
        never = use("ite_false", rules.discharge(FALSE, rules.assume(FALSE)), x=1, y=0)
        step = use("indicator_implies", P=denied, Q=FALSE)
        return combine(eq(atom, 1 - indicator(denied)), step, (indicator(denied), never))
    if p.op in ("and", "or", "implies"):
        return use(f"indicator_{p.op}", P=p.args[0], Q=p.args[1])
    if (every := as_universal(ctx, p)) and (forth := _entailed(ctx, p, every)):
        return (back := _entailed(ctx, every, p)) and use("indicator_equivalent", forth, back)
    if (parts := by_parts(p)) and (same := equivalent(ctx, p, parts, 0)):
        return same
    if p.op == "lt":
        return use("indicator_lt", x=p.args[0], y=p.args[1])
    if p.op == "le":
        a, b = p.args
        for name, size, level in (("indicator_abs_le", a, b), ("indicator_le_abs", b, a)):
            if size.op == "abs" and is_random(size):
                return use(name, x=size.args[0], y=level)
    return _comparison(ctx, p) if p.op in ("le", "eq") else None


def by_parts(p: Term) -> Term | None:
    """A comparison with the larger or the smaller of two variables, as a comparison with each."""
    for place, side in enumerate(p.args) if p.op in ("le", "lt") else ():
        if side.op in ("max", "min") and is_random(side):
            each = (side.op == "max") == (place == 0)
            return make("and" if each else "or", *[replace(p, {side: part}) for part in side.args])
    return None


def _entailed(ctx: Context, p: Term, q: Term) -> Theorem | None:
    return ctx.search.within(_QUANTIFIER_WORK, lambda: entailed(ctx, p, q))


def _comparison(ctx: Context, p: Term) -> Theorem | None:
    same = normal(ctx, gap(p))
    q = polynomial(rhs(same))
    if not q:
        return None
    if any(coefficient.op != "num" for monomial, coefficient in random_parts(q) if monomial) or "div" in operators(p):
        core = to_term(_unit(polynomial(split_signs(ctx, gap(p), strict=True).core), p.op))
        if core is not to_term(_unit(q, p.op)) and (found := equivalent(ctx, p, make(p.op, ZERO, core))):
            return found
    plain = make(p.op, ZERO, to_term(unit := _unit(q, p.op)))
    if plain is p:
        return None
    ratio = next(unit[m] / q[m] for m in q)
    forth = combine(plain, (ratio, rules.assume(p)), (ratio, same))
    back = combine(p, (1 / ratio, rules.assume(plain)), (-1, same))
    return use("indicator_equivalent", rules.discharge(p, forth), rules.discharge(plain, restate(p, back)))


def _unit(q: Polynomial, op: str) -> Polynomial:
    """The multiple with coprime whole coefficients: a positive multiple, for an inequality."""
    content, unit = primitive(q)
    return unit if content > 0 or op == "eq" else scale(unit, -1)


def ranged(ctx: Context, p: Term) -> tuple[Term, Term, Term, Term] | None:
    """The index, bounds and body of a statement about all, or about some, integers of a range."""
    k = ctx.fresh("κ", p, integer=True)
    rest, parts = p.args[0](k) if p.args[0].sort[0] == k.sort else p, list[Term]()
    while p.op == "forall" and rest.op == "implies" and negated(rest) is None:
        parts, rest = parts + conjuncts(rest.args[0]), rest.args[1]
    parts = parts if p.op == "forall" else conjuncts(rest)
    bounds = [q for q in parts if q.op == "le" and not is_random(q)]
    low = next((q for q in bounds if q.args[1] is k and k not in q.args[0].free), None)
    high = next((q for q in bounds if q.args[0] is k and k not in q.args[1].free), None)
    if low is None or high is None or integer(k) not in parts:
        return None
    others = [q for q in parts if q not in (low, high, integer(k))]
    if p.op == "exists":
        return k, low.args[0], high.args[1], conjunction(others)
    return k, low.args[0], high.args[1], make("implies", conjunction(others), rest) if others else rest


def complement(event: Term) -> Term:
    return opposite(event) if event.op in ("le", "lt") else negated(event) or negation(event)


def as_universal(ctx: Context, p: Term) -> Term | None:
    """An event about the members of a family, as "each member is so" or as its negation. None if it has that form."""
    if p.op in ("forall", "exists") and (found := ranged(ctx, p)):
        k, low, high, body = found
        every = for_each(k, low, high, body if p.op == "forall" else complement(body))
        return None if every is p else every if p.op == "forall" else negation(every)
    for place in (0, 1) if p.op in ("le", "lt") else ():
        extreme = p.args[place]
        if extreme.op in ("maximum", "minimum") and is_random(extreme):
            k = ctx.fresh("κ", p, integer=True)
            body = replace(p, {extreme: extreme.args[0](k)})
            each = (extreme.op == "maximum") == (place == 0)
            every = for_each(k, extreme.args[1], extreme.args[2], body if each else complement(body))
            return every if each else negation(every)
    return None


def _products(ctx: Context, t: Term) -> Theorem | None:
    p = polynomial(t)
    pairs = {
        pair: None
        for monomial in p
        for pair in combinations_with_replacement(dict.fromkeys(filter(is_indicator, monomial)), 2)
        if pair[0] is not pair[1] or monomial.count(pair[0]) > 1
    }
    relations: list[Relation] = [(pair, found) for pair in pairs if (found := _product(ctx, *pair))]
    parts: list[Weighted] = []
    result = reduced(ctx, p, relations, parts)
    return combine(eq(t, to_term(result)), *parts) if parts else None


def _product(ctx: Context, a: Term, b: Term) -> Theorem | None:
    p, q = a.args[0], b.args[0]
    if p is not q and not (_sources(p) and _sources(p) == _sources(q)):
        return None
    for first, second in ((p, q), (q, p)):
        if found := implication(ctx, first, second):
            return use("indicator_within", found, P=first, Q=second)
    if found := implication(ctx, p, negation(q)):
        return use("indicator_disjoint", found, P=p, Q=q)
    return (found := implication(ctx, negation(p), q)) and use("indicator_covering", found, P=p, Q=q)


def _sources(p: Term) -> set[Term]:
    return set(filter(is_random, atoms(polynomial(p.args[1])))) if p.op in ("le", "eq") else set()
