"""Terms as LaTeX, for amsmath and for MathJax."""

import re
import unicodedata
from collections.abc import Sequence

from symlt.terms import build, random
from symlt.terms.sorts import PROP, REAL
from symlt.terms.term import Term, lam, spine
from symlt.terms.text import expected, numeral, opened

_BINDER, _RELATION, _SUM, _PRODUCT, _POWER, _ATOM = 1, 6, 7, 8, 10, 11
# operator: (sign, precedence, the least precedence on its left, and on its right)
_INFIX = {
    "implies": (r"\implies", 2, 3, 2), "or": (r"\lor", 3, 4, 3), "and": (r"\land", 4, 5, 4),
    "le": (r"\le", _RELATION, _SUM, _SUM), "lt": ("<", _RELATION, _SUM, _SUM), "eq": ("=", _RELATION, _SUM, _SUM),
}  # fmt: skip
_CONSTANTS = {
    "pi": r"\pi", "true": r"\top", "false": r"\bot", "infinity": r"\infty", "minus_infinity": r"-\infty",
}  # fmt: skip
_SHAPES = {
    "abs": r"\left|%s\right|", "floor": r"\left\lfloor %s\right\rfloor", "ceiling": r"\left\lceil %s\right\rceil",
    "sqrt": r"\sqrt{%s}", "binomial": r"\binom{%s}{%s}", "finite": "%s",
}  # fmt: skip
_FUNCTIONS = {name: f"\\{name}" for name in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "min", "max")}
_FUNCTIONS |= {"atan": r"\arctan", "gamma": r"\Gamma"}
_BIG = {"sum": r"\sum", "series": r"\sum", "product": r"\prod", "maximum": r"\max", "minimum": r"\min"}
_GREEK = re.compile(
    "alpha|beta|[gG]amma|[dD]elta|(var)?epsilon|zeta|eta|(var)?theta|Theta|iota|kappa|[lL]ambda|mu|nu|[xX]i|[pP]i|rho"
    "|[sS]igma|tau|[uU]psilon|(var)?phi|Phi|chi|[pP]si|[oO]mega|ell"
)
_SHORT = {"eps": "varepsilon", "lam": "lambda", "lamda": "lambda", "Lamda": "Lambda"}
_NAME = re.compile(r"([^\W\d_]+)(?:_?([0-9]+)|_([^\W_]+))?('*)")
_ESCAPES = {ord(sign): f"\\{sign}" for sign in "#$%&_{}"} | {92: r"\backslash ", 94: r"\wedge ", 126: r"\sim "}


def latex(t: Term) -> str:
    return _show(t)[0]


def _word(word: str) -> str:
    command = word
    if len(word) == 1 and (described := unicodedata.name(word, "")).startswith("GREEK"):
        letter = described.split()[-1]
        command = letter.title() if word.isupper() else letter.lower()
    command = _SHORT.get(command, command)
    if _GREEK.fullmatch(command):
        return f"\\{command}"
    return word if (len(word) == 1 and word.isalpha()) or word.isdigit() else rf"\mathrm{{{word.translate(_ESCAPES)}}}"


def name(written: str) -> str:
    """A variable's name. Whatever it holds stays text."""
    parts = _NAME.fullmatch(written.rstrip("·"))
    if parts is None:
        return _word(written)
    below = parts[2] or parts[3]
    return _word(parts[1]) + (f"_{{{_word(below)}}}" if below else "") + parts[4]


def _bracket(shown: str, left: str = "(", right: str = ")") -> str:
    tall = re.search(r"\\(frac|sum|prod|int|binom|begin|left)", shown)
    return rf"\left{left}{shown}\right{right}" if tall else f"{left}{shown}{right}"


def _at(t: Term, least: int) -> str:
    shown, precedence = _show(t)
    return shown if precedence >= least else _bracket(shown)


def _following(t: Term) -> str:
    """A product or tighter, after a sign or a factor."""
    shown = _at(t, _PRODUCT)
    return _bracket(shown) if shown.startswith("-") else shown


