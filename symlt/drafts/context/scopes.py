"""The facts in scope, as a draft is read from top to bottom.

A section or a block (theorem, proof, example) has a frame of facts, which ends with it. A proof starts from the
hypotheses of its theorem, never from its claims. Saying something new of a symbol drops what was said before.
"""

import re
from dataclasses import dataclass, field, replace

from symlt.drafts.context.cues import supposes
from symlt.drafts.context.facts import Fact, definition, head, is_closed, is_range, template
from symlt.drafts.context.sentences import Sentence, Statement
from symlt.drafts.files.pieces import Mark
from symlt.drafts.formulas.nodes import letter, lone, symbols
from symlt.drafts.formulas.scope import Definition, Scope
from symlt.drafts.formulas.statements import Chain

MAX_FACTS = 250  # in scope at once; the oldest go first, and their hypotheses are set aside
MAX_LASTING = 60  # definitions that outlive their section
_DISTINCT = re.compile(
    r"^(?![a-z](_|$)|[A-Z]$|[XYZ]_)"
)  # a name that a later section is not likely to give to something else
_CITES_ASSUMPTION = re.compile(r"\bAssumptions?\b|假设 ?\d|仮定 ?\d")
_SPEAKS_OF_PROOF = re.compile(
    r"\b[Tt]o (prove|see|show) (this|it|why|the (theorem|lemma|claim))|\b[Tt]he proof (is|goes)|証明は|证明如下"
)
_BLOCK = 100  # the level of a frame that is not a section


def _is_distinct(new: Definition) -> bool:
    return bool(_DISTINCT.search(new.key + "()" * (new.key in "BCDHIJLR" and bool(new.parameters))))


@dataclass
class _Frame:
    level: int
    kind: str
    before: list[Fact]  # the facts to go back to
    is_implicit: bool = False  # opened by a title in the prose, so that nothing need close it
    opened: int = 0  # in which paragraph
    paragraphs: int = 0
    label: str = ""
    names: tuple[str, ...] = ()
    stem: list[Fact] | None = None  # the facts before its first item
    is_brief: bool = False  # a proof with no title, which ends with its paragraph


