"""The normal form of a floor or a ceiling: whole terms come out of it."""

from flint import fmpq

from symlt.kernel import rules
from symlt.kernel.polynomial import Polynomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import monomial_term, subtract, to_term
from symlt.search.context import Context
from symlt.search.logic import combine, restate, use
from symlt.search.order import atom_facts
from symlt.terms.build import integer
from symlt.terms.term import Term, make, num


def _bounds(op: str, n: Term, x: Term) -> tuple[Term, Term]:
    return (n <= x, x < n + 1) if op == "floor" else (x <= n, n < x + 1)


def rounded(ctx: Context, atom: Term) -> Theorem | None:
    op, x = atom.op, atom.args[0]
    p = polynomial(x)
    if not any(p):
        value = p.get((), fmpq(0))
        n = num(int(value.floor() if op == "floor" else value.ceil()))
        return use(f"{op}_unique", rules.literal(integer(n)), *map(combine, _bounds(op, n, x)))
    whole: Polynomial = {m: c for m, c in p.items() if c.q == 1 and (not m or ctx.quick(integer(monomial_term(m))))}
    if not whole:
        return None
    rest = to_term(subtract(p, whole))
    n = to_term(whole) + make(op, rest)
    is_whole = ctx.quick(integer(to_term(whole)))
    return is_whole and use(
        f"{op}_unique",
        use("integer_add", is_whole, use(f"integer_{op}", x=rest)),
        *map(restate, _bounds(op, n, x), atom_facts(make(op, rest))),
    )
