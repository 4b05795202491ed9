"""The facts in scope at a step, and the readings that they give it."""

import dataclasses
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import islice, product
from weakref import WeakKeyDictionary

from flint import fmpq

from symlt.drafts.checking import optima
from symlt.drafts.checking.hypotheses import Hypotheses, Memory, statement
from symlt.drafts.checking.means import by_density, by_moments
from symlt.drafts.checking.reading import BOUND, Reading, unknowns
from symlt.drafts.context.facts import Fact, Link, is_range
from symlt.drafts.context.limits import limits
from symlt.drafts.context.tendencies import as_limit
from symlt.drafts.formulas import randomness, sets
from symlt.drafts.formulas.binders import EXTREMES, bound_names
from symlt.drafts.formulas.calculus import HELD, ONE_SIDED
from symlt.drafts.formulas.definitions import clocks
from symlt.drafts.formulas.densities import INTEGRATED
from symlt.drafts.formulas.laws import MOMENTS
from symlt.drafts.formulas.names import INDICES
from symlt.drafts.formulas.nodes import Unread, show, symbols, walk
from symlt.drafts.formulas.reader import INSTANCE, NECESSARY, Reader
from symlt.drafts.formulas.relations import relation
from symlt.drafts.formulas.scope import Scope, Worked
from symlt.drafts.formulas.sizes import APART
from symlt.drafts.formulas.statements import Chain
from symlt.errors import SymltError
from symlt.terms import random
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, var

MAX_HYPOTHESES, MAX_EARLIER, MAX_READINGS = 24, 5, 8
MAX_FOREIGN = 2  # symbols of a long earlier step that have nothing to do with this one
_COMMON = frozenset({"e", "pi", *randomness.OPERATORS}) - {"V", "D"}
_FORMS = {"abstract": "has formulas", "worked": "is worked out"}  # each with the trait that calls for it
_NOT_FOR_PROOFS = ("log", HELD, ONE_SIDED, NECESSARY)
_READ: WeakKeyDictionary[Fact, tuple[object, Memory]] = WeakKeyDictionary()


