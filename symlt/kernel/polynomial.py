"""Terms as polynomials with rational coefficients.

Sums, products, literal natural powers and division by a non-zero constant are multiplied out. Any other quotient a/b
is a times the atom 1/b, and every other term is an atom. Nothing is cancelled, so identities hold for total functions.
The polynomial of a comparison is its right side minus its left.
"""

from operator import attrgetter

from flint import fmpq

from symlt.kernel.theorem import require
from symlt.terms.build import ONE
from symlt.terms.term import Term

Monomial = tuple[Term, ...]  # atoms, with repeats, sorted by `order`
Polynomial = dict[Monomial, fmpq]  # no coefficient is 0; never changed once returned

MAX_EXPONENT = 64  # a higher power is an atom, unless its base is constant
MAX_BITS = 100_000  # so is a constant power with more bits than this
MAX_PRODUCT = 400_000  # pairs of monomials in one product or power; long coefficients count as many
MAX_DEGREE = 5_000  # of a power
_FEW = 100
_ZERO, _UNIT = fmpq(0), fmpq(1)
_order = attrgetter("order")


def add_to(total: Polynomial, p: Polynomial, scale: fmpq | int = 1) -> Polynomial:
    """Add `scale * p` to `total`, in place."""
    scaled = scale != 1
    for monomial, value in p.items():
        if scaled:
            value = value * scale
        if monomial in total:
            value = value + total[monomial]
        if value:
            total[monomial] = value
        else:
            total.pop(monomial, None)
    return total


def height(p: Polynomial) -> int:
    """The bits of the longest coefficient."""
    return max(map(fmpq.height_bits, p.values()), default=0)


def multiply(p: Polynomial, q: Polynomial, repeats: int = 1) -> Polynomial:
    """`repeats` counts this product and those, no smaller, that are sure to follow."""
    if (pairs := len(p) * len(q) * repeats) > _FEW:
        require(pairs * (1 + (height(p) * height(q) >> 22)) <= MAX_PRODUCT, "the polynomials are too large")
    total: Polynomial = {}
    for m, a in p.items():
        for n, b in q.items():
            if not m or not n or m[-1].order <= n[0].order:
                monomial = m + n
            else:
                monomial = n + m if n[-1].order < m[0].order else tuple(sorted(m + n, key=_order))
            total[monomial] = total[monomial] + a * b if monomial in total else a * b
    return total if all(total.values()) else {monomial: value for monomial, value in total.items() if value}


def constant(p: Polynomial) -> fmpq | None:
    """The value of a polynomial without atoms."""
    return _ZERO if not p else p.get(()) if len(p) == 1 else None


def polynomial(t: Term) -> Polynomial:
    result: Polynomial | None = t.poly
    if result is None:
        result = t.poly = _expand(t)
    return result


def difference(relation: Term) -> Polynomial:
    """Right side minus left side."""
    return relation.poly or polynomial(relation)


def _expand(t: Term) -> Polynomial:
    op = t.op
    if op == "num":
        return {(): t.value} if t.value else {}
    if op == "add" or op == "sub":
        return add_to(dict(polynomial(t.args[0])), polynomial(t.args[1]), 1 if op == "add" else -1)
    if op in ("le", "lt", "eq"):
        return add_to(dict(polynomial(t.args[1])), polynomial(t.args[0]), -1)
    if op == "neg":
        return add_to({}, polynomial(t.args[0]), -1)
    if op == "mul":
        return multiply(polynomial(t.args[0]), polynomial(t.args[1]))
    if op == "div":
        divisor = constant(polynomial(t.args[1]))
        return multiply(polynomial(t.args[0]), {(): 1 / divisor} if divisor else {(ONE / t.args[1],): _UNIT})
    if op == "pow" and t.args[1].op == "num" and t.args[1].value.q == 1 and t.args[1].value >= 0:
        base, exponent = polynomial(t.args[0]), int(t.args[1].value)
        value = constant(base)
        if value and value.height_bits() * exponent <= MAX_BITS:
            return {(): value**exponent}
        if exponent <= MAX_EXPONENT and not value:
            require(max(map(len, base), default=0) * exponent <= MAX_DEGREE, "the degree is too large")
            result: Polynomial = base if exponent else {(): _UNIT}
            for left in range(exponent - 1, 0, -1):
                result = multiply(result, base, left)
            return result
    return {(t,): _UNIT}