def _open_ended(t: Term) -> bool:
    """Whether a factor written after `t` would seem to be inside it."""
    return t.op in (*_BIG, "limit", "derivative") or (t.op in ("mul", "neg") and _open_ended(t.args[-1]))


def _product(a: Term, b: Term) -> str:
    left, right = _bracket(latex(a)) if _open_ended(a) else _at(a, _PRODUCT), _following(b)
    fraction_after_number = left[-1].isdigit() and right.startswith(r"\frac")
    return left + (r" \cdot " if right[0].isdigit() or fraction_after_number else " ") + right


def _number(t: Term) -> tuple[str, int]:
    shown, sign = numeral(abs(t.value)), "-" * (t.value < 0)
    if "/" in shown:
        return rf"{sign}\frac{{{abs(t.value.p)}}}{{{t.value.q}}}", _PRODUCT
    return sign + shown, _PRODUCT if sign else _ATOM


def _show(t: Term) -> tuple[str, int]:
    op, args = t.op, t.args
    if op == "num":
        return _number(t)
    if (inner := build.negated(t)) is not None:
        if inner.op == "eq":
            return rf"{_at(inner.args[0], _SUM)} \ne {_at(inner.args[1], _SUM)}", _RELATION
        return rf"\lnot {_at(inner, _ATOM)}", 5
    if op == "and" and all(p.op in ("le", "lt") for p in args) and args[0].args[1] is args[1].args[0]:
        return f"{latex(args[0])} {_INFIX[args[1].op][0]} {_at(args[1].args[1], _SUM)}", _RELATION
    if op in _INFIX:
        sign, precedence, left, right = _INFIX[op]
        return f"{_at(args[0], left)} {sign} {_at(args[1], right)}", precedence
    if op in ("add", "sub"):
        return f"{_at(args[0], _SUM)} {'+' if op == 'add' else '-'} {_following(args[1])}", _SUM
    if op == "neg":
        return f"-{_following(args[0])}", _PRODUCT
    if op == "mul":
        return _product(*args), _PRODUCT
    if op == "div":
        return rf"\frac{{{latex(args[0])}}}{{{latex(args[1])}}}", _PRODUCT
    if op == "pow":
        base = _at(args[0], _ATOM)
        return f"{f'{{{base}}}' if base.endswith(chr(39)) else base}^{{{latex(args[1])}}}", _POWER
    if op == "exp" and t is not build.E and r"\frac" not in (power := latex(args[0])):
        return f"e^{{{power}}}", _POWER
    if op == "factorial":
        return f"{_at(args[0], _ATOM)}!", _POWER
    if op == "integer":
        return rf"{_at(args[0], _SUM)} \in \mathbb{{Z}}", _RELATION
    if op in (*_BIG, "lam", "forall", "exists", "integral", "limit", "tends", "derivative"):
        return _binder(t)
    return _atom(t), _ATOM


def _atom(t: Term) -> str:
    if t.op == "var":
        return name(t.name)
    if t is build.E:
        return "e"
    if t.op in _CONSTANTS:
        return _CONSTANTS[t.op]
    if t.op in _SHAPES:
        return _SHAPES[t.op] % tuple(map(latex, t.args))
    if (mean := expected(t)) is not None:
        shown = latex(mean)
        if mean.op in ("le", "lt") and build.OUTCOME not in mean.args[0].free:  # P(X ≥ t), as books have it
            sign = r"\ge" if mean.op == "le" else ">"
            shown = f"{_at(mean.args[1], _SUM)} {sign} {_at(mean.args[0], _SUM)}"
        return r"\mathbb{P}" + _bracket(shown) if mean.sort == PROP else r"\mathbb{E}" + _bracket(shown, "[", "]")
    if spelt := random.spelling(t):
        return _statement(*spelt)
    if t.op == "ite":
        condition, yes, no = map(latex, t.args)
        if (yes, no) == ("1", "0"):
            return r"\mathbf{1}" + _bracket(condition, r"\{", r"\}")
        return rf"\begin{{cases}} {yes} & \text{{if }} {condition} \\ {no} & \text{{otherwise}} \end{{cases}}"
    if t.op == "app":
        head, args = spine(t)
        shown = ", ".join(latex(arg) for arg in args if arg is not build.OUTCOME)
        if args[-1] is build.OUTCOME:
            stem = latex(head)
            return stem if not shown else f"{f'{{{stem}}}' if '_' in stem else stem}_{{{shown}}}"
        return _at(head, _ATOM) + _bracket(shown)
    function = _FUNCTIONS.get(t.op) or rf"\operatorname{{{t.op.translate(_ESCAPES)}}}"
    return function + _bracket(", ".join(map(latex, t.args)))


