"""A derivation as one Coq proof term. Nothing here is trusted: Coq checks the term against the printed statement.

Hypotheses and variables are bound by `fun`. A term or theorem is written once, in the outermost scope that binds all it
depends on, and gets a `let` if it is used more than once.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count

from symlt.coq import arithmetic, library
from symlt.coq.statement import APPLICATION, ATOM, Printer, numeral, sort_text
from symlt.kernel import rules
from symlt.kernel.meaning import sequent
from symlt.kernel.theorem import Theorem, require
from symlt.kernel.verdict import Proof, Refutation
from symlt.search.logic import use
from symlt.terms.build import negated, negation
from symlt.terms.sorts import POINT, PROP, REAL, SPACE, Sort
from symlt.terms.term import Term, fresh, lam, make, rebuild, substitute, subterms

MAX_NESTING = 30  # of pieces written in place, which costs Coq stack
MAX_EQUATIONS = 16  # of one congruence, whose text grows with their square
_REFERENCE = re.compile(r"#(\d+)")
_ANYTHING = {REAL: "0", PROP: "True", POINT: "p_infty", SPACE: "some_space"}


def _conjuncts(theorem: Theorem) -> dict[Term, Theorem]:
    known, unsplit = {}, [theorem]
    while unsplit:
        part = unsplit.pop()
        known[part.statement] = part
        if part.statement.op == "and":
            unsplit += [use("and_left", part), use("and_right", part)]
    return known


def _anything(sort: Sort) -> str:
    return _ANYTHING[sort] if isinstance(sort, str) else f"(fun _ : {sort_text(sort[0])} => {_anything(sort[1])})"


def _in_parts(left: Term, right: Term, equations: tuple[Theorem, ...]) -> Theorem:
    """The same congruence, from one equation for each of the largest real subterms that differ."""
    known, parts = {equation.statement.args: equation for equation in equations}, {}
    pairs = [(left, right)] if (left, right) in known else list(zip(left.args, right.args, strict=True))
    for a, b in pairs:
        if a is not b and a.sort == REAL and not a.loose and not b.loose:
            inside = set(subterms(a))
            within = tuple([equation for (before, _), equation in known.items() if before in inside])
            parts[a, b] = known.get((a, b)) or rules.congruence(a, b, within)
        elif a is not b:
            pairs += zip(a.args, b.args, strict=True)
    return rules.congruence(left, right, tuple(parts.values()))


@dataclass(eq=False)
class _Scope:
    """The body of one `fun`. Its two tables give the scope that binds each variable and hypothesis in sight."""

    depth: int = 0
    name: str = ""
    variables: dict[Term, "_Scope"] = field(default_factory=dict)
    hypotheses: dict[Term, "_Scope"] = field(default_factory=dict)
    written: dict[Term | Theorem, str] = field(default_factory=dict)
    members: list[int] = field(default_factory=list)


class _Replay(Printer):
    """Writes pieces of text, in which `#n` refers to an earlier piece."""

    def __init__(self, lemmas: dict[str, str]) -> None:
        super().__init__({})
        self.lemmas = lemmas
        self.root = self.scope = _Scope()
        self.pieces: list[tuple[str, str, list[int]]] = []  # the head of a `fun` if it is one, the body, the lets
        self.binders = count(1)
        self.used: dict[str, str] = {}
        self.simpler: dict[Theorem, Theorem] = {}

    def home(self, variables: Iterable[Term], hypotheses: Iterable[Term] = ()) -> _Scope:
        found = self.root
        for table, keys in ((self.scope.variables, variables), (self.scope.hypotheses, hypotheses)):
            for key in keys:
                scope = table.get(key, found)
                if scope.depth > found.depth:
                    found = scope
        return found

    def write(self, home: _Scope, key: Term | Theorem, body: str, head: str = "", lets: Iterable[int] = ()) -> None:
        home.written[key] = f"#{len(self.pieces)}"
        home.members.append(len(self.pieces))
        self.pieces.append((head, body, list(lets)))

    def binder(self, function: Term, bound: tuple[str, ...]) -> str:
        return f"b{len(bound)}"

    def explicit(self, t: Term, bound: tuple[str, ...]) -> tuple[str, int]:
        """With no implicit argument. Coq would record every let in sight with each, at exponential cost."""
        if t.op in ("eq", "exists"):
            head = "@eq R" if t.op == "eq" else f"@ex ({sort_text(t.args[0].sort[0])})"
            return " ".join([head, *(self.text(arg, ATOM, bound) for arg in t.args)]), APPLICATION
        if (denied := negated(t)) is not None:
            return f"not {self.text(denied, ATOM, bound)}", APPLICATION
        return super().layout(t, bound)

    def layout(self, t: Term, bound: tuple[str, ...]) -> tuple[str, int]:
        if t.op == "var":
            return self.scope.variables[t].name if t in self.scope.variables else _anything(t.sort), ATOM
        if t.loose:
            return self.explicit(t, bound)
        home = self.home(t.free)
        if t not in home.written:
            self.write(home, t, self.explicit(t, ())[0])
        return home.written[t], ATOM

    def place(self, theorem: Theorem) -> _Scope:
        return self.home(theorem.statement.free, theorem.hypotheses)

    def call(self, head: str, *arguments: Term | Theorem) -> str:
        words = [self.text(a, ATOM) if isinstance(a, Term) else self.place(a).written[a] for a in arguments]
        return " ".join([head, *words]).strip()

    def proof(self, evidence: Proof) -> str:
        variables, hypotheses, _ = sequent(evidence.claim)
        names = []
        for table, keys, letter in ((self.root.variables, variables, "x"), (self.root.hypotheses, hypotheses, "h")):
            for key in keys:
                names.append(f"{letter}{next(self.binders)}")
                table[key] = _Scope(name=names[-1])
        self.prove(evidence.theorem)
        return (f"fun {' '.join(names)} => " if names else "") + self.render(self.call("", evidence.theorem))

    def refutation(self, evidence: Refutation) -> str:
        """The claim, applied to the witness, contradicts the theorem."""
        variables, hypotheses, conclusion = sequent(evidence.claim)
        known = _conjuncts(evidence.theorem)
        needed = [substitute(p, evidence.witness) for p in (*hypotheses, negation(conclusion))]
        require(all(p in known for p in needed), "the theorem is not about this witness")
        for p in needed:
            self.prove(known[p])
        *admissible, failure = (known[p] for p in needed)
        instance = self.call("claim", *(evidence.witness[variable] for variable in variables), *admissible)
        return "fun claim => " + self.render(f"{self.call('', failure)} ({instance})")

    def prove(self, goal: Theorem) -> None:
        stack: list[tuple[Theorem, _Scope, _Scope | None]] = [(goal, self.root, None)]
        while stack:
            theorem, self.scope, inner = stack.pop()
            if inner is not None:
                self.finish(theorem, self.scope, inner)
                continue
            home = self.place(theorem)
            if theorem in home.written:
                continue
            if theorem.rule == "assume":
                require(theorem.statement in home.hypotheses, "a hypothesis is never discharged")
                home.written[theorem] = home.hypotheses[theorem.statement].name
                continue
            if theorem.rule == "congruence" and len(theorem.premises) > MAX_EQUATIONS and theorem not in self.simpler:
                self.simpler[theorem] = _in_parts(*theorem.arguments)
            inner = self.open(theorem, home) if theorem.rule in ("discharge", "generalize") else home
            stack.append((theorem, home, inner))
            stack.extend((premise, inner, None) for premise in reversed(self.simpler.get(theorem, theorem).premises))
        self.scope = self.root

    def open(self, theorem: Theorem, outer: _Scope) -> _Scope:
        inner = _Scope(outer.depth + 1, "", outer.variables, outer.hypotheses)
        if theorem.rule == "generalize":
            inner.name, inner.variables = f"x{next(self.binders)}", {**outer.variables, theorem.arguments[0]: inner}
        else:
            inner.name, inner.hypotheses = f"h{next(self.binders)}", {**outer.hypotheses, theorem.arguments[0]: inner}
        return inner

    def finish(self, theorem: Theorem, home: _Scope, inner: _Scope) -> None:
        if inner is home:
            self.write(home, theorem, STEPS[theorem.rule](self, *self.simpler.get(theorem, theorem).arguments))
            return
        bound, premise = theorem.arguments
        kind = sort_text(bound.sort) if theorem.rule == "generalize" else self.text(bound)
        self.scope = inner
        self.write(home, theorem, self.call("", premise), f"fun {inner.name} : {kind} => ", inner.members)

    def render(self, result: str) -> str:
        pieces = [*self.pieces, ("", result, self.root.members)]
        uses = [0] * len(pieces)
        for head, body, _ in pieces:
            for index in _REFERENCE.findall(head + body):
                uses[int(index)] += 1
        shown: list[str] = []  # what stands for each piece
        nesting: list[int] = []
        lets: dict[int, str] = {}
        for index, (head, body, members) in enumerate(pieces):
            depth = 1 + max((nesting[int(other)] for other in _REFERENCE.findall(head + body)), default=0)
            head, body = (_REFERENCE.sub(lambda found: shown[int(found[1])], part) for part in (head, body))
            text = head + "".join(lets.pop(member, "") for member in members) + body
            inline = uses[index] == 1 and depth < MAX_NESTING
            if not inline:
                lets[index] = f"\n  let p{index} := {text} in "
            shown.append(f"({text})" if inline else f"p{index}")
            nesting.append(depth if inline else 0)
        return text

    def apply(self, step: arithmetic.Step) -> str:
        name = self.used[step.lemma] = self.lemmas.setdefault(step.lemma, f"step_{len(self.lemmas) + 1}")
        atoms = [self.call("", atom) for atom in step.atoms]
        words = [f"(/ {atom})" if index in step.inverted else atom for index, atom in enumerate(atoms)]
        return self.call(" ".join([name, *words]), *step.premises)

    def detach(self, implication: Theorem, premises: tuple[Theorem, ...]) -> str:
        return self.call("", implication, *premises)

    def specialize(self, premise: Theorem, value: Term) -> str:
        return self.call("", premise, value)

    def fact(self, name: str, values: tuple[Term, ...], premises: tuple[Theorem, ...]) -> str:
        return self.call(f"@{library.lemma(name)}", *values, *premises)

    def linear(self, goal: Term, weights: tuple[Term, ...], premises: tuple[Theorem, ...]) -> str:
        return self.apply(arithmetic.linear(goal, weights, premises))

    def enclose(self, goal: Term, bounds: tuple[Theorem, ...], precision: int) -> str:
        gap = self.apply(arithmetic.enclose(goal, bounds, precision))
        return f"{self.call(f'Symlt.RuleEnclose.enclose_{goal.op}', *goal.args)} ({gap})"

    def literal(self, goal: Term) -> str:
        if goal.op == "integer":
            return f"Symlt.Tools.integer_IZR ({numeral(goal.args[0].value.p)})"
        numbers = " ".join(numeral(t.value.p) for t in (*goal.args[0].args, goal.args[1]))
        return f"Symlt.RuleLiteral.literal_{goal.args[0].op} {numbers} ltac:(vm_cast_no_check (eq_refl true))"

    def congruence(self, left: Term, right: Term, equations: tuple[Theorem, ...]) -> str:
        """From left = left, or left → left, by rewriting the right side with one equation after another."""
        known = {equation.statement.args: equation for equation in equations}
        holes: dict[tuple[Term, ...], Term] = {}
        done: dict[tuple[Term, Term], Term] = {}

        def context(a: Term, b: Term) -> Term:
            if a is b:
                return a
            if (a, b) not in done and (a, b) in known:
                done[a, b] = holes[a, b] = fresh(f"hole{len(holes)}_", left, right)
            elif (a, b) not in done:
                done[a, b] = rebuild(a, [context(*pair) for pair in zip(a.args, b.args, strict=True)])
            return done[a, b]

        motive = make("eq" if left.sort == REAL else "implies", left, context(left, right))
        for hole in reversed(holes.values()):
            motive = lam(hole, motive)
        text = self.call("@eq_refl R", left) if left.sort == REAL else f"fun h : {self.text(left)} => h"
        pairs = list(holes)
        for index, pair in enumerate(pairs):
            before = self.call("", motive, *(b for _, b in pairs[:index]))
            after = self.call("z", *(a for a, _ in pairs[index + 1 :]))
            family = f"(fun z : R => {before} {after})" if index + 1 < len(pairs) else f"({before})"
            text = f"{self.call(f'Symlt.RuleCongruence.congruence {family}', *pair, known[pair])} ({text})"
        return text


STEPS: dict[str, Callable[..., str]] = {
    name: getattr(_Replay, name) for name in rules.RULES if name not in ("assume", "discharge", "generalize")
}


def proof_term(evidence: Proof | Refutation, lemmas: dict[str, str]) -> tuple[str, dict[str, str]]:
    """A proof of what `statement.claim_text` prints, and the text and name of each lemma that it applies.

    `lemmas` holds those of the whole batch.
    """
    replay = _Replay(lemmas)
    return replay.proof(evidence) if isinstance(evidence, Proof) else replay.refutation(evidence), replay.used
