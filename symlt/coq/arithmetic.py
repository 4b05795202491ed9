"""The steps `linear` and `enclose`, each as a lemma about real variables that the proof then applies to its atoms.

Steps of one shape share a lemma, and Coq computes without ever looking inside an atom.
"""

from functools import lru_cache
from typing import NamedTuple

from flint import arb, ctx, fmpz

from symlt.coq.statement import APPLICATION, ATOM, Printer, numeral
from symlt.kernel.interval import Box, Interval, enclosure
from symlt.kernel.polynomial import constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.terms.build import FALSE
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, make, var

SPARE_BITS = 32  # Arb and Interval round differently
LARGE_BITS = 200  # of a coefficient, from which Coq computes in machine words
LONG_STEP = 600  # characters of a step from which Coq's virtual machine repays its start


class Step(NamedTuple):
    """A lemma (all but its name), and what to apply it to. The atoms at the places `inverted` stand for 1/atom."""

    lemma: str
    atoms: list[Term]
    premises: tuple[Theorem, ...]
    inverted: frozenset[int] = frozenset()


def _binders(count: int) -> str:
    return f"({' '.join(f'a{index}' for index in range(count))} : R) " if count else ""


def _integer(n: fmpz) -> str:
    return f"({numeral(n)})" if n < 0 else numeral(n)


def _expression(t: Term) -> str:
    if t.op == "var":
        return f"(Atom {t.name[1:]})"
    if t.op == "num":
        top = f"(Num {_integer(t.value.p)})"
        return top if t.value.q == 1 else f"(Div {top} (Num {numeral(t.value.q)}))"
    if t.op == "pow":
        return f"(Pow {_expression(t.args[0])} {t.args[1].value})"
    return f"({t.op.title()} {' '.join(map(_expression, t.args))})"


def _comparison(relation: Term) -> str:
    return f"{relation.op.title()} {' '.join(map(_expression, relation.args))}"


@lru_cache(maxsize=4096)
def _linear_lemma(count: int, large: bool, goal: Term, weights: tuple[Term, ...], known: tuple[Term, ...]) -> str:
    names = [f"a{index}" for index in range(count)]
    printer = Printer({var(name): name for name in names})
    statement = " -> ".join(map(printer.text, (*known, goal)))
    given = "".join(f"(Given {_expression(w)} {_comparison(p)} " for w, p in zip(weights, known, strict=True))
    atoms = "".join(f"(cons {name} " for name in names) + "nil" + ")" * count
    setting = f"{'Symlt.RuleLarge.large' if large else 'small'} {atoms}"
    rule = f"linear_false {setting}" if goal is FALSE else f"linear {setting} {_comparison(goal)}"
    computed = (
        "ltac:(vm_cast_no_check (eq_refl true))" if large or len(given) + len(rule) > LONG_STEP else "(eq_refl true)"
    )
    return f"{_binders(count)}: {statement}. Proof ({rule} {given}Done{')' * len(known)} {computed})."


def linear(goal: Term, weights: tuple[Term, ...], premises: tuple[Theorem, ...]) -> Step:
    atoms: dict[tuple[Term, bool], Term] = {}
    done: dict[Term, Term] = {}

    def atom(t: Term, inverted: bool = False) -> Term:
        return atoms.setdefault((t, inverted), var(f"a{len(atoms)}"))

    def shape(t: Term) -> Term:
        if t not in done:
            if t.op in ("num", "false"):
                done[t] = t
            elif t.op == "div" and not constant(polynomial(t.args[1])):
                done[t] = shape(t.args[0]) * atom(t.args[1], inverted=True)
            elif t.op not in ("le", "lt", "eq") and (t,) in polynomial(t):
                done[t] = atom(t)
            else:
                done[t] = make(t.op, *[shape(arg) for arg in t.args])
        return done[t]

    shapes = shape(goal), tuple(map(shape, weights)), tuple(shape(premise.statement) for premise in premises)
    inverted = frozenset(index for index, (_, flag) in enumerate(atoms) if flag)
    large = any(c.height_bits() > LARGE_BITS for t in done if t.sort == REAL for c in polynomial(t).values())
    return Step(_linear_lemma(len(atoms), large, *shapes), [t for t, _ in atoms], premises, inverted)


def _turns(ends: Interval | None) -> fmpz | None:
    """How many times 2π brings an interval near 0; none if it is so wide that the kernel knew no more than ±1."""
    if ends is None or not ends[1] - ends[0] < 3:
        return None
    low, high = ends
    mantissa, exponent = low.man_exp()
    with ctx.workprec(max(mantissa.bit_length() + int(exponent), 0) + 2 * SPARE_BITS):
        return (arb(0.5) - (low + high) / (4 * arb.pi())).mid().floor().unique_fmpz()


class _EnclosurePrinter(Printer):
    """Prints a bounded subterm as a variable, and brings the arguments of sine and cosine near 0."""

    def __init__(self, box: Box, precision: int) -> None:
        super().__init__({t: f"a{index}" for index, t in enumerate(box)})
        self.box, self.precision, self.lost_bits = box, precision, 0

    def layout(self, t: Term, bound: tuple[str, ...]) -> tuple[str, int]:
        if t in self.box:
            return self.names[t], ATOM
        if t.op == "pow":
            return f"{self.text(t.args[0], APPLICATION)} ** {t.args[1].value}", 30
        if t.op in ("sin", "cos") and (turns := _turns(enclosure(t.args[0], self.box, self.precision))):
            self.lost_bits = max(self.lost_bits, turns.bit_length())
            return f"turned_{t.op} {_integer(turns)} {self.text(t.args[0], ATOM)}", APPLICATION
        return super().layout(t, bound)


def enclose(goal: Term, bounds: tuple[Theorem, ...], precision: int) -> Step:
    """The lemma concludes that the right side of the goal minus its left side is positive."""
    pairs = {lower.statement.args[1]: (lower, upper) for lower, upper in zip(bounds[::2], bounds[1::2], strict=True)}
    ends = {t: (lower.statement.args[0], upper.statement.args[1]) for t, (lower, upper) in pairs.items()}
    box = {t: (low.value, high.value) for t, (low, high) in ends.items()}
    printer, plain = _EnclosurePrinter(box, precision), Printer({})
    known = "".join(
        f"{plain.text(low)} <= {printer.names[t]} -> {printer.names[t]} <= {plain.text(high)} -> "
        for t, (low, high) in ends.items()
    )
    statement = f"{known}0 < {printer.text(goal.args[1] - goal.args[0])}"
    empty = any(low > high for low, high in box.values())
    tactic = "refute_bounds" if empty else f"enclose {precision + SPARE_BITS + printer.lost_bits}%positive"
    lemma = f"{_binders(len(box))}: {statement}. Proof. {tactic}. Qed."
    return Step(lemma, list(box), tuple(bound for pair in pairs.values() for bound in pair))