def _statement(called: str, args: Sequence[Term | tuple[Term, ...]]) -> str:
    """X ~ Normal(0, 1), Independent(X, Y) and the like."""
    parts = [latex(arg) if isinstance(arg, Term) else "{} = {}, \\dots, {}".format(*map(latex, arg)) for arg in args]
    subject = parts.pop(0) + r" \sim " if called in random.LAWS else ""
    return rf"{subject}\operatorname{{{called}}}" + (_bracket(", ".join(parts)) if parts else "")


def _derivative(t: Term) -> tuple[str, int]:
    function, at = t.args
    order = 1
    variable, body = opened(function, t)
    while body.op == "derivative" and body.args[1] is variable and variable not in body.args[0].free:
        order, body = order + 1, body.args[0](variable)
        function = lam(variable, body)
    if body.op == "app" and body.args[0].op == "var" and body.args[1] is variable:
        primes = "'" * order if order <= 3 else f"^{{({order})}}"
        return latex(body.args[0]) + primes + _bracket(latex(at)), _ATOM
    in_place = at.op == "var" and at not in function.free
    variable, power = at if in_place else variable, f"^{{{order}}}" * (order > 1)
    shown = rf"\frac{{d{power}}}{{d{latex(variable)}{power}}} {_at(function(variable), _POWER)}"
    return shown if in_place else rf"\left.{shown}\right|_{{{latex(variable)} = {latex(at)}}}", _PRODUCT


def _whole(variable: Term) -> list[Term]:
    return [build.integer(variable)] if variable.sort == REAL else []


def _binder(t: Term) -> tuple[str, int]:
    if t.op == "derivative":
        return _derivative(t)
    variable, body = opened(t if t.op == "lam" else t.args[0], t)
    x = latex(variable)
    if t.op == "lam":
        return rf"{x} \mapsto {latex(body)}", _BINDER
    if t.op in ("forall", "exists"):
        if body.op == ("implies" if t.op == "forall" else "and") and body.args[0] in _whole(variable):
            x, body = latex(body.args[0]), body.args[1]
        return rf"\{t.op} {x},\ {latex(body)}", _BINDER
    ends, inside = [*map(latex, t.args[1:]), r"\infty"], _following(body)
    if t.op in ("product", "maximum", "minimum") and body.op == "mul" and variable not in body.args[1].free:
        inside = _bracket(latex(body))  # or the last factor would seem to stand outside
    if t.op == "integral":
        return rf"\int_{{{ends[0]}}}^{{{ends[1]}}} {inside} \, d{x}", _PRODUCT
    if t.op in ("limit", "tends"):
        shown = rf"\lim_{{{x} \to {ends[0]}}} {inside}"
        return (shown, _PRODUCT) if t.op == "limit" else (f"{shown} = {ends[1]}", _RELATION)
    if t.op in ("maximum", "minimum"):
        return rf"{_BIG[t.op]}_{{{ends[0]} \le {x} \le {ends[1]}}} {inside}", _PRODUCT
    return f"{_BIG[t.op]}_{{{x}={ends[0]}}}^{{{ends[1]}}} {inside}", _PRODUCT
