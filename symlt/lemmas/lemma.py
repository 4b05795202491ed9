"""A lemma: a statement with its assumptions, and the named steps that lead to it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from symlt.errors import SymltError
from symlt.kernel.facts import sources
from symlt.kernel.verdict import Proof
from symlt.lemmas import checks
from symlt.lemmas.argument import Argument
from symlt.lemmas.instances import fitted
from symlt.lemmas.step import Cited, Step, Use, as_sympy, authors_frame
from symlt.reading import Formula, listed, read, read_claim, read_relations, with_symbols
from symlt.result import Answer, Explainable, Result
from symlt.terms.claim import Claim
from symlt.terms.declarations import Scope
from symlt.terms.linear import involves_arrays, unpacked
from symlt.terms.term import Term, variables

Part = TypeVar("Part")


def _unread(part: Part) -> Part:
    """A copy of a step or a lemma, without what was worked out from its text."""
    copied = copy(part)
    for name in list(vars(copied)):
        if isinstance(getattr(type(copied), name, None), cached_property):
            del vars(copied)[name]
    return copied


@dataclass(repr=False)
class LemmaResult(Answer):
    """The verdict on the statement, with that on each step."""

    steps: dict[str, Result] = field(default_factory=dict)
    unused: tuple[str, ...] = ()

    @property
    def refuted_steps(self) -> list[str]:
        return [name for name, result in self.steps.items() if result.verdict == "refuted"]


class Lemma(Explainable):
    """Formulas are claim text, LaTeX or SymPy objects; `statement` may be a list of them. See docs/lemmas.md.

    Nothing is read or checked until it is asked for, so importing a file of lemmas is quick.
    """

    shipped = False  # a subclass sets it if `verify(coq=True)` checks a Coq proof that is shipped, not a certificate

    def __init__(
        self,
        name: str,
        *,
        statement: Formula | Iterable[Formula],
        title: str = "",
        integers: str | Iterable[str] = (),
        declare: str | Iterable[str] = (),
        let: str | Iterable[str] = (),
        assume: Formula | Iterable[Formula] = (),
        needs: Mapping[str, Formula] | None = None,
        steps: Iterable[Step] = (),
        using: str | Use | Lemma | Iterable[str | Use | Lemma] = (),
        cases: Formula | Iterable[Formula] = (),
        example: Mapping[str, Formula] | None = None,
    ) -> None:
        self.name, self.title, self.example = name, title or name, example
        self.integers, self.declare, self.let, self.assume = integers, listed(declare), listed(let), listed(assume)
        self.namespace = authors_frame().f_globals
        if not all(isinstance(table, Mapping | None) for table in (needs, example)):
            raise SymltError(f"{name}: 'needs' and 'example' are dictionaries, by name")
        written = [*(Cited(cited, formula, "Cited.") for cited, formula in (needs or {}).items()), *listed(steps)]
        if not isinstance(name, str) or not all(isinstance(step, Step) for step in written):
            raise SymltError("a lemma has a name, and its steps are Step objects")
        self._adopt([*written, Step("statement", statement, "By the steps.", using=using, cases=cases)])

    def _adopt(self, steps: list[Step]) -> None:
        """Take copies of the steps, of which the last is the statement."""
        copies, seen = [_unread(step) for step in steps], set()
        self.steps, self.conclusion = tuple(copies[:-1]), copies[-1]
        for step in copies:
            step.lemma = self
            if step.name in seen:
                raise step.error("two steps have this name")
            seen.add(step.name)
        self.argument = Argument(self)

    def __repr__(self) -> str:
        return f"Lemma({self.name!r})"

    def __getitem__(self, name: str) -> Step:
        return {step.name: step for step in self.steps}[name]

    def altered(self, old: str, new: str) -> Lemma:
        """A copy with `new` for `old` in the text of every formula: to see where a wrong variant fails."""
        changes = 0

        def changed(formulas: Iterable[Formula]) -> list[Formula]:
            nonlocal changes
            changes += sum(isinstance(formula, str) and old in formula for formula in formulas)
            return [formula.replace(old, new) if isinstance(formula, str) else formula for formula in formulas]

        variant = _unread(self)
        variant.let, variant.assume = changed(self.let), changed(self.assume)
        variant._adopt([*self.steps, self.conclusion])
        for step in (*variant.steps, variant.conclusion):
            step.formulas, step.assume, step.cases = changed(step.formulas), changed(step.assume), changed(step.cases)
            step.using = [copy(use) for use in step.using]
            for use in step.using:
                use.values = dict(zip(use.values, changed(use.values.values()), strict=True))
        if not changes:
            raise self.conclusion.error(f"no formula contains {old!r}")
        return variant

    @cached_property
    def scope(self) -> Scope:
        try:
            return Scope(self.integers, [*self.declare, *self.let])
        except SymltError as error:
            raise self.conclusion.error(error) from None

    @cached_property
    def meanings(self) -> dict[str, Term]:
        formulas = [formula for step in (*self.steps, self.conclusion) for formula in (*step.formulas, *step.assume)]
        return with_symbols(self.scope.meanings, [*self.assume, *formulas])

    def carried(self, formulas: list[Formula]) -> list[Term]:
        """What the formulas' SymPy symbols assume."""
        return read_relations([formula for formula in formulas if not isinstance(formula, str)], self.meanings)[1]

    @cached_property
    def given(self) -> tuple[Term, ...]:
        """The assumptions, with those of the declarations and the symbols."""
        stated, carried = self.conclusion.relations(self.assume), self.carried(self.assume + self.conclusion.formulas)
        return tuple(dict.fromkeys([*self.scope.assumptions, *carried, *stated]))

    @property
    def claim(self) -> Claim:
        return self.conclusion.claim

    @property
    def statement(self) -> Any:
        return self.conclusion.statement

    @property
    def assumptions(self) -> tuple[Any, ...]:
        return self.conclusion.assumptions

    @property
    def definitions(self) -> dict[str, Any]:
        return {name: as_sympy(unpacked(self.meanings[name])) for name in self.scope.definitions}

    def source(self, step: Step, use: Use) -> Step | Lemma | str:
        """What a name in `using` means: an earlier step, a lemma of this file or of the library, or a base fact."""
        from symlt.lemmas import library

        if not isinstance(use.source, str):
            return use.source
        for earlier in self.steps:
            if earlier is step:
                break
            if earlier.name == use.name:
                return earlier
        found = next((other for other in library.held_by(self.namespace) if other.name == use.name), None)
        found = found or library.find(use.name)
        if found is None and use.name not in sources():
            raise step.error(f"no earlier step, lemma or base fact is named '{use.name}'")
        return found or use.name

    @property
    def lemmas_used(self) -> list[Lemma]:
        used = [self.source(step, use) for step in (*self.steps, self.conclusion) for use in step.using]
        return list(dict.fromkeys(other for other in used if isinstance(other, Lemma)))

    @property
    def expected(self) -> str:
        """The verdict that the lemma declares: conditional if it, or a lemma that it uses, cites a result."""
        reached = [self]
        for lemma in reached:
            reached += [other for other in lemma.lemmas_used if other not in reached]
        cites = any(step.cited for lemma in reached for step in lemma.steps)
        return "conditional" if cites or any(lemma.shipped for lemma in reached[1:]) else "proved"

    @property
    def point(self) -> dict[Term, Term]:
        """The example's values."""
        named, example = {v.name: v for v in variables(*self.given, self.claim.goal)}, self.example or {}
        if unknown := sorted(example.keys() - named.keys()):
            raise SymltError(f"the example gives '{unknown[0]}', which is not a variable of the lemma")
        return {named[n]: fitted(read(value, {})[0], named[n].sort) for n, value in example.items()}

    def _admissibility(self) -> list[str]:
        """Notes on whether the assumptions can hold. It is an error if they cannot."""
        try:
            if any(involves_arrays(meaning.sort) for meaning in self.meanings.values()):
                for formula in self.conclusion.formulas:  # which refuses an index that may be out of range
                    read_claim(formula, self.assume, self.integers, [*self.declare, *self.let])
            if self.example is None:
                return checks.satisfiable(self.given)
            return checks.satisfied_at(self.given, self.point)
        except SymltError as error:
            raise self.conclusion.error(error) from None

    def _verify(self, check: Callable[[Step], Result], fallback: Callable[[Result], Result]) -> LemmaResult:
        start = time.perf_counter()
        steps = {step.name: check(step) for step in self.steps}
        result = self.argument.symbolic(self.conclusion)
        failed = [name for name, found in steps.items() if not isinstance(found.evidence, Proof)]
        if failed and isinstance(result.evidence, Proof):  # a cross-check has withdrawn a step
            result = Result(result.claim)
        if steps and not failed and result.evidence is None:
            result.notes.append("the statement does not follow from the steps by logic and routine arithmetic")
        result = fallback(result)
        result.notes += self._admissibility()
        result.seconds = time.perf_counter() - start
        unused = () if failed else tuple(step.name for step in self.argument.unused())
        return LemmaResult(**vars(result), steps=steps, unused=unused)

    def verify(self, *, coq: bool = False) -> LemmaResult:
        """Each step: a proof, with Hypothesis as a cross-check; failing that, a counterexample or mpmath's check."""
        result = self._verify(Step.verify, checks.completed)
        if coq:
            from symlt.coq import confirm

            confirm([result])
        return result

    def verify_symbolic(self) -> LemmaResult:
        """The kernel's verdicts alone."""
        return self._verify(Step.verify_symbolic, lambda result: result)

    def _test(self, check: Callable[[Step], Result]) -> LemmaResult:
        steps = {step.name: check(step) for step in self.steps if not step.cited}
        result = check(self.conclusion)
        if doubtful := [name for name, found in steps.items() if found.verdict != "tested"]:
            result.points = 0
            result.notes.append(f"not every step passed: {', '.join(doubtful)}")
        return LemmaResult(**vars(result), steps=steps)

    def verify_numeric(self, *, dps: int = 50) -> LemmaResult:
        """mpmath's check of the statement and each step, with no search for proofs."""
        return self._test(lambda step: step.verify_numeric(dps=dps))

    def verify_random(self, *, examples: int = 200, seed: int = 0) -> LemmaResult:
        """Hypothesis's check of the statement and each step, with no search for proofs."""
        return self._test(lambda step: step.verify_random(examples=examples, seed=seed))
