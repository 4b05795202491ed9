"""Normal forms: a term as a polynomial in atoms that are themselves in normal form.

Each operator has a rule that rewrites one atom, given the facts at hand; `RULES` lists them. Products of atoms are then
reduced by x·(1/x) = 1, (√x)² = x, |x|² = x² and sin²x = 1 − cos²x.
"""

from collections.abc import Iterable, Sequence

from symlt.kernel import rules
from symlt.kernel.polynomial import Monomial, Polynomial, difference, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import atoms, divide, is_inverse, leading, monomial_of, to_term, total_degree
from symlt.search.context import Context, load
from symlt.search.logic import Weighted, chain, combine, lhs, reflexive, rhs, use
from symlt.terms.build import ONE, eq, ne
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, replace

# operator: a function of a context and an atom whose real arguments are normal. It gives an equation from the atom
# to a term that is then put in normal form in turn, or None if the atom is normal.
RULES = {
    "div": "atoms.quotients:inverse",
    "exp": "atoms.exponential:exponential",
    "log": "atoms.exponential:logarithm",
    "sinh": "atoms.exponential:by_definition",
    "cosh": "atoms.exponential:by_definition",
    "tanh": "atoms.exponential:by_definition",
    "tan": "atoms.exponential:by_definition",
    "pow": "atoms.powers:power",
    "sqrt": "atoms.powers:root",
    "floor": "atoms.rounding:rounded",
    "ceiling": "atoms.rounding:rounded",
    "abs": "atoms.cases:absolute",
    "min": "atoms.cases:extreme",
    "max": "atoms.cases:extreme",
    "ite": "atoms.cases:conditional",
    "sin": "atoms.circular:circular",
    "cos": "atoms.circular:circular",
    "atan": "atoms.circular:arctangent",
    "erf": "atoms.exponential:by_definition",
    "erfc": "calculus.special:complement",
    "gamma": "calculus.special:gamma",
    **dict.fromkeys(("derivative", "limit", "integral"), "calculus.values:value"),
    **dict.fromkeys(("sum", "product", "maximum", "minimum"), "sums.normal:ranged"),
    "expect": "probability.expectation:expectation",
    "inverse": "linear.literal:value",
    "factorial": "sums.counts:factorial",
    "binomial": "sums.counts:binomial",
}
Relation = tuple[Monomial, Theorem]  # an equation, and the monomial that it removes


def normal(ctx: Context, t: Term) -> Theorem:
    """t = its normal form"""
    return ctx.remember(("normal", t), lambda: _normal(ctx, t))


def is_plain(ctx: Context, p: Polynomial) -> bool:
    """Whether `p` is in normal form for having no atoms but variables that nothing defines."""
    return not [atom for monomial in p for atom in monomial if atom.op != "var" or atom in ctx.definitions]


def normal_polynomial(ctx: Context, t: Term) -> Polynomial:
    return polynomial(rhs(normal(ctx, t)))


def _normal(ctx: Context, t: Term) -> Theorem:
    p = polynomial(t)
    ctx.spend(3 + len(p))
    parts: list[Weighted] = []
    plain = is_plain(ctx, p)
    equations = [] if plain else [found for atom in atoms(p) if (found := _atom(ctx, atom))]
    if equations:
        flat = to_term(p)
        after = replace(flat, {lhs(equation): rhs(equation) for equation in equations})
        parts.append(
            (1, equations[0] if flat is lhs(equations[0]) else rules.congruence(flat, after, tuple(equations)))
        )
        p = polynomial(after)
        ctx.spend(3 + len(p))
    p = p if plain else reduced(ctx, p, relations(ctx, p), parts)
    result = to_term(p)
    if len(parts) == 1 and parts[0][1].statement is eq(t, result):
        return parts[0][1]
    return combine(eq(t, result), *parts) if parts or result is not t else reflexive(t)


def reduced(ctx: Context, p: Polynomial, by: Sequence[Relation], parts: list[Weighted]) -> Polynomial:
    """The remainder r of `p`. `parts` gains the weighted equations that prove p = r."""
    if not by:
        return p
    quotients, remainder = divide(p, [(lead, difference(equation.statement)) for lead, equation in by])
    for quotient, (_, equation) in zip(quotients, by, strict=True):
        if quotient:
            ctx.spend(3 * len(quotient))
            parts.append((-to_term(quotient), equation))
    return remainder


