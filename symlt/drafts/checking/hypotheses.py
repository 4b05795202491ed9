"""A fact in scope, read as terms beside one step.

What is said of x_i, with i left open, is said of every i. What is said of all vectors, such as that f lies above its
tangents, is stated only at the points at which the step uses f.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import pairwise, permutations

from symlt.drafts.checking.places import Place, places, throughout
from symlt.drafts.context.facts import Fact, index_rows, is_range
from symlt.drafts.context.roles import placed
from symlt.drafts.formulas import arrays, definitions, sets
from symlt.drafts.formulas.calls import PROJECTIONS
from symlt.drafts.formulas.names import INDICES
from symlt.drafts.formulas.nodes import Node, Row, has_sign, show, split, symbols, walk
from symlt.drafts.formulas.reader import Memo, Reader
from symlt.drafts.formulas.relations import member, relation
from symlt.drafts.formulas.statements import Chain, distributed, links
from symlt.errors import SymltError
from symlt.terms import build, linear
from symlt.terms.build import OUTCOME, conjunction, conjuncts, implies
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, subterms, variables

MAX_POINTS = 4
_WEIGHTS = ("positive", "weights", "signed")
Memory = dict[object, list[Memo]]
Ranges = dict[Term, tuple[Term, ...]]


def statement(reader: Reader, stated: Chain) -> Term:
    if stated.signs[0].text == "=" and has_sign(stated.sides[1], (",",)):  # i = 1, …, n
        listed = stated.sides[1]
        return member(reader, stated.sides[0], (Node("group", "\\{\\}", listed[0].start, listed[-1].end, (listed,)),))
    if show(stated.sides[-1]) in ("iid", "independent"):
        return relation(reader, *links(stated)[0])
    return conjunction([relation(reader, *link) for part in distributed(stated) for link in links(part)])


def _letter(name: str) -> Row:
    return (Node("symbol", name, 0, 0),)


def _for_all(x: Term, guards: list[Term], body: Term) -> Term:
    if x not in body.free:
        return body
    for guard in reversed(guards):
        body = implies(guard, body)
    return build.forall(x, body)


def _vector(entries: Term, size: Term) -> Term:
    return linear.array(size, build.ONE, lambda i, _: entries(i))


def _calls(row: Row) -> Iterator[tuple[Node, list[Row]]]:
    for part in (row, *(part for node in walk(row) for part in node.parts)):
        for f, group in pairwise(part):
            if f.kind == "symbol" and group.text == "()":
                yield f, split(group.inside, (",", ";"))


class Hypotheses:
    """`partial` holds the facts of which only a part was stated, so that a counterexample may break the rest."""

    def __init__(self, reader: Reader, goal: Term, facts: list[Fact], memory: Callable[[Fact], Memory]) -> None:
        self.reader, self.goal, self.facts, self.memory = reader, goal, facts, memory
        self.partial: list[Fact] = []
        self.spare: set[Term] = set()  # statements about every index, of which the step's own case is stated too
        self.open: dict[str, bool] = {}  # the step's open indices, and whether each was put in its family's range

    @cached_property
    def places(self) -> list[Place]:
        return places(self.goal)

    @property
    def _has_gradient(self) -> bool:
        return any(f.name.startswith("∇") for f in self.goal.free)

    def _free_indices(self, row: Row, bound_too: bool = False) -> dict[str, tuple[Row, Row] | None]:
        """The letters that occur as indices and that nothing binds, with the range of their family."""
        reader, nodes = self.reader, list(walk(row))
        taken = {name for node in nodes if node.kind == "name" or node.sign for name in symbols(node.sub[:3])}
        taken -= {v.name for v in self.goal.free} if bound_too else set()
        taken |= {name for pair in reader.scope.ranges.values() for name in symbols(*pair)}
        found: dict[str, tuple[Row, Row] | None] = {}
        for f, rows in _calls(row):  # w_t(i)
            found |= dict.fromkeys(
                sorted({*map(show, rows)} & {"i", "j"} - taken - reader.bound.keys()) if f.sub else ()
            )
        for node in (node for node in nodes if node.kind == "symbol"):
            indices = index_rows(node, reader.has("numbered above", node.text))
            for index in indices:
                name = index[0].text if index and (len(index) == 1 or index[1].sign in ("+", "-")) else ""
                if name in INDICES and not (name in taken or name in reader.bound or name in reader.scope.definitions):
                    ends = reader.scope.ranges.get(node.text) if len(index) == len(indices) == 1 else None
                    found[name] = found.get(name) or ends
        return found

    def _is_placed(self, index: str, facts: list[Fact]) -> bool:
        return any(f.chain and any(show(side) == index for side in f.chain.sides) for f in facts)

    def _between(self, i: Term, ends: tuple[Row, Row]) -> list[Term]:
        whole = self.reader.whole
        return [whole(ends[0]) <= i, *([] if show(ends[1]) == "∞" else [i <= whole(ends[1])])]

    def index_ranges(self, step: Chain) -> Iterator[Term]:
        """An open index of a step lies in the range of its family, or else in its own last one."""
        for index, ends in self._free_indices(step.row, bound_too=True).items():
            span = self.reader.scope.spans.get(index, ())
            ends = ends or ((span[0], span[1]) if len(span) == 2 and index in "ij" else None)
            self.open[index] = bool(ends) and not self._is_placed(index, self.facts)
            if ends and self.open[index]:
                yield from self._between(self.reader.whole(_letter(index)), ends)

    def read(self, fact: Fact) -> list[Term]:
        stated = fact.chain
        assert stated is not None
        kind = stated.sides[-1][0].text if stated.signs[0].text == "∼" and stated.sides[-1] else ""
        if kind in ("iid", "independent", "increasing", "decreasing") or fact.kind == "claim":
            return conjuncts(
                self.reader.remembered(
                    self.memory(fact).setdefault(self.reader.form, []), lambda: statement(self.reader, stated)
                )
            )
        if kind == "into":
            return list(self._values(stated.sides[0][0], stated.sides[1][-1].inside))
        if kind == "metric":
            return list(self._metric(stated.sides[0][0]))
        if kind in _WEIGHTS:
            return list(self._weights(stated.sides[0][0], kind))
        if kind in ("convex", "concave"):  # beside a gradient, its tangents are stated instead
            return [] if self._has_gradient else self._bound(fact, {}, self._free_indices(stated.row))
        ranged = {node.text: over for over in fact.over for node in placed(over) if node.text in fact.names}
        if self._has_points(fact, ranged):
            self.partial.append(fact)
            return self._at_points(fact, ranged)
        return self._general(fact, ranged)

    def _general(self, fact: Fact, ranged: dict[str, Chain]) -> list[Term]:
        stated = fact.chain
        assert stated is not None
        free = {i: ends for i, ends in self._free_indices(stated.row).items() if i not in map(show, stated.sides)}
        free = {i: ends for i, ends in free.items() if i not in ranged}
        is_listed = not fact.origin.chain.row or any(n.sign == "…" for n in walk(fact.origin.chain.row))
        conditions = [f for f in self.facts if f.life != "block"]
        is_particular = fact.cue == "if" and not is_range(stated)
        shifted = {index[0].text for node in walk(stated.row) for index in index_rows(node) if len(index) > 1}
        surely = {
            i: ends
            for i, ends in free.items()
            if is_listed
            or (
                i in {*"ijk"} - shifted
                and fact.is_general
                and not (is_particular and any(v.name == i for v in self.goal.free))
                and (ends or not self._is_placed(i, conditions))
            )
        }
        if fact.kind == "hypothesis" and (open_ := {**surely, **ranged}) and open_.keys() <= self.open.keys():
            whole = self._quantified(fact, ranged, free if fact.is_rule else surely)
            if all(
                self.open[i] or not surely[i] if i in surely else not ranged[i].signs for i in open_
            ) and self._covers(here := self._quantified(fact, {}, {})):
                self.spare.update(whole)
                return [*here, *whole]
        if fact.is_rule or not (rest := {i: ends for i, ends in free.items() if i not in surely}):
            here = self._quantified(fact, ranged, {}) if fact.is_rule and free else []
            return [*here, *self._quantified(fact, ranged, free)] if not self._covers(here) else here
        here = self._quantified(fact, ranged, surely)
        if self._covers(here):
            return here
        fixing = [f for f in self.facts if f.cue != "for"]
        is_bound = sum(bool(self._free_indices(side)) for side in stated.sides) == 1
        is_plain = (
            (is_range(stated) or is_bound)
            and not shifted
            and fact.life == "block"
            and not any(self._is_placed(i, fixing) for i in rest)
        )
        if is_plain and fact.is_general and fact.kind == "hypothesis":
            return [*here, *self._quantified(fact, ranged, free)]
        self.partial.append(fact)
        return here

    def _covers(self, stated: list[Term]) -> bool:
        """Whether the step uses the sequences of these terms only where they do."""
        own = {(place.function, place.arguments[:1]) for place in places(*stated)}
        functions = {function for function, _ in own}
        return bool(stated) and all(
            (p.function, p.arguments[:1]) in own for p in self.places if p.function in functions
        )

    def _quantified(self, fact: Fact, ranged: dict[str, Chain], free: dict[str, tuple[Row, Row] | None]) -> list[Term]:
        reader = self.reader
        if reader.bound:  # at a point of the step
            return self._bound(fact, ranged, free)
        memory = self.memory(fact).setdefault((reader.form, *ranged, "", *free), [])
        return conjuncts(reader.remembered(memory, lambda: conjunction(self._bound(fact, ranged, free))))

    def _bound(self, fact: Fact, ranged: dict[str, Chain], free: dict[str, tuple[Row, Row] | None]) -> list[Term]:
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
                vector = linear.vector(letters[name].name, arrays.sizes(reader, shape)[0])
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
        nodes = list(walk(stated.row))
        rows = [index for node in nodes for index in index_rows(node)]
        shifted = [show(index) for index in rows if len(index) > 1 and index[0].text == name]
        is_number = sum(n.text == name for n in nodes) > sum(n.text == name for index in rows for n in index)
        return 1 if is_number or f"{name}-1" in shifted else 0 if shifted else None

    def _points(self, function: Node) -> Iterator[tuple[tuple[Term, ...], Term, Ranges]]:
        """The indices of the function, its argument, and the ranges around it, wherever the step uses it."""
        reader, count = self.reader, len(function.sub[:1]) * (show(function.sub) in INDICES)
        for f, arguments, ranges in self.places:
            if f in reader.functions and function.text in reader.origins[f] and len(arguments) > count:
                shape, argument = linear.shape(reader.functions[f][count]), arguments[count]
                if argument.sort == FUNCTION:
                    yield arguments[:count], _vector(argument, shape[0]), ranges
                elif argument.sort == REAL and argument is not OUTCOME:
                    yield arguments[:count], argument, ranges

    def _subjects(self, fact: Fact, ranged: dict[str, Chain]) -> list[Node]:
        assert fact.chain is not None
        return [f for f, rows in _calls(fact.chain.row) if show(rows[0]) in ranged]

    def _has_points(self, fact: Fact, ranged: dict[str, Chain]) -> bool:
        assert fact.chain is not None
        is_geometric = any(node.sign == "∇" or node.text == "⟨⟩" for node in walk(fact.chain.row))
        found = [point for f in self._subjects(fact, ranged) for _, point, _ in self._points(f)]
        is_vector = is_geometric and self._subjects(fact, ranged)
        return bool(is_vector) or any(map(linear.is_array, found)) or ("point Y" in ranged)

    def _at_points(self, fact: Fact, ranged: dict[str, Chain]) -> list[Term]:
        assert fact.chain is not None
        reader, functions = self.reader, self._subjects(fact, ranged)
        if any(node.sign == "∇" for node in walk(fact.chain.row)) and not self._has_gradient:
            return []
        letters = list(dict.fromkeys(show(rows[0]) for _, rows in _calls(fact.chain.row) if show(rows[0]) in ranged))
        index = show(functions[0].sub) if show(functions[0].sub) in INDICES else ""
        groups: dict[tuple[Term, ...], dict[Term, Ranges]] = {}
        for labels, point, ranges in (found for f in functions for found in self._points(f)):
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
                    for p in filter(self._is_needed, self._general(inner, others)):
                        found.append(throughout(implies(conjunction(guards), p) if guards else p, ranges))
        return found

    def _is_needed(self, p: Term) -> bool:
        """Whether an instance has no gradient that the step lacks, nor, if the step has values, other values."""
        if p.op in ("le", "eq") and p.args[0] is p.args[1]:
            return False
        used = {
            (f, arguments[: len(self.reader.functions[f]) - f.name.startswith("∇")])
            for f, arguments, _ in self.places
            if f in self.reader.functions
        }
        functions = {f for f, _ in used}
        for t in subterms(p):
            f, arguments = t, list[Term]()
            while f.op == "app":
                f, arguments = f.args[0], [f.args[1], *arguments]
            is_slope = f.name.startswith("∇")
            is_whole = f in self.reader.functions and len(arguments) == len(self.reader.functions[f]) - is_slope
            if is_whole and not t.loose and (is_slope or f in functions) and (f, tuple(arguments)) not in used:
                return False
        return True

    def _values(self, node: Node, space: Row) -> Iterator[Term]:
        """Each value of a function that the step uses lies in a set."""
        for f, arguments, ranges in self.places:
            if f in self.reader.functions and f.name.rstrip("_") == node.text and f(*arguments).sort == REAL:
                with self.reader.given({"value": f(*arguments)}):
                    yield from (throughout(p, ranges) for p in conjuncts(member(self.reader, _letter("value"), space)))

    def _metric(self, node: Node) -> Iterator[Term]:
        """Signs and symmetry, and the triangle inequality among the step's points."""
        pairs = [p for p in self.places if p.function.name == node.text and len(p.arguments) == 2 and not p.ranges]
        points = list(dict.fromkeys(x for place in pairs for x in place.arguments))[:MAX_POINTS]
        for d, (x, y), _ in pairs:
            yield from (d(x, y) >= 0, build.eq(d(x, y), d(y, x)))
            for z in [z for z in points if z not in (x, y)]:
                yield d(x, y) <= d(x, z) + d(z, y)
                yield from (d(z, y) <= d(z, w) + d(w, y) for w in points if w not in (x, y, z))

    def _weights(self, node: Node, kind: str) -> Iterator[Term]:
        """A distribution sums to 1 over its range: that of its list, or else the one over which the step sums it."""
        reader, bare = self.reader, node.text.removeprefix("bf_")
        is_family = bool(node.sub) and node.sub[0].start != node.sub[0].end and show(node.sub) in INDICES  # p_t
        name = show((node._replace(sub=() if show(node.sub) in INDICES else node.sub),)).removeprefix("bf_")
        own = [p for p in self.places if p.function.name.rstrip("_").removeprefix("bf_") == name]
        own = [p for p in own if len(p.arguments) <= 1 + is_family and p.function(*p.arguments).sort == REAL]
        sums: dict[tuple[Term, ...], list[Term]] = {}
        for f, arguments, ranges in own:
            value = f(*arguments)
            if kind != "signed":
                yield throughout(value > 0 if kind == "positive" else value >= 0, ranges)
            if index := next((k for k in reversed(ranges) if k in arguments[-1].free), None):
                is_whole = arguments[-1] is index or (arguments[-1].args[1:] == (index,) and arguments[-1].op == "app")
                total = build.eq(build.summation(value, index, *ranges[index]), 1)
                sums[ranges[index]] = [*sums.get(ranges[index], []), throughout(total, ranges)] if is_whole else []
        if (ends := reader.scope.ranges.get(bare)) and not is_family and show(ends[1]) != "∞":
            with reader.binding("i", integer=True) as i:
                value, (low, high) = reader.number((node._replace(sub=_letter("i")),)), map(reader.whole, ends)
            yield build.eq(build.summation(value, i, low, high), 1)
            yield from [throughout(value >= 0, {i: (low, high)})] * (kind != "signed")
        elif len(sums) == 1:
            (((low, high), totals),) = sums.items()
            yield from totals if low.op == "num" and high.op == "var" and high.name not in "ijt" else ()

    def unsaid(self) -> Iterator[Term]:
        """What the notation states of the step's own terms: a sum or a maximum with no range covers every point, and
        a projection brings no point further from one of its set.
        """
        reader = self.reader
        is_open = {at: name for at, name in reader.labelled.items() if name.startswith("values of")}
        for f, arguments, _ in self.places if is_open or reader.functions else ():
            for at, x in enumerate(arguments, 1):
                name = is_open.get((f, at), "")
                if name and not reader.has("valued", name) and not any(v.name.endswith("·") for v in x.free):
                    yield from (build.integer(x), x >= 1, x <= sets.count(reader, f"|{name}|", frozenset()))
        for f, arguments, ranges in (
            self.places if any(reader.origins[f] & {*PROJECTIONS} for f in reader.functions) else ()
        ):
            if f in reader.functions and reader.origins[f] & {*PROJECTIONS} and arguments[0].sort == FUNCTION:
                size = linear.shape(reader.functions[f][0])[0]
                y, image = _vector(arguments[0], size), _vector(f(arguments[0]), size)
                inside = {
                    show(h.chain.sides[0]) for h in self.facts if h.chain and f.name.endswith(show(h.chain.sides[-1]))
                }
                for z in variables(self.goal):
                    if (
                        z in reader.arrays
                        and z.sort == FUNCTION
                        and (z.name in inside or z.name.endswith(("star", "*")))
                    ):
                        yield throughout(
                            linear.inner(*(linear.subtract(image, v) for v in (y, _vector(z, size)))) <= 0, ranges
                        )

    def rules(self, defined: dict[str, Fact]) -> Iterator[tuple[Term, Fact]]:
        """The first value of each sequence that has a rule; and in one reading, the rule for every index."""
        reader = self.reader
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
