"""Map the domain to the positive orthant, where a polynomial with no negative coefficient is not negative.

If some coefficient stays negative, the orthant is cut along t = 0 or s = t, and each half is mapped to the whole again
(successive difference substitution). That covers every ordering of symmetric variables, and finds rational zeros.
"""

from itertools import combinations

from flint import fmpq, fmpq_mpoly

from symlt.kernel.polynomial import Polynomial
from symlt.search.algebra import scale
from symlt.search.polynomial.charts import FREE, Chart, put, terms_of
from symlt.search.polynomial.cone import by_sign, from_absurd, relation
from symlt.search.polynomial.system import System
from symlt.search.rows import UNIT_ROW, Row

MAX_TERMS = 2000
MAX_DEPTH = 14


def _negativity(q: fmpq_mpoly) -> float:
    coefficients = q.coeffs()
    below = -sum([c for c in coefficients if c < 0], fmpq(0))
    return float(below / sum(map(abs, coefficients))) ** 0.5 if below else 0.0


class _Cuts:
    def __init__(self, system: System, cuts: int) -> None:
        self.spend, self.cuts = system.spend, cuts

    def prove(self, chart: Chart, depth: int) -> Row | None:
        while True:
            self.spend(6 + 3 * len(chart.rows) + len(chart.goal) // 3)
            if found := chart.conclusion() or self._absurd(chart):
                self.spend(10 * len(chart.goal))
                return found
            following = chart.step() if len(chart.goal) <= MAX_TERMS else None
            if following is None:
                break
            chart = following
        self.cuts -= 1
        if self.cuts < 0 or depth >= MAX_DEPTH or len(chart.goal) > MAX_TERMS:
            return None
        chart = chart._replace(rows=tuple([(q, row) for q, row in chart.rows if not chart.is_nonnegative(q)]))
        loose = [n for n, d in enumerate(chart.goal.degrees()) if d > 0 and n not in chart.grouped]
        cut = self._forced_cut(chart)
        if cut is None:
            if len({sum([e[n] for n in loose]) for e in chart.goal.monoms()}) > 1:
                chart = chart.homogenized(loose, UNIT_ROW, chart.goal.context().gen(len(chart.generators)))
            cut = self._best_cut(chart)
        if cut is None:
            return None

        def case(row: Row) -> Row | None:
            return self.prove(chart._replace(rows=((cut if row.op == "le" else -cut, row), *chart.rows)), depth + 1)

        return by_sign(chart.expanded(cut), relation(chart.strict), case)

    def _absurd(self, chart: Chart) -> Row | None:
        for q, row in chart.rows:
            if chart.is_nonnegative(-q) and (row.op == "lt" or chart.has_positive_term(q)):
                return from_absurd(chart.p, "lt", [(1, row), (1, chart.row(scale(row.p, -1), -q))])
        return None

    def _forced_cut(self, chart: Chart) -> fmpq_mpoly | None:
        """At 0 for a free generator; else across a linear hypothesis that has not been absorbed."""
        ring, degrees = chart.goal.context(), chart.goal.degrees()
        for n, generator in enumerate(chart.generators):
            if generator.op == FREE and degrees[n] > 0:
                return ring.gen(n)
        for q, _ in chart.rows:
            if q.total_degree() == 1 and all(d > 0 for d, k in zip(degrees, q.degrees(), strict=True) if k):
                terms = terms_of(q)
                pair = [term for term in terms if term[1] > 0][:1] + [term for term in terms if term[1] < 0][:1]
                if len(pair) == 2 < len(terms):
                    return ring.from_dict(dict(pair))
        return None

    def _best_cut(self, chart: Chart) -> fmpq_mpoly | None:
        goal, ring = chart.goal, chart.goal.context()
        if goal.is_zero() or (sum(goal.coeffs()) < 0 and all(sum(q.coeffs()) >= 0 for q, _ in chart.rows)):
            return None
        if not chart.rows and min(goal.coeffs()[0], goal.coeffs()[-1]) < 0:  # a vertex of Newton's polytope
            return None
        best, least = None, 0.0
        for i, j in combinations([n for n, d in enumerate(goal.degrees()) if d > 0], 2):
            s, t = ring.gen(i), ring.gen(j)
            self.spend(4 + len(goal))
            score = _negativity(put(goal, i, s + t)) + _negativity(put(goal, j, s + t))
            if best is None or score < least:
                best, least = s - t, score
        return best if not chart.is_nonnegative(goal) else None


def by_orthant(system: System, p: Polynomial, strict: bool, cuts: int = 0) -> Row | None:
    return _Cuts(system, cuts).prove(Chart.of(system, p, strict), 0)
