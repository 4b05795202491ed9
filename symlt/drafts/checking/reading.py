"""A step and the facts that bear on it, read together as terms."""

import dataclasses
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import islice, product

from flint import fmpq

from symlt.drafts.context.facts import Fact, Link, subjects
from symlt.drafts.formulas import chance
from symlt.drafts.formulas.names import INDICES, subscripts
from symlt.drafts.formulas.nodes import Node, Row, Unread, has_sign, show, symbols, walk
from symlt.drafts.formulas.reader import Reader
from symlt.drafts.formulas.relations import member, relation
from symlt.drafts.formulas.scope import Scope
from symlt.drafts.formulas.statements import Chain, distributed, links
from symlt.errors import SymltError
from symlt.terms import build, random
from symlt.terms.build import OMEGA, OUTCOME, conjunction, conjuncts, implies
from symlt.terms.claim import Claim
from symlt.terms.term import Term, lam, rebuild

MAX_HYPOTHESES, MAX_EARLIER, MAX_READINGS = 24, 5, 8
_COMMON = frozenset({"e", "pi", *chance.OPERATORS}) - {"V", "D"}


@dataclass
class Reading:
    """`stated` and `earlier` give the fact behind each term; a term that only the notation implies has none."""

    reader: Reader
    goal: Term
    own: dict[str, int]  # the ambiguities of the step itself
    inexact: str
    stated: dict[Term, Fact | None] = field(default_factory=dict)
    earlier: dict[Term, Fact] = field(default_factory=dict)  # earlier steps, and conditions that have lapsed
    proved: frozenset[Fact] = frozenset()
    aside: list[Fact] = field(default_factory=list)
    premise: Term | None = None
    definitions: list[Fact] = field(default_factory=list)

    @property
    def established(self) -> list[Term]:
        """The earlier steps that are proved, from hypotheses that still hold."""
        return [p for p, fact in self.earlier.items() if fact in self.proved]

    def claim(self, *extra: Term) -> Claim:
        return Claim(self.goal, tuple(dict.fromkeys([*self.stated, *extra])))

    def narrowed(self, fold: bool) -> "Reading":
        """With only the facts about the step's own variables; if `fold`, with defined letters left as letters."""
        names = self.reader.named if fold else {}
        goal = _folded(self.goal, names)
        own = unknowns(goal, *(_folded(p, names) for p in [self.premise] if p))
        stated = {q: fact for p, fact in self.stated.items() if unknowns(q := _folded(p, names)) <= own}
        earlier = {q: fact for p, fact in self.earlier.items() if unknowns(q := _folded(p, names)) <= own}
        premise = self.premise and _folded(self.premise, names)
        return dataclasses.replace(self, goal=goal, stated=stated, earlier=earlier, premise=premise)


def _folded(t: Term, names: dict[Term, Term]) -> Term:
    """`t` with a name for each body, inside expectations too."""
    if t in names or not names or not t.args:
        return names.get(t, t)
    if t.op in ("expect", "integrable") and OUTCOME not in t.free and not t.loose:
        return rebuild(t, [t.args[0], lam(OUTCOME, _folded(t.args[1](OUTCOME), names))])
    return rebuild(t, [_folded(arg, names) for arg in t.args])


def unknowns(*terms: Term) -> frozenset[Term]:
    return frozenset().union(*(t.free for t in terms)) - {OMEGA, OUTCOME}


