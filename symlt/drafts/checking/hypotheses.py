"""A fact in scope, read as terms beside one step.

What is said of x_i, with i left open, is said of every i. What is said of all vectors, such as that f lies above its
tangents, is stated only at the points at which the step uses f.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import permutations

from symlt.drafts.checking.places import Ranges, places, throughout
from symlt.drafts.checking.uses import MAX_POINTS, Uses
from symlt.drafts.context.facts import Fact, index_rows, is_range
from symlt.drafts.context.roles import placed
from symlt.drafts.formulas import arrays, definitions
from symlt.drafts.formulas.names import INDICES
from symlt.drafts.formulas.nodes import Node, Row, Unread, calls, has_sign, letter, lone, show, split, symbols, walk
from symlt.drafts.formulas.reader import Memo, Reader
from symlt.drafts.formulas.relations import member, relation
from symlt.drafts.formulas.sizes import sizes
from symlt.drafts.formulas.statements import Chain, distributed, links
from symlt.errors import SymltError
from symlt.terms import build, linear
from symlt.terms.build import conjunction, conjuncts, implies
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, subterms

_ONE_NUMBER = re.compile(r"[1-9]\d{0,2}(,\d{3})+|0,\d{2,}")  # if no space is typed
_SINGLE = re.compile(r"\w+_(\d|[KNTHnm]([-+]1)?)")  # the key of one member of a family
MAX_GENERALISED = 14  # signs and symbols of an unproved step that is taken for every index
Memory = dict[object, list[Memo]]
Indices = dict[str, tuple[Row, Row] | None]  # letters, each with its ends if they are known


def statement(reader: Reader, stated: Chain) -> Term:
    if stated.signs[0].text == "=" and has_sign(stated.sides[1], (",",)):  # i = 1, …, n
        listed = stated.sides[1]
        if _ONE_NUMBER.fullmatch(show(listed)) and listed[-1].end - listed[0].start == len(show(listed)):
            raise Unread("this may be a list or one number", listed)
        return member(reader, stated.sides[0], (Node("group", "\\{\\}", listed[0].start, listed[-1].end, (listed,)),))
    if show(stated.sides[-1]) in ("iid", "independent"):
        return relation(reader, *links(stated)[0])
    return conjunction([relation(reader, *link) for part in distributed(stated) for link in links(part)])


def _for_all(x: Term, guards: list[Term], body: Term) -> Term:
    if x not in body.free:
        return body
    for guard in reversed(guards):
        body = implies(guard, body)
    return build.forall(x, body)


def _calls(row: Row) -> Iterator[tuple[Node, list[Row]]]:
    return ((f, split(group.inside, (",", ";"))) for f, group in calls(row))


class Hypotheses:
    """`partial` holds the facts of which only a part was stated, so that a counterexample may break the rest."""

    def __init__(
        self, reader: Reader, step: Chain, goal: Term, facts: list[Fact], memory: Callable[[Fact], Memory]
    ) -> None:
        self.reader, self.step, self.goal, self.facts, self.memory = reader, step, goal, facts, memory
        self.uses = Uses(reader, goal)
        self.running = {n.sub[0].text for n in walk(step.row) if n.kind == "name" and n.sub} & reader.traits.names(
            "integer"
        )
        self.partial: list[Fact] = []
        self.spare: set[Term] = set()  # statements about every index, of which the step's own case is stated too
        self.open: dict[str, bool] = {}  # the step's open indices, and whether each was put in its family's range

    def _free_indices(self, row: Row, bound_too: bool = False) -> Indices:
        """The letters that occur as indices and that nothing binds, with the range of their family."""
        reader, nodes = self.reader, walk(row)
        taken = {name for node in nodes if node.kind == "name" or node.sign for name in symbols(node.sub[:3])}
        taken -= {v.name for v in self.goal.free} if bound_too else set()
        taken |= {name for pair in reader.scope.ranges.values() for name in symbols(*pair)}
        found: Indices = {}
        for f, rows in _calls(row):  # w_t(i)
            found |= dict.fromkeys(
                sorted({*map(show, rows)} & {"i", "j"} - taken - reader.bound.keys()) if f.sub else ()
            )
        for node in (node for node in nodes if node.kind == "symbol" and node.text != "chi"):
            indices = index_rows(node, reader.has("numbered above", node.text))
            for index in indices:
                name = index[0].text if index and (len(index) == 1 or index[1].sign in ("+", "-")) else ""
                is_index = name in INDICES or name in self.running or (name == "a" and name in reader.scope.spans)
                if is_index and not (name in taken or name in reader.bound or name in reader.scope.definitions):
                    ends = reader.scope.ranges.get(node.text) if len(index) == len(indices) == 1 else None
                    found[name] = found.get(name) or ends
        return found

    def _is_placed(self, index: str, facts: list[Fact]) -> bool:
        return any(f.chain and any(show(side) == index for side in f.chain.sides) for f in facts)

    def _between(self, i: Term, ends: tuple[Row, Row]) -> list[Term]:
        whole = self.reader.whole
        return [whole(ends[0]) <= i, *([] if show(ends[1]) == "∞" else [i <= whole(ends[1])])]

    def _lengths(self) -> Iterator[Term]:
        """x_3 makes x_1, …, x_n that long. Of random variables, x_1 and x_n are customarily two."""
        whole = self.reader.whole
        members = {(node.text, show(node.sub)): node.sub for node in walk(self.step.row) if node.kind == "symbol"}
        for (name, shown), index in members.items():
            low, high = self.reader.scope.ranges.get(name, ((), ()))
            if not (lone(high) and symbols(high)):
                continue
            if shown in {*"23456789"}:
                yield whole(index) <= whole(high)
            if shown == show(low) and (name, show(high)) in members and self.reader.has("random", name):
                self.reader.customary[whole(low) < whole(high)] = None

    def index_ranges(self) -> Iterator[Term]:
        """An open index of a step lies in the range of its family, or else in its own last one."""
        yield from self._lengths()
        for index, ends in self._free_indices(self.step.row, bound_too=True).items():
            span = self.reader.scope.spans.get(index, ())
            ends = ends or ((span[0], span[1]) if len(span) == 2 and index in "ij" else None)
            self.open[index] = bool(ends) and not self._is_placed(index, self.facts)
            if ends and self.open[index]:
                yield from self._between(self.reader.whole(letter(index)), ends)

    def read(self, fact: Fact, is_proved: bool = False) -> list[Term]:
        """An earlier step that is proved holds as it was read. One that is not may be meant for every index."""
        reader, stated = self.reader, fact.chain
        assert stated is not None
        kind = stated.sides[-1][0].text if stated.signs[0].text == "∼" and stated.sides[-1] else ""
        if kind in ("iid", "independent") and (node := lone(stated.sides[0])) and not self._is_listed(node):
            self.partial.append(fact)
            if found := list(self.uses.independent(node, identical=kind == "iid")):
                return found
        if kind in ("iid", "independent", "increasing", "decreasing") or fact.kind == "claim":
            memory = self.memory(fact).setdefault(reader.form, [])
            found = conjuncts(reader.remembered(memory, lambda: statement(reader, stated)))
            is_of_families = kind in ("iid", "independent") and not lone(stated.sides[0])
            self.partial += [fact] * bool(is_of_families and self._free_indices(stated.row) and not self._covers(found))
            is_short = fact.kind == "claim" and not is_proved and len(walk(stated.row)) <= MAX_GENERALISED
            free = self._free_indices(stated.row) if is_short and not self._covers(found) else {}
            return [*found, *(self._quantified(fact, {}, free) if free else ())]
        if fact.trait == "flat" and not self.uses.needs_slopes:
            return []
        if kind in ("convex", "concave"):  # beside a gradient, its tangents are stated instead
            return [] if self.uses.has_gradient else self._bound(fact, {}, self._free_indices(stated.row))
        if kind in ("positive", "weights", "signed"):
            return list(self.uses.weights(stated.sides[0][0], kind, self.step.row))
        if kind == "into":
            return list(self.uses.values(stated.sides[0][0], stated.sides[1][-1].inside))
        if kind == "metric":
            return list(self.uses.metric(stated.sides[0][0]))
        ranged = {node.text: over for over in fact.over for node in placed(over) if node.text in fact.names}
        if self._has_points(fact, ranged):
            self.partial.append(fact)
            return self._at_points(fact, ranged)
        return list(self.uses.laws(self._general(fact, ranged)))

    def _is_listed(self, node: Node) -> bool:
        ends = self.reader.scope.ranges.get(node.text)
        return (ends is not None and show(ends[1]) != "∞") or any("∣" in law for law in self.reader.traits.names("law"))

    def _surely_general(self, fact: Fact, free: Indices, shifted: set[str]) -> Indices:
        """The indices of a list x_1, …, x_n; and i, j and k, unless the text or the step singles them out."""
        if any(node.sign == "…" for node in walk(fact.origin.chain.row)) or not fact.origin.chain.row:
            return free
        conditions = [f for f in self.facts if f.life != "block"]
        own = {v.name for v in self.goal.free if fact.cue == "if" and fact.chain and not is_range(fact.chain)}
        letters = {*"ijka"} - shifted - own if fact.is_general else set()
        return {i: ends for i, ends in free.items() if i in letters and (ends or not self._is_placed(i, conditions))}

    def _is_standing(self, fact: Fact, stated: Chain, letters: set[str], shifted: set[str]) -> bool:
        """Whether a fact about an index that nothing fixes is meant for all its values.

        A lasting bound such as η_t > 0 is, and so is any fact that could not otherwise bear on the step. What is not
        assumed can only make a step conditional.
        """
        is_bound = not shifted and (is_range(stated) or sum(bool(self._free_indices(s)) for s in stated.sides) == 1)
        is_idle = letters.isdisjoint(v.name for v in self.goal.free)
        if fact.kind != "hypothesis":
            return is_bound or is_idle
        is_fixed = any(self._is_placed(i, [f for f in self.facts if f.cue != "for"]) for i in letters)
        is_stated = is_idle and fact.cue in ("let", "where")
        return (is_bound or is_stated) and not is_fixed and fact.is_general and fact.life == "block"

    def _general(self, fact: Fact, ranged: dict[str, Chain]) -> list[Term]:
        stated = fact.chain
        assert stated is not None
        taken = {*ranged, *map(show, stated.sides)}
        free = {i: ends for i, ends in self._free_indices(stated.row).items() if i not in taken}
        if not free and not ranged:
            return self._quantified(fact, {}, {})
        shifted = {index[0].text for node in walk(stated.row) for index in index_rows(node) if len(index) > 1}
        surely = self._surely_general(fact, free, shifted)
        if fact.is_rule and free:
            here = self._quantified(fact, ranged, {})
            return here if self._covers(here) else [*here, *self._quantified(fact, ranged, free)]
        whole = self._quantified(fact, ranged, surely)
        if rest := free.keys() - surely.keys():
            if self._covers(whole):
                self.partial += [fact] * bool(shifted and not self._reaches(whole))  # it may serve an induction
                return whole
            if self._is_standing(fact, stated, rest, shifted):
                return [*whole, *self._quantified(fact, ranged, free)]
            self.partial.append(fact)
        elif (
            fact.kind == "hypothesis"
            and self._applies_here(ranged, surely)
            and self._covers(here := self._quantified(fact, {}, {}))
        ):
            self.spare.update(whole)
            return [*here, *whole]
        return whole

    def _applies_here(self, ranged: dict[str, Chain], free: Indices) -> bool:
        """Whether the step has these letters open too, and within their ranges."""
        is_inside = all(i in self.open and (self.open[i] or not ends) for i, ends in free.items())
        return is_inside and all(i in self.open and not over.signs for i, over in ranged.items())

    def _reaches(self, stated: list[Term]) -> bool:
        """Whether the step has each member at which these terms have one of its sequences."""
        used = {(place.function, place.arguments[:1]) for place in self.uses.places}
        return all((p.function, p.arguments[:1]) in used for p in places(*stated) if p.function in self.goal.free)

    def _covers(self, stated: list[Term]) -> bool:
        """Whether the step uses the sequences of these terms only where they do."""
        own = {(place.function, place.arguments[:1]) for place in places(*stated)}
        functions = {function for function, _ in own}
        endless = subterms(*(t for t in subterms(self.goal) if t.op in ("series", "limit", "integral")))
        if any(t.op == "app" and t.args[0] in functions and t.args[1].loose for t in endless):
            return False
        return bool(stated) and all(
            (p.function, p.arguments[:1]) in own for p in self.uses.places if p.function in functions
        )

    def _quantified(self, fact: Fact, ranged: dict[str, Chain], free: Indices) -> list[Term]:
        reader = self.reader
        if reader.bound:  # at a point of the step
            return self._bound(fact, ranged, free)
        memory = self.memory(fact).setdefault((reader.form, *ranged, "", *free), [])
        return conjuncts(reader.remembered(memory, lambda: conjunction(self._bound(fact, ranged, free))))

    def _bound(self, fact: Fact, ranged: dict[str, Chain], free: Indices) -> list[Term]:
        reader, stated = self.reader, fact.chain
        assert stated is not None
        indices = symbols(*(index for node in walk(stated.row) for index in index_rows(node)))
        counted = {
            name
            for name, over in ranged.items()
            if any(n.sign == "…" or n.text in ("bb_N", "bb_Z") for n in walk(over.row))
            or (name in indices and (name in INDICES or name in reader.scope.spans))
            or any(reader.has("listed", show(side)) and not reader.has("valued", show(side)) for side in over.sides)
        }
        reader.learn("restricts", *(show(over.sides[-1]) for over in ranged.values() if over.signs))
        with ExitStack() as stack:
            letters = {
                name: stack.enter_context(reader.binding(name, name in free or name in counted))
                for name in {**free, **ranged}
            }
            for name in [name for name in ranged if len(shape := arrays.shape(reader, name) or ()) == 1]:
                vector = linear.vector(letters[name].name, sizes(reader, shape)[0])
                stack.enter_context(reader.given({name: vector}))
                letters[name] = linear.unknown(vector)
            reader.generalising = bool(letters)
            stack.callback(setattr, reader, "generalising", False)
            body = conjuncts(statement(reader, stated))
            guards = [p for over in fact.over if over.signs and ranged for p in conjuncts(statement(reader, over))]
            for name, x in reversed(letters.items()):
                own = [p for p in guards if x in p.free]
                guards = [p for p in guards if p not in own]
                if ends := free.get(name):
                    own = self._between(x, ends)
                elif not own and x.integer:
                    own = [x >= least] if (least := self._least(name, stated)) is not None else []
                body = [_for_all(x, own, p) for p in body]
        return body

    def _least(self, name: str, stated: Chain) -> int | None:
        """Where an index starts, if the statement could not hold of all integers."""
        nodes = walk(stated.row)
        rows = [index for node in nodes for index in index_rows(node)]
        shifted = [show(index) for index in rows if len(index) > 1 and index[0].text == name]
        is_number = sum(n.text == name for n in nodes) > sum(n.text == name for index in rows for n in index)
        return 1 if is_number or f"{name}-1" in shifted else 0 if shifted else None

    def _subjects(self, fact: Fact, ranged: dict[str, Chain]) -> list[Node]:
        assert fact.chain is not None
        return [f for f, rows in _calls(fact.chain.row) if show(rows[0]) in ranged]

    def _has_points(self, fact: Fact, ranged: dict[str, Chain]) -> bool:
        assert fact.chain is not None
        is_geometric = any(node.sign == "∇" or node.text == "⟨⟩" for node in walk(fact.chain.row))
        found = [point for f in self._subjects(fact, ranged) for _, point, _ in self.uses.points(f)]
        is_vector = is_geometric and self._subjects(fact, ranged)
        return bool(is_vector) or any(map(linear.is_array, found)) or ("point Y" in ranged)

    def _at_points(self, fact: Fact, ranged: dict[str, Chain]) -> list[Term]:
        assert fact.chain is not None
        reader, functions = self.reader, self._subjects(fact, ranged)
        if any(node.sign == "∇" for node in walk(fact.chain.row)) and not self.uses.needs_slopes:
            return []
        letters = list(dict.fromkeys(show(rows[0]) for _, rows in _calls(fact.chain.row) if show(rows[0]) in ranged))
        index = show(functions[0].sub) if show(functions[0].sub) in INDICES else ""
        groups: dict[tuple[Term, ...], dict[Term, Ranges]] = {}
        for labels, point, ranges in (found for f in functions for found in self.uses.points(f)):
            groups.setdefault(labels, {}).setdefault(point, ranges)
        others = {name: over for name, over in ranged.items() if name not in (*letters, index)}
        inner = Fact(fact.kind, fact.names, fact.origin, fact.chain, over=list(others.values()), is_rule=fact.is_rule)
        limits = [over for over in fact.over if over.signs and over not in inner.over]
        limits = [over for over in limits if fact.trait == "restricted" or over.signs[0].text != "∈"]
        reader.learn("restricts", *(show(over.sides[-1]) for over in limits))
        found = []
        for labels, points in list(groups.items())[:MAX_POINTS]:
            for chosen in permutations(list(points)[:MAX_POINTS], len(letters)):
                values = {**dict(zip([index], labels, strict=False)), **dict(zip(letters, chosen, strict=True))}
                ranges = {k: ends for point in chosen for k, ends in points[point].items()}
                with suppress(SymltError), reader.given(values):
                    guards = [p for over in limits for p in conjuncts(statement(reader, over))]
                    for p in filter(self.uses.needs, self._general(inner, others)):
                        found.append(throughout(implies(conjunction(guards), p) if guards else p, ranges))
        return found

    def inside(self, fact: Fact) -> Iterator[Term]:
        """That the step uses a function only where the fact is said to hold."""
        for _, point, ranges in self.uses.points(letter(fact.key)[0]) if fact.domain else ():
            with suppress(SymltError), self.reader.given({"point X": point}):
                assert fact.domain is not None
                yield from (throughout(p, ranges) for p in conjuncts(statement(self.reader, fact.domain)))

    def _single_values(self, defined: dict[str, Fact]) -> Iterator[tuple[Term, Fact]]:
        """S_0 = 0 and V_T = 0 are put in where the step has S_0 or V_T. They hold too where it reaches them as S_t."""
        reader = self.reader
        names = {name for v in self.goal.free if v.sort != REAL for name in reader.origins.get(v, ())}
        names |= {used.name for key in reader.unfolded if (used := reader.scope.definitions[key]).indices}
        for key, fact in list(defined.items()):
            found = fact.definition
            is_single = found and found.name in names and _SINGLE.fullmatch(key) and found.parameters is None
            if is_single and (f"{key.rpartition('_')[0]}_" not in reader.ruled or not key[-1].isdigit()):
                with suppress(SymltError), reader.unfolded_as(key):
                    yield from ((p, fact) for p in conjuncts(statement(reader, fact.chain or fact.origin.chain)))

    def rules(self, defined: dict[str, Fact]) -> Iterator[tuple[Term, Fact]]:
        """The first value of each sequence that has a rule; and in one reading, the rule for every index."""
        reader = self.reader
        yield from self._single_values(defined)
        for key in list(reader.ruled):
            starts = [defined[start] for start in (key + "0", key + "1") if start in defined]
            for fact in starts if reader.has("far apart", "") else ():
                with suppress(SymltError), reader.unfolded_as(fact.definition.key if fact.definition else ""):
                    yield from ((p, fact) for p in conjuncts(statement(reader, fact.chain or fact.origin.chain)))
            rule = defined[key].definition
            assert rule is not None
            assert rule.clock is not None
            if reader.choices.get(definitions.RULES) == definitions.AS_HYPOTHESES and not rule.parameters:
                first = max((int(fact.definition.key[-1]) for fact in starts if fact.definition), default=0)
                with suppress(SymltError), ExitStack() as stack:
                    letters = [stack.enter_context(reader.binding(name, integer=True)) for name in rule.indices]
                    p = statement(reader, defined[key].chain or defined[key].origin.chain)
                    for at, x in reversed(list(enumerate(letters))):
                        p = _for_all(x, [x >= first + 1 - rule.shift] * (at == rule.clock), p)
                    yield p, defined[key]