@dataclass
class Scopes:
    facts: list[Fact] = field(default_factory=list)
    frames: list[_Frame] = field(default_factory=list)
    theorem: list[Fact] | None = None  # the hypotheses of the theorem that a proof would belong to
    theorems: dict[str, list[Fact]] = field(default_factory=dict)  # those of each so far, by its names
    closed: int = 0  # the paragraph in which that theorem ended
    lasting: list[Fact] = field(default_factory=list)  # the definitions of definition blocks
    assumptions: dict[str, list[Fact]] = field(default_factory=dict)  # of assumption blocks, by label
    suspended: list[Fact] = field(default_factory=list)  # what held only in the last clause
    paragraph: int = 0
    section: int = 0

    @property
    def block(self) -> str:
        return self.frames[-1].kind if self.frames else ""

    @property
    def reach(self) -> int:
        """The first paragraph whose words may bear on this one: a proof reaches back to its theorem."""
        return min(
            [self.paragraph - 1, *(frame.opened - 4 * (frame.kind == "proof") for frame in self.frames if frame.kind)]
        )

    def _close(self) -> None:
        frame = self.frames.pop()
        outer = set(frame.before)
        inner = [fact for fact in self.facts if fact not in outer]
        if frame.kind == "theorem":
            self.theorem, self.closed = _revived(inner), self.paragraph
            self.theorems |= dict.fromkeys((frame.label, *frame.names), self.theorem)
        if frame.kind == "example":  # its solution may follow, but its items may each assume something else
            stem = inner if frame.stem is None else [fact for fact in frame.stem if fact not in outer]
            items = [replace(f, kind="lapsed") for f in inner if f not in stem and f.kind in ("hypothesis", "lapsed")]
            self.theorem, self.closed = [*_revived(stem), *items], self.paragraph
        kept = _revived(inner) if frame.kind == "assumption" else []
        if frame.kind == "definition":
            kept = [f for f in inner if f.kind == "definition" or f.trait == "function"]
            for fact in kept:
                fact.is_lasting = fact.definition is not None and _is_distinct(fact.definition)
            self.lasting += [fact for fact in kept if fact.is_lasting]
        if frame.kind == "assumption":
            self.assumptions[frame.label or str(len(self.assumptions))] = kept
        self.facts = frame.before
        for fact in kept:
            self.add(fact)

    def _restore(self, facts: list[Fact]) -> None:
        """Bring back facts from another section, unless their symbols have been defined anew."""
        present, defined = set(self.facts), {f.definition.key for f in self.facts if f.definition}
        self.facts = [
            *(f for f in facts if f not in present and not (f.definition and f.definition.key in defined)),
            *self.facts,
        ]

    def recall(self, sentence: Sentence) -> None:
        """The assumptions that a sentence cites; or the theorem's hypotheses, if it speaks of the proof."""
        cited = [self.assumptions[label] for label in map(str.strip, sentence.references) if label in self.assumptions]
        if not cited and _CITES_ASSUMPTION.search(sentence.text) and not sentence.references:
            cited = list(self.assumptions.values())
        self._restore([fact for facts in cited for fact in facts])
        if _SPEAKS_OF_PROOF.search(sentence.text) and self.block != "proof":
            frame = self.frames[-1] if self.block == "theorem" and self.frames[-1].is_implicit else None
            if frame and frame.paragraphs:
                self._close()
            if self.theorem and (frame or self.paragraph <= self.closed + 1):
                self.structure(Mark("open", "proof", level=1))
                self.frames[-1].is_brief = True

    def structure(self, mark: Mark) -> None:
        if mark.kind == "label":
            self.frames[-1].label = mark.text
            return
        self.paragraph += mark.kind != "item"
        self.suspended = []
        if mark.kind == "item" and self.frames and self.frames[-1].stem is None:
            self.frames[-1].stem = list(self.facts)
        if self.frames and self.frames[-1].is_brief and mark.kind == "paragraph":
            self._close()
        if mark.kind in ("paragraph", "item"):
            self.facts = [
                f for f in self.facts if f.life != "paragraph" or (mark.kind == "item" and f.kind != "definition")
            ]
            if self.frames and self.frames[-1].is_implicit and self.block != "proof" and mark.kind == "paragraph":
                self.frames[-1].paragraphs += 1
                if self.frames[-1].paragraphs > (self.block == "example") * 5 + 1:
                    self._close()
        elif mark.kind == "heading":
            while self.frames and self.frames[-1].level >= mark.level:
                self._close()
            self.frames.append(_Frame(mark.level, "", list(self.facts)))
            self._restore(list({f.definition.key: f for f in self.lasting[-MAX_LASTING:] if f.definition}.values()))
            self.theorem, self.section = None, self.section + 1
        elif mark.kind == "open":
            if self.frames and self.frames[-1].is_implicit and not (self.block == "example" and mark.text == "proof"):
                self._close()
            self.frames.append(_Frame(_BLOCK, mark.text, list(self.facts), bool(mark.level), self.paragraph))
            self.frames[-1].names = mark.names
            if mark.text == "proof" and mark.names:
                unsure = [replace(f, kind="lapsed") if f.kind == "hypothesis" else f for f in self.theorem or ()]
                self.theorem = next((self.theorems[name] for name in mark.names if name in self.theorems), unsure)
            if mark.text == "proof":
                recent = [fact for fact in self.facts if fact.paragraph >= self.paragraph - 6]
                inherited = _revived(recent) if self.theorem is None else self.theorem
                self.facts = [f for f in self.facts if f.paragraph < self.paragraph - 6 or f.kind != "claim"]
                for fact in inherited:
                    self.add(replace(fact, life="block"))
            self.theorem = None
        elif mark.kind == "close":
            while self.frames and self.frames[-1].is_implicit:
                self._close()
            if self.block:
                self._close()
        elif mark.kind == "qed" and self.frames and self.frames[-1].is_implicit:
            self._close()

    def add(self, fact: Fact) -> None:
        fact.paragraph = self.paragraph
        if fact.kind == "span":
            self.facts = [f for f in self.facts if f.kind != "span" or f.key != fact.key]
        if fact.definition and fact.link is None:
            beside = f"{fact.definition.key}/{len(fact.definition.parameters or ())}"
            self.facts = [f for f in self.facts if not f.definition or f.definition.key != beside]
            old = [f for f in self.facts if f.definition and f.definition.key == fact.definition.key]
            if (kept := _overloaded(old, fact.definition)) and fact.life != "sentence":
                self.facts.append(replace(old[-1], definition=kept))
            name = fact.origin.chain.sides[0][0].text if fact.origin.chain.sides[0] else ""
            if fact.life != "sentence":
                self.facts = [
                    f for f in self.facts if f not in old and not (old and f.kind == "claim" and name in f.names)
                ]
        lost = [f for f in self.facts[:-MAX_FACTS] if f.kind in ("hypothesis", "aside")]
        names = frozenset().union(*(f.names for f in lost))
        trace = [Fact("aside", names, lost[0].origin, is_lasting=True)] if lost else []
        self.facts = [*trace, *self.facts[-MAX_FACTS:], fact]

    def introduce(self, names: set[str], sentence: Sentence) -> None:
        """Symbols that are introduced afresh lose what earlier paragraphs said of them."""

        def is_stale(fact: Fact) -> bool:
            if fact.origin in sentence.statements or (fact.kind == "definition" and fact.paragraph == self.paragraph):
                return False
            if fact.definition or fact.is_lasting:
                return fact.definition is not None and fact.definition.key in names
            if (fact.cue == "for" and fact.names <= names) or (fact.kind == "claim" and fact.names & names):
                return True
            is_own = fact.names & names and (fact.kind != "trait" or fact.trait not in ("random", "event"))
            is_inherited = self.block == "proof" and fact not in self.frames[-1].before and fact.kind != "lapsed"
            return bool(is_own) and ((fact.paragraph < self.paragraph and not is_inherited) or fact.kind == "lapsed")

        is_narrowed = not supposes(sentence.text)  # as by "with b ≤ a", after a step about b
        steps = [f for f in self.facts if is_narrowed and f.kind == "claim" and f.paragraph == self.paragraph]
        self.facts = [f if not is_stale(f) else _lapsed(f) for f in self.facts if f in steps or not is_stale(f)]

    def outdate(self, names: set[str]) -> None:
        """What was said of these symbols was said of their old values."""

        def is_outdated(fact: Fact) -> bool:
            if fact.definition:
                return fact.definition.key in names and fact.definition.parameters is None
            is_about = fact.kind == "claim" or (fact.kind == "hypothesis" and not fact.over and fact.cue != "for")
            return is_about and bool(fact.names & names)

        self.lapse([*filter(is_outdated, self.facts)] if names else [])

    def end_clause(self) -> None:
        """Its conditions lapse, and what else held only under them is dropped."""
        self.suspended = [fact for fact in self.facts if fact.life == "sentence"]
        self.lapse(self.suspended)

    def lapse(self, facts: list[Fact]) -> None:
        """A hypothesis or a value stays as a condition that a step may need."""
        ended = set(facts)
        self.facts = [
            _lapsed(fact) if fact in ended else fact for fact in self.facts if fact not in ended or fact.is_condition
        ]

    def seen_from(self, step: Chain, sentence: Sentence, apart: list[Fact]) -> list[Fact]:
        """The facts, of which those `apart` are only conditions that the step may need.

        So is a value that an earlier sentence spoke of, if the step has its letter on both sides.
        """
        shared = symbols(step.sides[0]) & symbols(step.sides[1])
        told = [f for f in self.facts if f.is_told and f.definition and f.definition.key in shared]
        told = [f for f in told if f.life != "sentence" and f.origin not in sentence.statements]
        told += apart
        return [_lapsed(f) if f in told else f for f in self.facts] if told else self.facts

    def resume(self) -> None:
        """The conditions of the last clause go on."""
        chains = {id(fact.chain) for fact in self.suspended}
        self.facts = [*(f for f in self.facts if f.kind != "lapsed" or id(f.chain) not in chains), *self.suspended]

    def last_variable(self) -> Statement | None:
        """The only random variable that this paragraph has named."""
        named = [f.origin for f in self.facts[-20:] if f.trait == "random" and f.paragraph == self.paragraph]
        return named[0] if len(set(named)) == 1 and lone(named[0].chain.row) else None

    def is_solved_for(self, stated: Chain) -> bool:
        """Whether it gives a number to a letter that has a range, as "the minimum is at x = 1" does."""
        name = lone(stated.sides[0]) if len(stated.signs) == 1 and stated.signs[0].text == "=" else None
        ranged = (f for f in self.facts if f.kind == "hypothesis" and f.chain and is_range(f.chain))
        return (
            bool(name and name.plain) and is_closed(stated.sides[1]) and any(f.names == stated.symbols for f in ranged)
        )

    def defines(self, names: frozenset[str]) -> bool:
        return any(fact.definition and fact.definition.name in names for fact in self.facts)

    def is_defined(self, stated: Chain) -> bool:
        """Whether the text has already fixed the left side, so that an equation for it is a claim."""
        found = head(*stated.sides[:2])
        assert found is not None
        name, scope = (
            stated.sides[0][0].text,
            Scope(definitions={f.definition.key: f.definition for f in self.facts if f.definition}),
        )
        keys = {found.key, found.key.rstrip("'"), name + "_" if stated.sides[0][0].sub else name}
        equations = [f for f in self.facts if f.kind == "hypothesis" and f.chain and f.chain.signs[0].text == "="]
        is_solved_for = any(name in f.names and f.paragraph == self.paragraph for f in equations)
        is_circular = name in scope.reach(symbols(stated.sides[1])) - symbols(stated.sides[1])
        if _overloaded([f for f in self.facts if f.definition and f.definition.key == found.key], found):
            return False
        if (rule := definition(*stated.sides[:2])) and rule.clock is not None:
            return found.key in scope.definitions
        is_first = stated.sides[0][0].sub and (old := scope.definitions.get(name + "_")) and old.clock is not None
        if is_first and re.search("_[01]$", found.key):  # the start of a rule
            return found.key in scope.definitions
        return bool(keys & scope.definitions.keys()) or is_solved_for or is_circular


def _lapsed(fact: Fact) -> Fact:
    if fact.trait == "integer":
        return Fact(
            "lapsed", fact.names, fact.origin, template(r"S \in \mathbb{Z}", S=letter(fact.key)), is_special=True
        )
    return replace(fact, kind="lapsed", life="block", definition=None)


def _overloaded(old: list[Fact], new: Definition) -> Definition | None:
    """H(p) keeps its meaning beside a new H(p, q), under a key that has its number of parameters."""
    last = old[-1].definition if old else None
    is_other = last and last.parameters and new.parameters and len(last.parameters) != len(new.parameters)
    return last._replace(key=f"{last.key}/{len(last.parameters or ())}") if last and is_other else None


def _revived(facts: list[Fact]) -> list[Fact]:
    """A theorem's hypotheses, with the conditions of its sentences, unless they are alternatives to each other."""
    lapsed = [fact for fact in facts if fact.kind == "lapsed"]
    rivals = [f for f in lapsed if any(o.names == f.names and o.origin is not f.origin for o in lapsed)]
    kept = [fact for fact in facts if fact.kind != "claim" and fact.link is None]
    return [
        replace(f, kind="hypothesis") if f.kind == "lapsed" and f not in rivals and not f.is_special else f
        for f in kept
    ]