class Context:
    """The facts in scope at a step, given the verdicts of the steps before it."""

    def __init__(self, link: Link, verdicts: Mapping[Link, str]) -> None:
        self.link, self.verdicts, self.scope = link, verdicts, Scope()
        self.defined: dict[str, Fact] = {}
        for fact in link.facts:
            self._enter(fact, verdicts.get(fact.link, "") if fact.link else "")
        facts = [f for f in link.facts if f.chain and not (f.link and verdicts.get(f.link, "refuted") == "refuted")]
        own = self.scope.reach(link.chain.symbols | (link.premise.symbols if link.premise else frozenset())) - _COMMON
        self.hypotheses, self.names = self._bearing([f for f in facts if f.kind == "hypothesis"], own)
        others = [f for f in facts if f.kind in ("claim", "lapsed") and self.scope.reach(f.names) & own]
        others = [
            f
            for f in others
            if not (f.link and verdicts.get(f.link) == "given" and f.link.cue not in ("then", "since"))
        ]
        others = [
            f for f in others if not (f.link and verdicts.get(f.link) == "conditional" and len(f.link.chain.row) > 6)
        ]
        small = [f for f in others if f.chain and len(f.chain.row) <= 5][-MAX_EARLIER:]
        self.earlier = [f for f in others if f in small or f in others[-MAX_EARLIER:]]
        self.proved = frozenset(f for f in self.earlier if f.kind == "claim" and f.link and self._still_stands(f.link))
        self.aside = [f for f in link.facts if f.kind == "aside" and f.names & self.names]

    def _still_stands(self, earlier: Link) -> bool:
        """Whether a step was proved, and all that bore on it is still in scope."""
        if self.verdicts.get(earlier) != "proved":
            return False
        kinds = ("hypothesis", "definition")
        alive = {id(fact.chain) for fact in self.link.facts if fact.kind in kinds}
        bearing, _ = self._bearing(
            [f for f in earlier.facts if f.kind in kinds and not f.link], earlier.chain.symbols - _COMMON
        )
        return all(id(fact.chain) in alive for fact in bearing)

    def _enter(self, fact: Fact, verdict: str) -> None:
        scope = self.scope
        if fact.kind == "trait":
            scope.traits.add((fact.trait, fact.key))
        elif fact.kind == "shape" and (all(fact.rows) or fact.key not in scope.shapes):
            scope.shapes[fact.key] = fact.rows
        elif fact.kind == "range":
            scope.ranges[fact.key] = fact.rows[0], fact.rows[1]
        elif fact.definition and verdict not in ("proved", "refuted", "conditional", "tested"):
            scope.definitions[fact.definition.key] = fact.definition
            self.defined[fact.definition.key] = fact

    def _bearing(self, facts: list[Fact], names: frozenset[str]) -> tuple[list[Fact], frozenset[str]]:
        chosen: set[Fact] = set()
        for _ in range(3):
            new = [f for f in reversed(facts) if f not in chosen and f.names & names][: MAX_HYPOTHESES - len(chosen)]
            chosen.update(new)
            names = self.scope.reach(names.union(*(f.names for f in new))) - _COMMON
        return [fact for fact in facts if fact in chosen], names

    def read(
        self,
        choices: Mapping[str, int],
        step: Chain | None = None,
        slack: fmpq | None = None,
        like: Reading | None = None,
    ) -> Reading:
        """`step` stands in for the step as written. With `like`, only the goal is read, its symbols taken as there."""
        reader = Reader(self.scope, choices)
        reader.slack = slack or fmpq(0)
        reader.traits |= like.reader.traits if like else set()
        try:
            return reader.settled(lambda: self._read(reader, step or self.link.chain, bool(like)))
        except Unread:
            raise
        except (SymltError, RecursionError) as error:
            raise Unread(str(error) if isinstance(error, SymltError) else "the formula is nested too deeply") from None

    def readings(self, first: Reading) -> Iterator[Reading]:
        """The other ways to read the step, those with the fewest unusual choices first."""
        asked = {key: count for key, count in first.reader.asked.items() if key != "log"}
        options = sorted(islice(product(*map(range, asked.values())), 256), key=lambda picks: sum(map(bool, picks)))
        seen = {first.claim()}
        for picks in options[1:MAX_READINGS]:
            with suppress(Unread):
                other = self.read(dict(zip(asked, picks, strict=True)))
                if other.claim() not in seen:
                    seen.add(other.claim())
                    yield other

    def _read(self, reader: Reader, step: Chain, only_goal: bool) -> Reading:
        reader.asserting = True
        try:
            goal = relation(reader, step.sides[0], step.signs[0], step.sides[1])
        finally:
            reader.asserting = False
        reading = Reading(reader, goal, dict(reader.asked), reader.inexact, aside=list(self.aside), proved=self.proved)
        if only_goal:
            return reading
        reading.definitions = [self.defined[key] for key in reader.unfolded if key in self.defined]
        stated: dict[Term, Fact | None] = dict.fromkeys(_index_ranges(reader, step, self.hypotheses))
        if self.link.premise:
            reading.premise = _chain(reader, self.link.premise)
            reading.inexact = reader.inexact
            stated[reading.premise] = Fact("hypothesis", frozenset(), self.link.statement, self.link.premise)
        for fact in [*self.hypotheses, *self.earlier]:
            try:
                for p in conjuncts(_hypothesis(reader, fact, self.hypotheses)):
                    (stated if fact.kind == "hypothesis" else reading.earlier).setdefault(p, fact)
            except SymltError:
                reading.aside += [fact] * (fact.kind == "hypothesis")
        implied = [p for p in reader.implied if not any(v.name.endswith("·") for v in unknowns(p))]
        exist = [p for t in (goal, *stated) for p in random.existence(t)]
        reading.stated = _connected(
            {**dict.fromkeys([*implied, *exist]), **stated}, unknowns(goal, reading.premise or goal)
        )
        return reading


