"""A proof or refutation as plain JSON, and back again through the rules alone. Loading is checking.

`terms` and `steps` are lists whose entries refer to earlier ones by position. A term is [operator, argument, ...],
["num", "p/q"], ["var", name, sort, integer], ["bound", index, sort] or ["lam", name, sort, body]. A step is
[rule, argument, ...], with the arguments that LAYOUT gives for the rule.
"""

import json
import re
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
    require(0 <= _typed(index, int) < len(items), "the certificate refers to an entry that does not come before")
    return items[index]


def _sort(data: Any) -> Sort:
    if type(data) is list:
        source, target = data
        return _sort(source), _sort(target)
    require(data in (REAL, PROP, POINT, SPACE), "the certificate names an unknown sort")
    return str(data)


class _Reader:
    def __init__(self) -> None:
        self.terms: list[Term] = []
        self.theorems: list[Theorem] = []
        self.binders: dict[Term, dict[int, Sort]] = {}  # the sort that a term expects of each binder around it

    def add_term(self, op: str, *rest: Any) -> None:
        binders: dict[int, Sort] = {}
        if op == "num":
            (text,) = rest
            digits = _NUMBER.fullmatch(text)
            t = num(fmpq(fmpz(digits[1]), fmpz(digits[2] or 1))) if digits else _typed(text, Term)
        elif op == "var":
            name, sort, integer = rest
            t = var(_typed(name, str), _sort(sort), _typed(integer, bool))
        elif op == "bound":
            index, sort = rest
            require(0 <= _typed(index, int) < 1 << 16, "a bound variable has no binder")
            t, binders = _bound(index, _sort(sort)), {index: _sort(sort)}
        elif op == "lam":
            name, sort, body = _typed(rest[0], str), _sort(rest[1]), _earlier(self.terms, *rest[2:])
            require(self.binders[body].get(0, sort) == sort, "a bound variable has the wrong sort")
            t, binders = _lam(sort, body, name), {i - 1: s for i, s in self.binders[body].items() if i}
        else:
            args = [_earlier(self.terms, index) for index in rest]
            require(op != "app" or args[0].op != "lam", "a term is not in normal form")
            for arg in args:
                for index, sort in self.binders[arg].items():
                    require(binders.setdefault(index, sort) == sort, "a bound variable has two sorts")
            t = make(_typed(op, str), *args)
        self.terms.append(t)
        self.binders[t] = binders

    def decode(self, kind: str, value: Any) -> Any:
        if kind in "TP":
            return tuple([self.decode(kind.lower(), part) for part in _typed(value, list)])
        if kind == "t":
            require(not _earlier(self.terms, value).loose, "a bound variable has no binder")
            return self.terms[value]
        return _earlier(self.theorems, value) if kind == "p" else _typed(value, str if kind == "s" else int)

    def read(self, data: dict[str, Any]) -> Proof | Refutation:
        for entry in _typed(data["terms"], list):
            self.add_term(*_typed(entry, list))
        for rule, *arguments in _typed(data["steps"], list):
            self.theorems.append(
                RULES[rule](*[self.decode(*pair) for pair in zip(LAYOUT[rule], arguments, strict=True)])
            )
        claim = Claim(self.decode("t", data["goal"]), self.decode("T", data["assumptions"]))
        require(all(p.sort == PROP for p in (claim.goal, *claim.assumptions)), "the claim is not a proposition")
        if data["verdict"] == Proof.verdict:
            return Proof(claim, self.theorems[-1])
        require(data["verdict"] == Refutation.verdict, "the certificate names an unknown verdict")
        return Refutation(claim, dict(self.decode("T", pair) for pair in data["witness"]), self.theorems[-1])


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
