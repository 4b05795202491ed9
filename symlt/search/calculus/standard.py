"""Definite integrals that have no antiderivative: those of Euler, and the Fourier transform of a Gaussian.

An affine change of variable first brings the range to (0, ∞) or (0, 1). The whole line is cut at 0.
"""

from symlt.kernel.polynomial import Monomial, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import collect, monomial_term, operators, tidy, to_term
from symlt.search.calculus.antiderivatives import shape
from symlt.search.calculus.integrals import alike, by_monomials, combined, join
from symlt.search.calculus.spans import Span
from symlt.search.logic import use
from symlt.search.normal import normal
from symlt.terms.build import INFINITY, ONE, ZERO, point
from symlt.terms.term import Term, lam, num


def standard(span: Span, f: Term, depth: int) -> Theorem | None:
    ctx, t, function = span.ctx, span.t, lam(span.t, f)
    if "app" in operators(f):
        return None
    if not span.low.args and not span.high.args:
        halves = Span(ctx, span.low, point(ZERO), function), Span(ctx, point(ZERO), span.high, function)
        left = standard(halves[0], function(halves[0].t), depth)
        right = left and standard(halves[1], function(halves[1].t), depth)
        return left and right and join(ctx, left, right, depth)
    if span.low.args and span.high.args:
        x, y = span.low.args[0], span.high.args[0]
        order = ctx.prove(x < y, depth)
        found = order and _in_range(span, lam(t, (y - x) * function(x + (y - x) * t)), point(ONE), depth)
        return order and found and use("integral_stretched", found, order, f=function, x=x, y=y)
    (x,) = span.low.args or span.high.args
    found = _in_range(span, lam(t, function(x + t if span.low.args else x - t)), INFINITY, depth)
    return found and use("integral_rightward" if span.low.args else "integral_leftward", found, f=function, x=x)


def _in_range(outer: Span, function: Term, high: Term, depth: int) -> Theorem | None:
    span = Span(outer.ctx, point(ZERO), high, function)

    def tabled(monomial: Monomial) -> Theorem | None:
        entry, f = _looked_up(span, monomial, depth), monomial_term(monomial)
        return entry and (alike(span, entry, f, depth) or alike(span, combined([(-ONE, entry)]), f, depth))

    return by_monomials(span, normal(span.inner, function(span.t)), tabled, depth)


def _looked_up(span: Span, monomial: Monomial, depth: int) -> Theorem | None:
    t, given = span.t, {}
    powers, exponent = shape(monomial, t)
    a = tidy(powers.pop(t, ZERO) + 1)
    decay = collect(polynomial(exponent), lambda atom: t in atom.free)
    if span.high is INFINITY and len(decay) == 1:
        ((inner, rate),) = decay.items()
        name, numbers = "gamma_integral", [a, tidy(-to_term(rate)), shape(inner, t).powers.get(t, ZERO)]
        if powers:
            wave = next(iter(powers))
            if len(powers) > 1 or wave.op != "cos" or (a, numbers[2], powers[wave]) != (ONE, num(2), ONE):
                return None
            name, numbers, given = "gaussian_wave", numbers[1:2], {"b": tidy(lam(t, wave.args[0])(1))}
    elif span.high is not INFINITY and not decay and powers:
        name, numbers = "beta_integral", [a, tidy(sum(powers.values(), ONE))]
    else:
        return None
    positive = span.ctx.prove_all([number > 0 for number in numbers], depth)
    return use(name, *positive, **given) if positive else None