class Context:
    """The facts in scope at a step, given the verdicts of the steps before it."""

    def __init__(self, link: Link, verdicts: Mapping[Link, str]) -> None:
        self.link, self.verdicts, self.scope = link, verdicts, Scope()
        self.defined: dict[str, Fact] = {}
        self._about: dict[str, list[object]] = {}  # what each symbol's meaning rests on; "" for that of all
        self._memories: dict[Fact, Memory] = {}
        for fact in link.facts:
            self._enter(fact, verdicts.get(fact.link, "") if fact.link else "")
        self.scope.traits.update(limits(link))
        if not randomness.OPERATORS.keys().isdisjoint(node.text for node in walk(link.chain.row)):
            self.scope.traits.update((randomness.OUTSIDE, name) for name in randomness.outside_means(link.chain.row))
        self._reach = cache(self.scope.reach)  # a hypothesis about s = a + b bears on a and b
        facts = [f for f in link.facts if f.chain and not (f.link and verdicts.get(f.link, "refuted") == "refuted")]
        beside = link.premise.row if link.premise else link.objective.formula if link.objective else ()
        own = self.scope.reach(link.chain.symbols | symbols(beside)) - _COMMON
        own |= {node.text for node in walk(link.chain.row) if node.text == "pi" and node.sub}
        own |= {node.text.upper() for node in walk(link.chain.row) if node.sub} & self.scope.shapes.keys()  # a_ij of A
        own |= {other for name in own for other in (f"bf_{name}", name.removeprefix("bf_"))}
        own |= {
            f.chain.sides[0][0].text for f in facts if f.chain and f.names <= _COMMON & link.chain.symbols and f.names
        }
        for fact in self.defined.values():
            if (
                fact.definition
                and fact.definition.name in own
                and len(fact.origin.chain.signs) > 1
                and fact.origin is not link.statement
            ):
                self._work_out(fact)
        self.hypotheses, self.names = self._bearing([f for f in facts if f.kind == "hypothesis"], own)
        others = [f for f in facts if f.kind in ("claim", "lapsed") and self._may_help(f, own)]
        small = [f for f in others if f.chain and len(f.chain.row) <= 5][-MAX_EARLIER:]
        self.earlier = [f for f in others if f in small or f in others[-MAX_EARLIER:]]
        self.proved = frozenset(f for f in self.earlier if f.kind == "claim" and f.link and self._still_stands(f.link))
        self.aside = [f for f in link.facts if f.kind == "aside" and self._reach(f.names) & self.names]
        left_out = [f for f in facts if f.kind == "hypothesis" and f not in self.hypotheses]
        self.aside += [f for f in left_out if self._reach(f.names) & self.names]

    def _may_help(self, fact: Fact, own: frozenset[str]) -> bool:
        """Whether an earlier step or condition is about the step's symbols, and about few others."""
        names, link = self.scope.reach(fact.names), fact.link
        if not names & own or link is None:
            return bool(names & own)
        verdict, is_long = self.verdicts.get(link), len(link.chain.row) > 6
        if (verdict == "given" and link.cue not in ("then", "since")) or (verdict == "conditional" and is_long):
            return False
        is_near = not is_long or len(names - self.names - _COMMON - INDICES) <= MAX_FOREIGN
        return is_near and not self._was_whole(link)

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

    def _was_whole(self, earlier: Link) -> bool:
        """Whether a letter of a step was an integer there, and no longer is."""
        lost = {f.key for f in earlier.facts if f.trait == "integer" and ("integer", f.key) not in self.scope.traits}
        return bool(lost and lost & self.scope.reach(earlier.chain.symbols))

    def _enter(self, fact: Fact, verdict: str) -> None:
        scope = self.scope
        if fact.kind in ("trait", "shape", "range", "span"):
            for name in fact.names if fact.kind == "trait" and fact.names else [""]:
                self._about.setdefault(name, []).append(fact.signature)
        if fact.kind == "trait":
            scope.traits.add((fact.trait, fact.key))
        elif fact.kind == "shape" and (all(fact.rows) or fact.key not in scope.shapes):
            scope.shapes[fact.key] = fact.rows
        elif fact.kind == "range":
            scope.ranges[fact.key] = fact.rows[0], fact.rows[1]
        elif fact.kind == "span":
            scope.spans[fact.key] = fact.rows
        elif fact.definition and verdict not in ("proved", "refuted", "conditional", "tested"):
            scope.definitions[fact.definition.key] = fact.definition
            self.defined[fact.definition.key] = fact
            self._about.setdefault(fact.definition.name, []).append(fact.definition)

    @cached_property
    def _shared(self) -> tuple[frozenset[object], frozenset[str]]:
        """What bears on the meaning of any statement, and the symbols in it."""
        rows = [
            row
            for known in (self.scope.shapes, self.scope.ranges, self.scope.spans)
            for rows in known.values()
            for row in rows
        ]
        return frozenset(self._about.get("", ())), symbols(*rows)

    def _memory(self, fact: Fact) -> Memory:
        """The readings of a fact, for as long as its symbols keep their meanings."""
        if fact not in self._memories:
            shared, sizes = self._shared
            names = self.scope.reach(fact.names.union(sizes, *(over.symbols for over in fact.over)))
            names |= {other for name in names for other in (f"bf_{name}", f"bar_{name}", name.upper())}
            meanings = shared, [self._about[name] for name in sorted(names & self._about.keys())]
            if fact not in _READ or _READ[fact][0] != meanings:
                _READ[fact] = meanings, {}
            self._memories[fact] = _READ[fact][1]
        return self._memories[fact]

    def _bearing(self, facts: list[Fact], names: frozenset[str]) -> tuple[list[Fact], frozenset[str]]:
        chosen: set[Fact] = set()
        for _ in range(3):
            new = [f for f in reversed(facts) if f not in chosen and f.names & names]
            new += [f for f in reversed(facts) if f not in (*chosen, *new) and self._reach(f.names) & names]
            new = new[: MAX_HYPOTHESES - len(chosen)]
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
        reader.traits.known |= like.reader.traits.known if like else set()
        for way in {MOMENTS, INTEGRATED, INSTANCE, APART} & choices.keys():
            reader.learn(way, str(choices[way]) if way == INSTANCE else "")
        try:
            reading = reader.settled(lambda: self._read(reader, step or self.link.chain, bool(like)))
            if INTEGRATED in choices:
                return by_density(reading, like)
            return by_moments(reading, like) if MOMENTS in choices else reading
        except Unread:
            if choices or step or not self.earlier:
                raise
            self.aside += [fact for fact in self.earlier if fact not in self.proved]
            self.earlier = []  # an earlier step may have had a matrix under one of this step's letters
            return self.read(choices)
        except (SymltError, RecursionError) as error:
            raise Unread(str(error) if isinstance(error, SymltError) else "the formula is nested too deeply") from None

    def _simpler(self, like: Reader) -> list[Reading]:
        found = []
        for form in [form for form, trait in _FORMS.items() if like.has(trait, "")]:
            reader = Reader(self.scope, like.choices)
            reader.form, reader.traits.known = form, set(like.traits.known)
            with suppress(SymltError):
                found.append(reader.settled(partial(self._read, reader, self.link.chain, False)).narrowed(fold=False))
        return found

    def _work_out(self, fact: Fact) -> None:
        """Follow the chain that a definition starts for as long as its steps are proved equations."""
        assert fact.definition is not None
        steps = [f.link for f in self.link.facts if f.origin is fact.origin and f.link and f is not fact]
        assumed = [f for f in steps[0].facts if f.kind == "hypothesis" and f.chain] if steps else []
        letters = frozenset(fact.definition.parameters or ())
        ranged = letters & {name for f in assumed for name in f.names}
        pinned = letters & {name for f in assumed if f.chain and not _is_open(f.chain) for name in f.names}
        for at, step in enumerate(steps, 1):
            if step.at != at or step.sign.text != "=" or not self._still_stands(step):
                return
            self.scope.worked[fact.definition.key] = Worked(step.chain.sides[1], ranged, pinned)
            self._about[fact.definition.name].append(at)

    def readings(self, first: Reading) -> Iterator[Reading]:
        """The other ways to read the step, those with the fewest unusual choices first."""
        asked = {key: count for key, count in first.reader.asked.items() if key not in _NOT_FOR_PROOFS}
        options = sorted(islice(product(*map(range, asked.values())), 256), key=lambda picks: sum(map(bool, picks)))
        seen = {first.claim()}
        for picks in options[1:MAX_READINGS]:
            with suppress(Unread):
                other = self.read({**first.reader.choices, **dict(zip(asked, picks, strict=True))})
                if other.claim() not in seen:
                    seen.add(other.claim())
                    yield other

    def _optimum(self, reader: Reader, step: Chain) -> optima.Optimum | None:
        """An argmin that is not over one number or vector is read as any other formula."""
        try:
            return optima.Optimum.read(reader, self.link.objective, step) if self.link.objective else None
        except Unread:
            if self.link.is_worded:
                raise
        return None

    def _read(self, reader: Reader, step: Chain, only_goal: bool) -> Reading:
        reader.asserting = True
        if step.signs[0].text == "→":  # a fix, as it is typed
            step = as_limit(step, self.link.chain.sides[0][0].sub)
        try:
            best = self._optimum(reader, step)
            with reader.given(clocks(reader, self.link.chain.row) if INSTANCE in reader.choices else {}):
                goal = best.bound if best else relation(reader, step.sides[0], step.signs[0], step.sides[1])
        finally:
            reader.asserting = False
        goal, guards = _opened(goal, step)
        reading = Reading(reader, goal, dict(reader.asked), reader.inexact, aside=list(self.aside), proved=self.proved)
        reading.varied = best.variable if best else None
        if only_goal:
            return reading
        reading.definitions = [self.defined[key] for key in reader.unfolded if key in self.defined]
        reading.simpler = list if reader.form else cache(partial(self._simpler, reader))
        beside = Hypotheses(reader, step, goal, self.hypotheses, self._memory)
        guards += [*beside.index_ranges(), *beside.uses.within_open_ranges(), *beside.uses.projections(self.hypotheses)]
        stated: dict[Term, Fact | None] = dict.fromkeys(guards)
        if self.link.premise and self.link.premise_in:
            reading.premise = statement(reader, self.link.premise)
            whole = self.link.statement.chain
            others = [at for at in range(len(whole.signs)) if at != self.link.at and self.link.both_ways]
            reading.rest = tuple(statement(reader, whole.link(at)) for at in others if is_range(whole))
            reading.inexact = reader.inexact
            stated[reading.premise] = Fact("hypothesis", frozenset(), self.link.premise_in, self.link.premise)
        ruled = [self.defined[key] for key in reader.ruled]
        stated.update(beside.rules(self.defined))
        for fact in [*self.hypotheses, *self.earlier]:
            reader.doubting = fact.kind == "lapsed"
            try:
                for p in beside.read(fact, fact in self.proved):
                    (stated if fact.kind == "hypothesis" else reading.earlier).setdefault(p, fact)
            except SymltError:
                beside.partial.append(fact)
        reader.doubting = False
        reading.spare = frozenset(beside.spare)
        reading.inside = {fact: [*beside.inside(fact)] for fact in self.hypotheses if fact.domain}
        for x, name in reader.members.items():
            sets.note_uses(reader, x, goal, name)
        unsaid = [f for f in self.hypotheses if f.chain and reader.has("restricts", show(f.chain.sides[-1]))]
        reading.aside += [fact for fact in dict.fromkeys([*beside.partial, *unsaid]) if fact.kind == "hypothesis"]
        reading.aside += [dataclasses.replace(f, names=frozenset([f.definition.name])) for f in ruled if f.definition]
        implied = [p for p in reader.implied if not any(v.name.endswith("·") for v in unknowns(p))]
        implied += [n >= 1 for n in reader.counts if not any(p.args[1:] == (n,) and not p.args[0].free for p in stated)]
        exist = [p for t in (goal, *stated) for p in random.existence(t)]
        reading.stated = _connected(
            {**dict.fromkeys([*implied, *exist, *reader.pinned]), **stated},
            unknowns(goal, reading.premise or goal, *reader.pinned),
        )
        reading.goal = best.within(reading.stated) if best else goal
        return reading


