"""What each function name of the claim language builds."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from symlt.errors import SymltError
from symlt.terms import build, families, linear, properties, random
from symlt.terms.sorts import FUNCTION, MATRIX, POINT, REAL, SIGNATURE
from symlt.terms.term import Term, fresh, lam, make, num, var

Group = tuple[Term, ...]  # such as (k, 1, n)
MAX_ORDER = 12


def equation(a: Term, b: Term) -> Term:
    """`a == b`, where a limit may be said to be infinite."""
    if linear.is_array(a) or linear.is_array(b):
        return linear.equal(a, b)
    if a.sort == POINT:
        a, b = b, a
    if a.op == "limit" and b.sort == POINT:
        return make("tends", *a.args, b)
    return build.eq(a, b)


def _ranged(op: str, body: Term, *ranges: Group) -> Term:
    if not ranges or any(not isinstance(group, tuple) or len(group) != 3 for group in ranges):
        raise SymltError("write each range as (variable, from, to)")
    if linear.is_array(body) and op in ("sum", "integral"):
        return linear.entrywise(lambda entry: _ranged(op, entry, *ranges), body)
    for variable, low, high in ranges:
        if op == "sum":
            body = build.summation(body, variable, low, high)
        elif op == "integral":
            body = build.integral(body, variable, low, high)
        else:
            body = make(op, lam(variable, body), low, high)
    return body


def _derivative(body: Term, *steps: Term | Group) -> Term:
    """Each step is x, or x and then its order, or (x, order)."""
    pairs: list[Group] = []
    for step in steps:
        if isinstance(step, Term) and step.op == "num" and pairs and len(pairs[-1]) == 1:
            pairs[-1] += (step,)
        else:
            pairs.append(step if isinstance(step, tuple) else (step,))
    if not pairs or any(len(pair) > 2 or pair[0].op != "var" for pair in pairs):
        raise SymltError("write a derivative as Derivative(f, x) or Derivative(f, x, 2)")
    for variable, order, *_ in [(*pair, build.ONE) for pair in pairs]:
        if order.op != "num" or order.value.q != 1 or not 1 <= order.value <= MAX_ORDER:
            raise SymltError(f"the order of a derivative is a whole number from 1 to {MAX_ORDER}")
        body = build.derivative(body, variable, int(order.value))
    return body


def primed(function: Term, order: int, args: Sequence[Term | Group]) -> Term:
    """f'(a), f''(a) and so on."""
    if len(args) != 1 or not isinstance(args[0], Term) or order > MAX_ORDER:
        raise SymltError(f"a derivative takes one argument and at most {MAX_ORDER} primes")
    x = fresh("x", function)
    return lam(x, build.derivative(function(x), x, order))(args[0])


def _piecewise(*branches: Group) -> Term:
    if not branches or any(not isinstance(branch, tuple) or len(branch) != 2 for branch in branches):
        raise SymltError("write each case as (value, condition)")
    result = build.ONE / 0  # undefined where no case applies
    for value, condition in reversed(branches):
        result = value if condition is build.TRUE else make("ite", condition, value, result)
    return result


def _log(x: Term, base: Term | None = None) -> Term:
    return build.log(x) if base is None else build.log(x) / build.log(base)


def _fold(op: str, first: Term, *rest: Term) -> Term:
    return reduce(partial(make, op), rest, first)


