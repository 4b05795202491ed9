"""Terms, facts and claims in Coq's syntax. This file is trusted: it decides which theorem Coq is asked to accept.

An operator is printed by its own name unless a table below says otherwise. That name belongs to Coq's library or to
one of the files `theories/Def*.v`. Nothing of the user's reaches Coq except through `identifier`.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from flint import fmpz

from symlt.kernel.facts import base_fact
from symlt.kernel.meaning import Sequent, sequent
from symlt.terms.build import FALSE
from symlt.terms.claim import Claim
from symlt.terms.sorts import POINT, PROP, REAL, SIGNATURE, SPACE, Sort
from symlt.terms.term import Term

SORTS = {REAL: "R", PROP: "Prop", POINT: "Rbar", SPACE: "space"}
NAMES = {
    "pi": "PI", "abs": "Rabs", "log": "ln", "min": "Rmin", "max": "Rmax", "true": "True", "false": "False",
    "finite": "Finite", "infinity": "p_infty", "minus_infinity": "m_infty", "before": "Rbar_lt",
}  # fmt: skip
# operator: (its sign, Coq's level for it, the highest levels that need no brackets on its left and on its right)
INFIX = {
    "pow": ("**", 30, 29, 29), "mul": ("*", 40, 40, 34), "div": ("/", 40, 40, 34),
    "add": ("+", 50, 50, 49), "sub": ("-", 50, 50, 49),
    "le": ("<=", 70, 69, 69), "lt": ("<", 70, 69, 69), "eq": ("=", 70, 69, 69),
    "and": ("/\\", 80, 79, 80), "or": ("\\/", 85, 79, 85), "implies": ("->", 99, 98, 99),
}  # fmt: skip
ATOM, APPLICATION, ANY = 0, 10, 200
_KEYWORDS = """Axiom CoFixpoint Definition Eval Fixpoint Hypothesis Inline Parameter SProp Set Theorem Type Variable
    as at by cofix else end exists exists2 fix for forall fun if in is let match mod of return then using where with"""
_RESERVED = {*_KEYWORDS.split(), *SORTS.values(), *NAMES.values(), *SIGNATURE}
_LETTERS = "A-Za-zΑ-ΡΣ-Ωα-ωϑϕϵ"


def identifier(name: str, taken: Sequence[str] = ()) -> str:
    """The name if Coq can take it and it hides nothing, or else one like it."""
    result = re.sub(f"[^{_LETTERS}0-9_']+", "_", name).strip("_")
    if not re.match(f"[{_LETTERS}]", result):
        result = "v" + result
    while result in _RESERVED or result in taken:
        result += "'"
    return result


def numeral(n: fmpz) -> str:
    """In decimal, unless it is so long that Coq would be slow to read that."""
    return str(n) if n.bit_length() <= 400 else hex(int(n))


def sort_text(sort: Sort) -> str:
    if isinstance(sort, str):
        return SORTS[sort]
    source, target = map(sort_text, sort)
    return f"{source} -> {target}" if isinstance(sort[0], str) else f"({source}) -> {target}"


class Printer:
    """Prints terms, given a different name for each of their variables."""

    def __init__(self, names: Mapping[Term, str]) -> None:
        self.names = names

    def text(self, t: Term, level: int = ANY, bound: tuple[str, ...] = ()) -> str:
        """`t`, in brackets if it binds more loosely than `level`. `bound` names the binders, innermost first."""
        text, own = self.layout(t, bound)
        return text if own <= level else f"({text})"

    def binder(self, function: Term, bound: tuple[str, ...]) -> str:
        return identifier(function.name, [*bound, *self.names.values()])

    def layout(self, t: Term, bound: tuple[str, ...]) -> tuple[str, int]:
        op, args = t.op, t.args
        if op == "var":
            return self.names[t], ATOM
        if op == "bound":
            return bound[t.loose - 1], ATOM
        if op == "num":
            if t.value.q != 1:
                return f"{numeral(t.value.p)} / {numeral(t.value.q)}", 40
            return numeral(t.value.p), ATOM if t.value >= 0 else 35
        if op == "neg":
            return f"- {self.text(args[0], APPLICATION, bound)}", 35
        if op == "implies" and args[1] is FALSE and args[0].op == "eq":
            return " <> ".join(self.text(side, 69, bound) for side in args[0].args), 70
        if op == "implies" and args[1] is FALSE:
            return f"~ {self.text(args[0], APPLICATION, bound)}", 75
        if op in INFIX:
            sign, own, left, right = INFIX[op]
            return f"{self.text(args[0], left, bound)} {sign} {self.text(args[1], right, bound)}", own
        if op in ("lam", "forall", "exists"):
            function = t if op == "lam" else args[0]
            name = self.binder(function, bound)
            head, body = f"{name} : {sort_text(function.sort[0])}", self.text(function.args[0], ANY, (name, *bound))
            return f"fun {head} => {body}" if op == "lam" else f"{op} {head}, {body}", ANY
        words = [self.text(arg, ATOM, bound) for arg in args]
        return " ".join(words if op == "app" else [NAMES.get(op, op), *words]), APPLICATION if args else ATOM


def sequent_text(stated: Sequent) -> str:
    names: dict[Term, str] = {}
    for variable in stated.variables:
        names[variable] = identifier(variable.name, list(names.values()))
    printer = Printer(names)
    groups = groupby(names, lambda variable: variable.sort)
    binders = " ".join(f"({' '.join(names[v] for v in group)} : {sort_text(sort)})" for sort, group in groups)
    lines = [f"forall {binders},"] if names else []
    lines += [f"{printer.text(hypothesis, 98)} ->" for hypothesis in stated.hypotheses]
    return "\n  ".join([*lines, printer.text(stated.conclusion)])


def claim_text(claim: Claim, *, refuted: bool = False) -> str:
    """The theorem that proves the claim, or that refutes it."""
    text = sequent_text(sequent(claim))
    return f"~ ({text})" if refuted else text


def fact_text(name: str) -> str:
    variables, formula = base_fact(name)
    return sequent_text(Sequent(variables, (), formula))