def _opened(goal: Term, step: Chain) -> tuple[Term, list[Term]]:
    """`a ≤ inf f` as a step about any value of the infimum's variable, and the conditions on that."""
    names = [name for side in step.sides if side[0].text in EXTREMES for name in bound_names(side[0])]
    if not names or goal.op != "forall" or goal.args[0].sort[0] != REAL:
        return goal, []
    goal, guards = goal.args[0](var(BOUND + names[-1])), list[Term]()
    while goal.op == "implies":
        goal, guards = goal.args[1], [*guards, goal.args[0]]
    return goal, guards


def _is_open(stated: Chain) -> bool:
    """Whether a plain range that holds at a point holds beside it too."""
    signs, space = {sign.text for sign in stated.signs}, stated.sides[-1]
    is_inside = signs == {"∈"} and (show(space) == "bb_R" or [node.text for node in space] == ["()"])
    return is_inside or (signs <= {*"<>≠"} and is_range(stated))


def _ties(p: Term) -> frozenset[Term]:
    """The variables through which a hypothesis bears on others. What holds for i ≤ n says nothing of n."""
    own = unknowns(p)
    is_over_range = p.op in ("forall", "mutually_independent", "invertible")
    return frozenset(v for v in own if not (v.integer and v.sort == REAL)) or own if is_over_range else own


def _connected(stated: dict[Term, Fact | None], seen: frozenset[Term]) -> dict[Term, Fact | None]:
    ties = {p: _ties(p) for p in stated}
    while more := unknowns(*(p for p in stated if ties[p] & seen)) - seen:
        seen |= more
    return {p: fact for p, fact in stated.items() if ties[p] & seen}
