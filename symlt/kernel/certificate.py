"""A proof or refutation as plain JSON, and back again through the rules alone. Loading is checking.

`terms` and `steps` are lists whose entries refer to earlier ones by position. A term is [operator, argument, ...],
["num", "p/q"], ["var", name, sort, integer], ["bound", index, sort] or ["lam", name, sort, body]. A step is
[rule, argument, ...], with the arguments that LAYOUT gives for the rule.
"""

import json
import re
from collections.abc import Callable
from functools import partial
from operator import call
from typing import Any

from flint import fmpq, fmpz

from symlt.errors import SymltError
from symlt.kernel.rules import RULES
from symlt.kernel.theorem import Theorem, derivation, require
from symlt.kernel.verdict import Proof, Refutation
from symlt.terms.claim import Claim
from symlt.terms.sorts import POINT, PROP, REAL, SPACE, Sort
from symlt.terms.term import Term, _bound, _lam, make, num, var

FORMAT = "symlt certificate"
VERSION = 1
# t: a term, p: a theorem, T and P: lists of them, s: a string, i: an integer
LAYOUT = {
    "assume": "t", "discharge": "tp", "detach": "pP", "generalize": "tp", "specialize": "pt",
    "fact": "sTP", "congruence": "ttP", "linear": "tTP", "enclose": "tPi", "literal": "t",
}  # fmt: skip
_NUMBER = re.compile(r"(-?[0-9]+)(?:/([1-9][0-9]*))?")


def dumps(evidence: Proof | Refutation) -> str:
    terms: list[list[Any]] = []
    places: dict[Term | Theorem, int] = {}

    def encode(value: Any) -> Any:
        if isinstance(value, tuple):
            return [encode(part) for part in value]
        if isinstance(value, Term) and value not in places:
            parts = list(map(encode, value.args))
            terms.append([value.op, *_details(value), *parts])
            places[value] = len(terms) - 1
        return places[value] if isinstance(value, Term | Theorem) else value

    data = {"format": FORMAT, "version": VERSION, "verdict": evidence.verdict}
    data |= {"goal": encode(evidence.claim.goal), "assumptions": encode(evidence.claim.assumptions)}
    if isinstance(evidence, Refutation):
        data["witness"] = encode(tuple(evidence.witness.items()))
    steps: list[list[Any]] = []
    for theorem in derivation(evidence.theorem):
        places[theorem] = len(steps)
        steps.append([theorem.rule, *encode(theorem.arguments)])
    return json.dumps({**data, "terms": terms, "steps": steps}, separators=(",", ":"))


def _details(t: Term) -> list[Any]:
    if t.op == "num":
        return [str(t.value)]
    if t.op == "var":
        return [t.name, t.sort, t.integer]
    return [t.loose - 1, t.sort] if t.op == "bound" else [t.name, t.sort[0]] if t.op == "lam" else []


def _typed(value: Any, kind: type) -> Any:
    require(type(value) is kind, "the certificate is malformed")
    return value


def _earlier(items: list[Any], index: Any) -> Any:
    require(
        type(index) is int and 0 <= index < len(items), "the certificate refers to an entry that does not come before"
    )
    return items[index]


def _each(read: Callable[[Any], Any], values: Any) -> tuple[Any, ...]:
    return tuple(map(read, _typed(values, list)))


def _sort(data: Any) -> Sort:
    if type(data) is list:
        source, target = data
        return _sort(source), _sort(target)
    require(data in (REAL, PROP, POINT, SPACE), "the certificate names an unknown sort")
    return str(data)


class _Reader:
    def __init__(self) -> None:
        self.terms: list[Term] = []
        self.earlier_term = partial(_earlier, self.terms)
        self.theorems: list[Theorem] = []
        self.binders: dict[Term, dict[int, Sort]] = {}  # the sort that a loose term expects of each binder around it

    def term(self, entry: list[Any]) -> Term:
        op, *rest = entry
        if op not in ("num", "var", "bound", "lam"):
            args = tuple(map(self.earlier_term, rest))
            require(op != "app" or args[0].op != "lam", "a term is not in normal form")
            t = make(op, *args)  # which knows no operator but by its name
            if t.loose:
                binders = self.binders[t] = {}
                for index, sort in [pair for arg in args if arg.loose for pair in self.binders[arg].items()]:
                    require(binders.setdefault(index, sort) == sort, "a bound variable has two sorts")
            return t
        if op == "num":
            (text,) = rest
            digits = _NUMBER.fullmatch(text)
            return num(fmpq(fmpz(digits[1]), fmpz(digits[2] or 1))) if digits else _typed(text, Term)
        if op == "var":
            name, sort, integer = rest
            return var(_typed(name, str), _sort(sort), _typed(integer, bool))
        if op == "bound":
            index, sort = rest
            require(0 <= _typed(index, int) < 1 << 16, "a bound variable has no binder")
            t = _bound(index, _sort(sort))
            self.binders[t] = {index: t.sort}
            return t
        name, sort, body = _typed(rest[0], str), _sort(rest[1]), _earlier(self.terms, *rest[2:])
        binders = self.binders[body] if body.loose else {}
        require(binders.get(0, sort) == sort, "a bound variable has the wrong sort")
        t = _lam(sort, body, name)
        self.binders[t] = {index - 1: s for index, s in binders.items() if index}
        return t

    def closed(self, index: Any) -> Term:
        t: Term = _earlier(self.terms, index)
        require(not t.loose, "a bound variable has no binder")
        return t

    def read(self, data: dict[str, Any]) -> Proof | Refutation:
        for entry in _typed(data["terms"], list):
            self.terms.append(self.term(_typed(entry, list)))
        theorem = partial(_earlier, self.theorems)
        of_kind: dict[str, Callable[[Any], Any]]
        of_kind = {"t": self.closed, "p": theorem, "T": partial(_each, self.closed), "P": partial(_each, theorem)}
        of_kind |= {"s": partial(_typed, kind=str), "i": partial(_typed, kind=int)}
        readers = {rule: [of_kind[kind] for kind in kinds] for rule, kinds in LAYOUT.items()}
        for rule, *arguments in _typed(data["steps"], list):
            require(len(arguments) == len(readers[rule]), "a step has the wrong number of arguments")
            self.theorems.append(RULES[rule](*map(call, readers[rule], arguments)))
        claim = Claim(self.closed(data["goal"]), _each(self.closed, data["assumptions"]))
        require(all(p.sort == PROP for p in (claim.goal, *claim.assumptions)), "the claim is not a proposition")
        if data["verdict"] == Proof.verdict:
            return Proof(claim, self.theorems[-1])
        require(data["verdict"] == Refutation.verdict, "the certificate names an unknown verdict")
        return Refutation(claim, dict(_each(self.closed, pair) for pair in data["witness"]), self.theorems[-1])


def loads(text: str | bytes) -> Proof | Refutation:
    """Raises KernelError if the kernel refuses the certificate, and SymltError if it cannot be read."""
    try:
        data = json.loads(text)
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise SymltError("this is not a symlt certificate")
        if (version := _typed(data["version"], int)) != VERSION:
            advice = "upgrade symlt" if version > VERSION else "prove the claim again"
            raise SymltError(f"the certificate has version {version}, and this symlt reads version {VERSION}; {advice}")
        return _Reader().read(data)
    except (LookupError, TypeError, ValueError, RecursionError):
        raise SymltError("the certificate is malformed") from None