def relations(ctx: Context, p: Polynomial) -> list[Relation]:
    """The relations that can apply to `p`, or to what they turn it into."""
    found: list[Relation] = []
    if total_degree(p) < 2:
        return found
    present = atoms(p)
    for atom in present:
        for relation in filter(None, (_relation(ctx, atom, present), _inverse_root(ctx, atom, p)) if atom.args else ()):
            found.append(relation)
            present.extend(inner for inner in atoms(difference(relation[1].statement)) if inner not in present)
    return found


def _inverse_root(ctx: Context, atom: Term, p: Polynomial) -> Relation | None:
    """(1/√y)² = 1/y"""
    root = atom.args[-1]
    if not is_inverse(atom) or root.op != "sqrt" or all(monomial.count(atom) < 2 for monomial in p):
        return None
    positive = ctx.quick(root.args[0] > 0)
    if positive is None:
        return None
    plain = normal(ctx, ONE / root.args[0])
    return (atom, atom), combine(eq(atom**2, rhs(plain)), use("inverse_root_square", positive), plain)


def _relation(ctx: Context, atom: Term, present: list[Term]) -> Relation | None:
    x = atom.args[-1]
    if is_inverse(atom):
        lead = leading(polynomial(x)) if polynomial(x) else ()
        nonzero = ctx.quick(ne(x, 0)) if lead and lead[0] in present else None
        return (monomial_of((*lead, atom)), use("inverse", nonzero)) if nonzero else None
    if atom.op == "sqrt":
        nonnegative = ctx.quick(x >= 0)
        return ((atom, atom), use("sqrt_square", nonnegative)) if nonnegative else None
    if atom.op in ("abs", "sin"):
        return (atom, atom), use("abs_square" if atom.op == "abs" else "pythagoras", x=x)
    if atom.op == "exp":
        found: Relation | None = load("atoms.exponential:root_relation")(ctx, atom)
        return found
    return None


def _atom(ctx: Context, atom: Term) -> Theorem | None:
    if not atom.args and atom not in ctx.definitions:
        return None
    return ctx.remember(("atom", atom), lambda: _rewrite(ctx, atom))


def _rewrite(ctx: Context, atom: Term) -> Theorem | None:
    if atom in ctx.active:  # a rule, or a side condition of it, has led back here
        ctx.search.misses += 1
        return None
    ctx.active.add(atom)
    try:
        step = ctx.definitions.get(atom) or _inside(ctx, atom)
        if step is None and atom.op in RULES:
            step = load(RULES[atom.op])(ctx, atom)
        return None if step is None or rhs(step) is atom else chain(step, normal(ctx, rhs(step)))
    finally:
        ctx.active.discard(atom)


def _arguments(t: Term) -> Iterable[Term]:
    for arg in t.args:
        if arg.sort == REAL:
            yield arg
        elif _has_arguments(arg):
            yield from _arguments(arg)


def _inside(ctx: Context, atom: Term) -> Theorem | None:
    """Put the real arguments in normal form."""
    if atom.op == "ite":
        return None  # a branch is normalised only where it is taken
    equations = {arg: found for arg in _arguments(atom) if rhs(found := normal(ctx, arg)) is not arg}
    return rules.congruence(atom, _updated(atom, equations), tuple(equations.values())) if equations else None


def _updated(t: Term, equations: dict[Term, Theorem]) -> Term:
    """With the right sides for those of its `_arguments` that have equations."""
    args = [
        rhs(equations[arg]) if arg in equations else _updated(arg, equations) if _has_arguments(arg) else arg
        for arg in t.args
    ]
    return make(t.op, *args)


def _has_arguments(t: Term) -> bool:
    return t.sort != REAL and t.op in ("app", "finite")


def equal(ctx: Context, a: Term, b: Term) -> Theorem | None:
    """a = b, if they have one normal form."""
    if a is b:
        return reflexive(a)
    left, right = normal(ctx, a), normal(ctx, b)
    return combine(eq(a, b), left, (-1, right)) if rhs(left) is rhs(right) else None
