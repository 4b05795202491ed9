"""The derived rules that the methods share."""

import pytest

from symlt.kernel import rules
from symlt.kernel.polynomial import polynomial
from symlt.kernel.theorem import KernelError
from symlt.search.algebra import factor
from symlt.search.logic import at_values, combine
from symlt.search.order import cancel, from_opposite, next_integer, opposite, ruled_out, times
from symlt.search.rows import UNIT_ROW, Row, contradiction
from symlt.terms.build import FALSE, ONE, ZERO, integer, negation
from symlt.terms.term import num, var

x, y = var("x"), var("y")
assume = rules.assume


def test_a_product_is_strict_only_if_both_factors_are():
    assert times(assume(x > 0), assume(y > 0)).statement is (x * y > 0)
    assert times(assume(x > 0), assume(y >= 0)).statement is (x * y >= 0)


def test_cancelling_needs_a_positive_weight_or_a_positive_product():
    assert cancel(assume(x > 0), assume(x * y >= 0)).statement is (y >= 0)
    assert cancel(assume(x >= 0), assume(x * y > 0)).statement is (y > 0)
    with pytest.raises(KernelError):
        cancel(assume(x >= 0), assume(x * y >= 0))


@pytest.mark.parametrize("goal", [x <= y, x < y])
def test_an_indirect_proof_discharges_the_opposite(goal):
    known = assume(x + 1 <= y)
    found = from_opposite(goal, combine(FALSE, known, assume(opposite(goal))))
    assert (found.statement, found.hypotheses) == (goal, known.hypotheses)
    assert ruled_out(opposite(goal), known).statement is negation(opposite(goal))


def test_the_next_integer():
    assert next_integer(assume(integer(x)), assume(x > 3)).statement is (num(3) + 1 <= x)


def test_values_are_put_in_at_once_and_unused_premises_are_dropped():
    general = combine(x - y < ONE, assume(x <= y))
    found = at_values(general, {x: y, y: x}, [(x <= y, assume(y <= x)), (x > ZERO, assume(y > ZERO))])
    assert (found.statement, found.hypotheses) == (y - x < ONE, {y <= x})


def test_rows_clash_only_through_a_strict_one():
    def clash(*comparisons):
        return contradiction([UNIT_ROW, *(Row.of(assume(p)) for p in comparisons)], lambda _: None)

    assert clash(x <= y, y <= x) is None
    assert combine(FALSE, *[(weight, row.theorem) for weight, row in clash(x <= y, 2 * y < 2 * x)]).statement is FALSE


def test_a_huge_polynomial_is_left_unfactored():
    assert len(factor(polynomial(x**64 - 1))[1]) == 7
    huge = polynomial((x**64) ** 8 - 1)
    assert factor(huge) == (1, [(huge, 1)])
