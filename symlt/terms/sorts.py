"""Sorts, and the signature of every operator.

Every operator is total, as in Coq: 1/0 is some number. `kernel.meaning` says where a term counts as defined.
Integers are the reals that satisfy `integer`. Sequences, vectors and random variables are functions of one real
(an index, an outcome), and matrices are functions of two.
"""

from typing import TypeAlias

Sort: TypeAlias = "str | tuple[Sort, Sort]"

REAL = "real"
PROP = "prop"
POINT = "point"  # a real, or ±∞: where a limit is taken or an integral ends
SPACE = "space"  # a probability space whose outcomes are reals
FUNCTION: Sort = (REAL, REAL)
MATRIX: Sort = (REAL, FUNCTION)
PREDICATE: Sort = (REAL, PROP)


def _all(names: str, *sorts: Sort) -> dict[str, tuple[tuple[Sort, ...], Sort]]:
    return dict.fromkeys(names.split(), (sorts[:-1], sorts[-1]))


# operator: (the sorts of its arguments, the sort of its result)
SIGNATURE = {
    **_all("pi", REAL),
    **_all("neg abs sqrt exp log sin cos tan atan sinh cosh tanh floor ceiling factorial erf erfc gamma", REAL, REAL),
    **_all("add sub mul div pow min max binomial", REAL, REAL, REAL),
    **_all("ite", PROP, REAL, REAL, REAL),
    **_all("true false", PROP),
    **_all("integer", REAL, PROP),
    **_all("le lt eq", REAL, REAL, PROP),
    **_all("and or implies", PROP, PROP, PROP),
    # over the integers from one bound to the other, both included
    **_all("sum product maximum minimum", FUNCTION, REAL, REAL, REAL),
    **_all("series", FUNCTION, REAL, REAL),
    **_all("summable", FUNCTION, REAL, PROP),
    **_all("finite", REAL, POINT),
    **_all("infinity minus_infinity", POINT),
    **_all("before", POINT, POINT, PROP),
    **_all("near", PREDICATE, POINT, PROP),  # holds close to the point, on both sides, except perhaps at it
    **_all("limit", FUNCTION, POINT, REAL),
    **_all("tends", FUNCTION, POINT, POINT, PROP),
    **_all("derivative", FUNCTION, REAL, REAL),
    **_all("has_derivative", FUNCTION, REAL, REAL, PROP),
    **_all("continuous", FUNCTION, REAL, PROP),
    **_all("integral", FUNCTION, POINT, POINT, REAL),  # signed, and improper at both ends
    **_all("has_integral", FUNCTION, POINT, POINT, REAL, PROP),
    **_all("invertible", MATRIX, REAL, PROP),  # as a matrix of this size
    **_all("inverse", MATRIX, REAL, REAL, REAL, REAL),  # of a matrix of this size: the entry in a row and a column
    **_all("expect", SPACE, FUNCTION, REAL),
    **_all("integrable", SPACE, FUNCTION, PROP),
    **_all("is_bounded", FUNCTION, PROP),
    **_all("determined", FUNCTION, FUNCTION, PROP),  # the first is a function of the second
    **_all("has_moment", SPACE, FUNCTION, REAL, PROP),  # |f|ᵖ is integrable, and p > 0
    **_all("independent same_law", SPACE, FUNCTION, FUNCTION, PROP),
    **_all("mutually_independent", SPACE, MATRIX, REAL, REAL, PROP),
    # a product of integrable functions, each of one member of the family whose index satisfies the predicate
    **_all("built_from", SPACE, MATRIX, REAL, REAL, PREDICATE, FUNCTION, PROP),
    **_all("rademacher_law", SPACE, FUNCTION, PROP),
    **_all("bernoulli_law geometric_law poisson_law exponential_law", SPACE, FUNCTION, REAL, PROP),
    **_all("binomial_law uniform_law gamma_law normal_law", SPACE, FUNCTION, REAL, REAL, PROP),
    **_all("point_mass geometric_space poisson_space", REAL, SPACE),
    **_all("mixture", REAL, SPACE, SPACE, SPACE),  # the first space with this probability, and else the second
}
