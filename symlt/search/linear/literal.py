"""The inverse of a matrix of rational numbers, or a vector that shows it to have none: for certifying witnesses."""

from flint import fmpq_mat, fmpz_mat

from symlt.kernel import rules
from symlt.kernel.theorem import Theorem
from symlt.search import truth
from symlt.search.context import Context
from symlt.search.ground import Ground
from symlt.search.instances import instance
from symlt.search.logic import detach, lhs, rhs, split, use
from symlt.terms.linear import COLUMN, MAX_WRITTEN, ROW, table
from symlt.terms.term import Term, lam, num


def _ground(ctx: Context) -> Ground:
    return Ground(ctx, lambda goal: ctx.prove(goal, 0))


def _matrix(ground: Ground, entries: Term, size: Term) -> fmpq_mat | None:
    if entries.free or size.op != "num" or size.value.q != 1 or not 1 <= size.value <= MAX_WRITTEN:
        return None
    places = range(1, int(size.value) + 1)
    rows = [[rhs(ground.value(entries(i, j))) for j in places] for i in places]
    return fmpq_mat([[x.value for x in row] for row in rows]) if all(x.op == "num" for r in rows for x in r) else None


def inverted(ctx: Context, entries: Term, size: Term) -> list[Theorem] | None:
    """That the matrix is invertible, and what the entries of its inverse are."""

    def compute() -> list[Theorem] | None:
        ground = _ground(ctx)
        matrix = _matrix(ground, entries, size)
        if matrix is None or not matrix.det():
            return None
        values = table(ROW, [table(COLUMN, list(map(num, row))) for row in matrix.inv().tolist()])
        unique = use("inverse_unique", F=entries, G=lam(ROW, lam(COLUMN, values)), n=size)
        premise = truth.prove(ground, lhs(unique))
        return split(detach(unique, premise)) if premise else None

    return ctx.remember(("inverted", entries, size), compute) if not entries.free else None


def value(ctx: Context, atom: Term) -> Theorem | None:
    """The rule of the normal form for an entry of an inverse."""
    found = inverted(ctx, *atom.args[:2])
    return instance(ctx, found[1], atom.args[2:]) if found else None


def by_null_vector(ctx: Context, goal: Term, depth: int) -> Theorem | None:
    """The method for `not invertible(A, n)`."""
    denied, ground = goal.args[0], _ground(ctx)
    matrix = _matrix(ground, *denied.args) if denied.op == "invertible" else None
    if matrix is None or matrix.det():
        return None
    kernel = fmpz_mat(matrix.numer_denom()[0]).nullspace()[0]
    vector = table(ROW, [num(int(row[0])) for row in kernel.tolist()])
    cancel = use("invertible_cancel", rules.assume(denied), g=lam(ROW, vector))
    vanishes, nonzero = truth.prove(ground, lhs(cancel)), truth.disprove(ground, rhs(cancel))
    return rules.discharge(denied, detach(nonzero, detach(cancel, vanishes))) if vanishes and nonzero else None