CALLS: dict[str, Callable[..., Term]] = {
    **{op: partial(make, op) for op in SIGNATURE},
    **{name: partial(_fold, name.lower()) for name in ("Min", "Max", "min", "max")},
    **{name: partial(_ranged, name.lower()) for name in ("Sum", "Product", "Integral", "Maximum", "Minimum")},
    "Abs": build.absolute,
    "ceil": partial(make, "ceiling"),
    "arctan": partial(make, "atan"),
    "log": _log,
    "ln": build.log,
    "log2": lambda x: _log(x, build.TWO),
    "log10": lambda x: _log(x, num(10)),
    "cot": lambda x: build.cos(x) / build.sin(x),
    "sec": lambda x: 1 / build.cos(x),
    "csc": lambda x: 1 / build.sin(x),
    "sech": lambda x: 1 / make("cosh", x),
    "coth": lambda x: make("cosh", x) / make("sinh", x),
    "asinh": lambda x: build.log(x + build.sqrt(x**2 + 1)),
    "acosh": lambda x: build.log(x + build.sqrt(x - 1) * build.sqrt(x + 1)),
    "atanh": lambda x: build.log((1 + x) / (1 - x)) / 2,
    "asin": lambda x: 2 * make("atan", x / (1 + build.sqrt(1 - x**2))),
    "acos": lambda x: build.PI / 2 - CALLS["asin"](x),
    "arcsin": lambda x: CALLS["asin"](x),
    "arccos": lambda x: CALLS["acos"](x),
    "sign": lambda x: make("ite", x > 0, build.ONE, make("ite", x < 0, -build.ONE, build.ZERO)),
    "Mod": lambda a, b: a - b * make("floor", a / b),
    "Rational": lambda p, q: p / q,
    "Derivative": _derivative,
    "Limit": build.limit,
    "Piecewise": _piecewise,
    "Lambda": linear.abstracted,
    "Eq": equation,
    "Ne": build.ne,
    "And": lambda *parts: build.conjunction(parts),
    "Or": lambda *parts: build.disjunction(parts),
    "Not": build.negation,
    "Implies": build.implies,
    "Equivalent": build.iff,
    "Indicator": build.indicator,
    "P": build.probability,
    "Var": build.variance,
    "Cov": build.covariance,
    **random.CALLS,
    **linear.CALLS,
    **properties.CALLS,
    **families.CALLS,
}
_TAKE_GROUPS = {"Sum", "Product", "Integral", "Maximum", "Minimum", "Derivative", "Piecewise", *random.FAMILY_CALLS}
_TAKE_GROUPS |= families.CALLS.keys()
_ELSEWHERE = {"integrate": "Integral", "int": "Integral", "diff": "Derivative", "lim": "Limit", "pr": "P"}
_ELSEWHERE |= {"prod": "Product", "summation": "Sum", "choose": "binomial", "variance": "Var", "dot": "Inner"}
_OF_FUNCTIONS = ("sum", "product", "integral", "maximum", "minimum", "derivative", "limit")  # as operators
BINDERS = ("ForAll", "Exists", "Lambda")


def bound_variable(name: str, kind: str, sizes: Sequence[Term]) -> Term:
    """The variable of a binder that gives its kind."""
    sorts = {"sequence": FUNCTION, "function": FUNCTION, "double sequence": MATRIX}
    if kind in sorts and not sizes:
        return var(name, sorts[kind])
    if (kind, len(sizes)) in (("vector", 1), ("matrix", 1), ("matrix", 2)):
        return (linear.vector if kind == "vector" else linear.matrix)(name, *map(linear.checked_size, sizes))
    raise SymltError(f"the kind of a bound variable is {', '.join(sorts)}, vector(n) or matrix(m, n)")


def _advice(name: str) -> str:
    from difflib import get_close_matches

    known = {other.lower(): other for other in CALLS} | _ELSEWHERE
    close = get_close_matches(name.lower(), known, 1, 0.8) if len(name) > 2 or name.lower() in _ELSEWHERE else []
    return f"did you mean '{known[close[0]]}'?" if close else f"write {name}*(...) for a product, or declare it"


def call(name: str, args: Sequence[Term | Group]) -> Term:
    if name not in CALLS:
        raise SymltError(f"unknown function '{name}' ({_advice(name)})")
    groups = [isinstance(arg, tuple) for arg in args]
    if name in _OF_FUNCTIONS and args and isinstance(args[0], Term) and args[0].sort == REAL:
        raise SymltError(f"write '{name.title()}', with a capital")
    if any(groups) and (name not in _TAKE_GROUPS or (groups[0] and name != "Piecewise")):
        raise SymltError(f"unexpected list in brackets in '{name}'")
    if name in ("ForAll", "Exists") and args and isinstance(args[0], Term) and linear.is_array(args[0]):
        args = [linear.unknown(args[0]), *args[1:]]
    try:
        return CALLS[name](*args)
    except TypeError:
        raise SymltError(f"'{name}' does not take {len(args)} arguments") from None
