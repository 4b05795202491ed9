"""The figures of the five headline lemmas. Their curves are read with each lemma's own definitions."""

from collections.abc import Callable

from symlt.lemmas.lemma import Lemma
from symlt.reading import read
from symlt.teaching.document import say
from symlt.teaching.figures import Curve, Figure, Mark, Range
from symlt.terms.build import conjunction
from symlt.terms.term import Term, num, substitute

MAX_POINTS = 4


def _term(lemma: Lemma, formula: str) -> Term:
    return read(formula, lemma.meanings)[0]


def _curve(lemma: Lemma, formula: str) -> Curve:
    return Curve(read(formula, lemma.meanings | lemma.scope.folded())[0], _term(lemma, formula))


def _bound(lemma: Lemma, axis: tuple[str, float, float], low: str, high: str, **sliders: tuple[float, ...]) -> Figure:
    """`low` under `high`, and the gap between them."""
    return Figure(
        Range(_term(lemma, axis[0]), *axis[1:]),
        [_curve(lemma, low), _curve(lemma, high)],
        [Range(_term(lemma, name), *numbers) for name, numbers in sliders.items()],
        _curve(lemma, f"{high} - ({low})"),
        conjunction(lemma.given),
        caption=[say(f"figure {lemma.name}")],
    )


def _psi(lemma: Lemma) -> Figure:
    return _bound(lemma, ("u", -6, 6), "psi(u)", "u^2/8", p=(0, 1, 0.3))._replace(view=(0, 4.5))


def _cosh(lemma: Lemma) -> Figure:
    return _bound(lemma, ("s", -2, 2), "cosh(s)", "exp(s^2/2)")


def _parabola(lemma: Lemma) -> Figure:
    figure = _bound(lemma, ("s", -2, 10), "-2*t^2/C", "g(s)", t=(0, 2, 1), C=(1, 4, 1))
    best, least = _curve(lemma, "4*t/C"), figure.curves[0]
    return figure._replace(
        curves=figure.curves[::-1],
        gap=Curve(_curve(lemma, "g(s) + 2*t^2/C").label, figure.curves[1].value - least.value),
        marks=[Mark(best.value, least.value)],
        readouts=[best, least],
        view=(-8, 6),
    )


def _binomials(lemma: Lemma) -> Figure:
    figure = _bound(lemma, ("m", 1, 40), "Sum(binomial(m, i), (i, 0, d))", "(E*m/d)^d", d=(1, 12, 4))
    ratio = _curve(lemma, "(E*m/d)^d/S")
    return figure._replace(curves=[*figure.curves, _curve(lemma, "2^m")], gap=ratio, log_y=True)


def _sine(lemma: Lemma) -> Figure:
    m, x, theta = _term(lemma, "m"), _term(lemma, "z"), _curve(lemma, "theta")
    wave = _term(lemma, "sin(theta*z)")
    points = {j: _term(lemma, f"1/10^{j}") for j in range(1, MAX_POINTS + 1)}
    named = _curve(lemma, "x").label
    return Figure(
        Range(named, 10 ** -(MAX_POINTS + 0.5), 0.15),
        [Curve(_curve(lemma, "sin(theta*x)").label, substitute(wave, {x: named}))],
        [Range(m, 1, MAX_POINTS, 3)],
        marks=[Mark(at, substitute(wave, {x: at}), num(j) <= m, j) for j, at in points.items()],
        readouts=[Curve(theta.label / _term(lemma, "pi"), theta.value / _term(lemma, "pi"))],
        labels=(_term(lemma, "y"), (1, 0, 1, 1)),
        caption=[say("figure sine-shatters")],
        log_x=True,
        view=(-1.2, 1.2),
        samples=4000,
    )


GALLERY: dict[str, Callable[[Lemma], Figure]] = {
    "hoeffding-psi": _psi,
    "chernoff-optimum": _parabola,
    "sauer-polynomial-bound": _binomials,
    "cosh-bound": _cosh,
    "sine-shatters": _sine,
}