def _connected(stated: dict[Term, Fact | None], seen: frozenset[Term]) -> dict[Term, Fact | None]:
    while more := unknowns(*(p for p in stated if p.free & seen)) - seen:
        seen |= more
    return {p: fact for p, fact in stated.items() if p.free & seen}


def _chain(reader: Reader, stated: Chain) -> Term:
    if stated.signs[0].text == "=" and has_sign(stated.sides[1], (",",)):  # i = 1, …, n
        listed = stated.sides[1]
        return member(reader, stated.sides[0], (Node("group", "\\{\\}", listed[0].start, listed[-1].end, (listed,)),))
    if show(stated.sides[-1]) in ("iid", "independent"):
        return relation(reader, *links(stated)[0])
    return conjunction([relation(reader, *link) for part in distributed(stated) for link in links(part)])


def _free_indices(reader: Reader, row: Row, hypotheses: list[Fact]) -> dict[str, tuple[Row, Row] | None]:
    """The letters that occur only as indices and that nothing binds or places, with the range of their family."""
    nodes = list(walk(row))
    bound = {name for node in nodes if node.kind == "name" or node.sign for name in symbols(node.sub[:3])}
    below = [(n.text, show(index)) for n in nodes if n.kind == "symbol" and n.sub for index in subscripts(n.sub)]
    ends = {name for pair in reader.scope.ranges.values() for name in symbols(*pair)}
    found: dict[str, tuple[Row, Row] | None] = {}
    for family, index in below:
        if index in INDICES and index not in bound | ends | reader.bound.keys() | reader.scope.definitions.keys():
            found[index] = found.get(index) or reader.scope.ranges.get(family)
    return found


def _placed(index: str, hypotheses: list[Fact]) -> bool:
    return any(f.chain and any(show(side) == index for side in f.chain.sides) for f in hypotheses)


def _index_ranges(reader: Reader, step: Chain, hypotheses: list[Fact]) -> Iterator[Term]:
    for index, ends in _free_indices(reader, step.row, hypotheses).items():
        if ends and not _placed(index, hypotheses):
            i = reader.whole((Node("symbol", index, 0, 0),))
            yield from _between(reader, i, ends)


def _between(reader: Reader, i: Term, ends: tuple[Row, Row]) -> list[Term]:
    return [reader.whole(ends[0]) <= i, *([] if show(ends[1]) == "∞" else [i <= reader.whole(ends[1])])]


def _hypothesis(reader: Reader, fact: Fact, hypotheses: list[Fact]) -> Term:
    """What is said of x_i, with i left open, is said of every i."""
    stated = fact.chain
    assert stated is not None
    if show(stated.sides[-1]) in ("iid", "independent"):
        return _chain(reader, stated)
    free = _free_indices(reader, stated.row, hypotheses) if fact.kind != "claim" else {}
    free = {index: ends for index, ends in free.items() if index not in map(show, stated.sides)}
    if fact.origin.chain.row and not any(n.sign == "…" for n in walk(fact.origin.chain.row)):
        free = {
            i: ends
            for i, ends in free.items()
            if i in "ijk" and (ends or not _placed(i, [f for f in hypotheses if f.life != "block"]))
        }
    ranged = {
        node.text: over
        for over in fact.over
        for side in over.sides
        for node in subjects(side)[:1]
        if node.text in fact.names
    }
    ranged = dict(list(ranged.items())[:1])
    with ExitStack() as stack:
        whole = {
            name: name in free or any(n.sign == "…" or n.text in ("bb_N", "bb_Z") for n in walk(over.row))
            for name, over in ranged.items()
        }
        letters = {
            name: stack.enter_context(reader.binding(name, whole.get(name, True))) for name in {**free, **ranged}
        }
        body = _chain(reader, stated)
        for name, x in reversed(letters.items()):
            if name in ranged and ranged[name].signs:
                guards = conjuncts(_chain(reader, ranged[name]))
            else:
                guards = _between(reader, x, ends) if (ends := free.get(name)) else []
            body = conjunction([_for_all(x, guards, p) for p in conjuncts(body)])
    return body


def _for_all(x: Term, guards: list[Term], body: Term) -> Term:
    if x not in body.free:
        return body
    for guard in reversed(guards):
        body = implies(guard, body)
    return build.forall(x, body)
