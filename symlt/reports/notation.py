"""Formulas of a lesson as a book would print them: in LaTeX, and in Unicode for a terminal."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from symlt.teaching.document import Written
from symlt.teaching.tidy import length, tidy
from symlt.terms import build
from symlt.terms.latex import latex
from symlt.terms.sorts import FUNCTION, PROP, REAL, Sort
from symlt.terms.term import Term, fresh, lam, make, rebuild, subterms, var
from symlt.terms.text import expected, opened, spine, text

_HUGE = 90  # subterms; past this, a statement with quantifiers is clearer in its author's shorthand
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_GREEK = re.compile(
    r"\b(alpha|beta|gamma(?!\()|delta|epsilon|eps|zeta|eta|theta|kappa|lambda|lam|mu|nu|xi|pi|rho|sigma|tau|phi|chi|psi"
    r"|omega)(?![a-z])"
)
_BIG = {"sum": "Σ", "series": "Σ", "product": "Π", "maximum": "max", "minimum": "min", "integral": "∫"}
_SPELLINGS = {"eps": "epsilon", "lam": "lamda", "lambda": "lamda"}
_PLAIN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\*\*(\d+)(?![.\d])", lambda found: found[1].translate(_RAISED)),
        (r"\*\*", "^"),
        (r"\b([a-z])(\d)\b", lambda found: found[1] + chr(ord("₀") + int(found[2]))),
        (r"(?<![\w/^.])(\d+)\*(?=[^\W\d]|\()", r"\1"),
        (r"\)\*\(", ")("),
        (r"\*", "·"),
        (r"\bsqrt\(", "√("),
        (r"\boo\b", "∞"),
        (r"\bE\b(?!\[)", "e"),
        (" <= ", " ≤ "),
        (" == ", " = "),
        (" != ", " ≠ "),
        (" -> ", " ⇒ "),
        ("-", "−"),
        ("''", "″"),
        ("'", "′"),
    )
]


def greek(words: str) -> str:
    """With ψ″ for psi''."""
    words = words.replace("''(", "″(").replace("'(", "′(")
    return _GREEK.sub(lambda m: unicodedata.lookup(f"GREEK SMALL LETTER {_SPELLINGS.get(m[1], m[1])}"), words)


def _primed(t: Term) -> Term:
    """With names such as f′ and Σ[i=1…n] for what claim text spells at length, and without brackets after a minus."""
    if t.op == "neg" and t.args[0].op in ("mul", "div"):
        return _primed(make(t.args[0].op, -t.args[0].args[0], t.args[0].args[1]))
    if (event := expected(t)) is not None and event.sort == PROP:
        return var(f"P({_relation(event, _UNICODE)})")
    if t.op == "abs":
        return var(f"|{text(_primed(t.args[0]))}|")
    if t.op in _BIG:
        x, body = opened(t.args[0], t)
        ends = [*(text(_primed(end.args[0] if end.op == "finite" else end)) for end in t.args[1:]), "oo"]
        return var(f"{_BIG[t.op]}[{x.name}={ends[0]}…{ends[1]}]", FUNCTION)(_primed(body))
    if t.op == "derivative":
        x = fresh("x", t)
        body = _primed(t.args[0](x))
        if body.op == "app" and body.args[0].op == "var" and body.args[1] is x:
            return var(body.args[0].name + "'", body.args[0].sort)(_primed(t.args[1]))
    if t.op == "lam":
        x, body = opened(t)
        return lam(x, _primed(body))
    return rebuild(t, [_primed(arg) for arg in t.args]) if t.args else t


def _unicode(t: Term) -> str:
    shown = greek(text(_primed(t)))
    for pattern, replacement in _PLAIN:
        shown = pattern.sub(replacement, shown)
    return shown


class _Notation(NamedTuple):
    term: Callable[[Term], str]
    signs: dict[str, str]


_LATEX = _Notation(
    latex,
    {
        "le": r"%s \le %s", "lt": "%s < %s", "ge": r"%s \ge %s", "gt": "%s > %s", "and": r"%s,\quad %s",
        "iff": r"%s \iff %s", "implies": r"%s \implies %s", "forall": r"%s \quad (%s)", "every": r"\forall %s",
        "integer": r"%s \in \mathbb{Z}", "between": r"%s = %s, \dots, %s", "summable": r"%s \in \mathbb{R}",
        "also": r"%s,\ %s",
    },
)  # fmt: skip
_UNICODE = _Notation(
    _unicode,
    {
        "le": "%s ≤ %s", "lt": "%s < %s", "ge": "%s ≥ %s", "gt": "%s > %s", "and": "%s,  %s", "iff": "%s ⇔ %s",
        "implies": "%s ⇒ %s", "forall": "%s  (%s)", "every": "∀%s", "integer": "%s ∈ ℤ", "between": "%s = %s, …, %s",
        "summable": "%s ∈ ℝ", "also": "%s, %s",
    },
)  # fmt: skip


def _is_plain(p: Term) -> bool:
    return all(part.op in ("le", "lt", "eq", "integer", "app", "var") for part in build.conjuncts(p))


def _universal(t: Term, notation: _Notation) -> str:
    """With the range after the formula: X ≤ 1 (i = 1, …, n)."""
    x, body = opened(t.args[0], t)
    conditions = []
    while body.op == "implies" and build.negated(body) is None and _is_plain(body.args[0]):
        conditions, body = [*conditions, *build.conjuncts(body.args[0])], body.args[1]
    signs, name = notation.signs, notation.term(x)
    whole, bounds = conditions[:1] == [build.integer(x)] if x.sort == REAL else False, conditions[1:]
    if whole and [p.op for p in bounds] == ["le", "le"] and bounds[0].args[1] is x is bounds[1].args[0]:
        span = signs["between"] % (name, notation.term(bounds[0].args[0]), notation.term(bounds[1].args[1]))
    else:
        span = signs["every"] % (signs["integer"] % name if whole else name)
        for p in conditions[whole:]:
            span = signs["also"] % (span, _relation(p, notation))
    return signs["forall"] % (_relation(body, notation), span)


def _relation(t: Term, notation: _Notation, flipped: bool = False) -> str:
    op, args, signs = t.op, t.args, notation.signs
    if op in ("le", "lt"):
        random = [build.OUTCOME in side.free for side in args]
        flipped = flipped or (args[0].op == "num" and bool(args[1].free)) or random == [False, True]
        sides = tuple(map(notation.term, args[::-1] if flipped else args))
        return signs[op.replace("l", "g") if flipped else op] % sides
    if op == "and" and args[0].op == "implies" and t is build.iff(*args[0].args):
        return signs["iff"] % tuple(_relation(p, notation) for p in args[0].args)
    if op == "and":
        first, rest = build.conjuncts(t)[0], build.conjuncts(t)[1:]
        if all(p.op in ("le", "lt", "eq") for p in (first, *rest)) and all(
            p.args[1] is q.args[0] and p.op != "eq" != q.op for p, q in zip((first, *rest), rest, strict=False)
        ):
            shown = notation.term(first.args[0])
            for p in (first, *rest):
                shown = signs[p.op] % (shown, notation.term(p.args[1]))
            return shown
        if _is_plain(t):
            return signs["and"] % tuple(_relation(p, notation, flipped) for p in args)
    if op == "implies" and build.negated(t) is None and all(map(_is_plain, args)):
        return signs["implies"] % tuple(_relation(p, notation, flipped) for p in args)
    if op == "forall":
        return _universal(t, notation)
    if op == "integer":
        return signs[op] % notation.term(args[0])
    if op == "has_derivative":
        return notation.term(build.eq(make("derivative", *args[:2]), args[2]))
    if op == "summable":
        return signs[op] % notation.term(make("series", *args))
    if op == "tends" and args[2].op == "finite":
        return notation.term(build.eq(make("limit", *args[:2]), tidy(args[2].args[0])))
    return notation.term(t)


def _written(formula: Term | Written) -> Written:
    return formula if isinstance(formula, Written) else Written(formula)


def shorthand(formula: Term | Written) -> str | None:
    """The author's own text, where the term that it stands for is too long to read."""
    t, source = _written(formula)
    logical = sum(s.op in ("exists", "forall", "and", "or") for s in subterms(t))
    return source if source and logical > 3 and length(t) > min(_HUGE, len(source)) else None


def _subscripted(t: Term, names: list[str]) -> Term:
    """Entries of these sequences as members of random families, which are the terms that print with a subscript."""
    head, args = spine(t)
    if args and head.name in names and t.sort == REAL and args[-1] is not build.OUTCOME:
        sort: Sort = FUNCTION
        for arg in args[::-1]:
            sort = (arg.sort, sort)
        return var(head.name, sort)(*(_subscripted(arg, names) for arg in args), build.OUTCOME)
    if t.op == "expect" or not t.args:
        return t
    return rebuild(t, [_subscripted(arg, names) for arg in t.args])


def as_latex(formula: Term | Written) -> str:
    written = _written(formula)
    indexed = re.findall(r"(\w+)\[", written.source)
    return _relation(_subscripted(written.term, indexed) if indexed else written.term, _LATEX, written.flipped).replace(
        r"\mathrm{?}", r"\underline{\quad ? \quad}"
    )


def as_unicode(formula: Term | Written) -> str:
    written = _written(formula)
    return shorthand(written) or _relation(written.term, _UNICODE, written.flipped)
