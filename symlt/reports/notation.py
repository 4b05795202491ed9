"""Formulas of a lesson as a book would print them: in LaTeX, and in Unicode for a terminal."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from symlt.errors import SymltError
from symlt.teaching.document import Written, as_written
from symlt.teaching.tidy import tidy
from symlt.terms import build
from symlt.terms.latex import latex
from symlt.terms.parser import parse
from symlt.terms.sorts import FUNCTION, PROP, REAL, Sort
from symlt.terms.term import Term, fresh, lam, make, rebuild, spine, var
from symlt.terms.text import expected, opened, text

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_GREEK = re.compile(
    r"(?<![a-z]-)\b(alpha|beta|gamma(?!\()|delta|epsilon|eps|zeta|eta|theta|kappa|lambda|lam|mu|nu|xi|pi|rho|sigma|tau|phi|chi|psi"
    r"|omega)(?!-?[a-z])"
)
_BIG = {"sum": "Σ", "series": "Σ", "product": "Π", "maximum": "max", "minimum": "min", "integral": "∫"}
_AS_FOR_NUMBERS = {"Norm", "Abs", "sqrt", "exp", "log", "Max", "Min"}
_SPELLINGS = {"eps": "epsilon", "lam": "lamda", "lambda": "lamda"}
_PLAIN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b([a-z])(\d)\b", lambda found: found[1] + chr(ord("₀") + int(found[2]))),
        (r"\bsqrt\(", "√("),
        (r"√\((\w+)\)", r"√\1"),
        (r"\*\*(\d+)(?![.\d])", lambda found: found[1].translate(_RAISED)),
        (r"\*\*", "^"),
        (r"(?<![\w/^.])(\d+)\*(?=[^\W\d]|[(√])", r"\1"),
        (r"\)\*\(", ")("),
        (r"\*", "·"),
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
    if t.op == "factorial":
        return var((_unicode(t.args[0]) if not t.args[0].args else f"({_unicode(t.args[0])})") + "!")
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
    return _prettier(text(_primed(t)))


def _prettier(claim_text: str) -> str:
    shown = greek(claim_text)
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
    conditions: list[Term] = []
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


def _relation(t: Term, notation: _Notation, flipped: bool | None = None) -> str:
    op, args, signs = t.op, t.args, notation.signs
    if op in ("le", "lt"):
        flipped = as_written(t).flipped if flipped is None else flipped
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
            return signs["and"] % tuple(_relation(p, notation, flipped or None) for p in args)
    if op == "implies" and build.negated(t) is None and all(map(_is_plain, args)):
        return signs["implies"] % tuple(_relation(p, notation, flipped or None) for p in args)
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
    return formula if isinstance(formula, Written) else as_written(formula)


def _as_typed(written: Written) -> str:
    return _prettier(written.shorthand.replace("^", "**").replace(" >= ", " ≥ ")).replace(".T", "ᵀ")


def _arrays(written: Written) -> str | None:
    """A formula of vectors and matrices, typeset as if they were numbers, unless it calls a function of arrays."""
    source = written.shorthand
    called = {*re.findall(r"(\w+)\(", source)}
    if not called <= _AS_FOR_NUMBERS or {"Abs", "Norm"} <= called or re.search(r"\.T\s*(\^|\*\*)|@", source):
        return None
    source = re.sub(r"(?<![=<>!])=(?!=)", "==", source.replace(".T", "^top").replace("Norm(", "Abs("))
    try:
        t = parse(re.sub(r"(\w+)\[(\w+)\]", r"\1_\2", source))
    except SymltError:
        return None
    shown = _relation(t, _LATEX, written.flipped).replace(r"\mathrm{top}", r"\top")
    return re.sub(r"(\\left|\\right)\|", r"\1\\|", shown) if "Norm" in called else shown


def shorthand(formula: Term | Written) -> str:
    """The author's own text, if that is to be shown in place of a typeset formula."""
    written = _written(formula)
    return _as_typed(written) if written.shorthand and not _arrays(written) else ""


def _subscripted(t: Term, names: tuple[str, ...]) -> Term:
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
    if written.shorthand and (arrays := _arrays(written)):
        return arrays
    indexed = written.indexed
    return _relation(_subscripted(written.term, indexed) if indexed else written.term, _LATEX, written.flipped).replace(
        r"\mathrm{?}", r"\underline{\quad ? \quad}"
    )


def as_unicode(formula: Term | Written) -> str:
    written = _written(formula)
    return _as_typed(written) or _relation(written.term, _UNICODE, written.flipped)
