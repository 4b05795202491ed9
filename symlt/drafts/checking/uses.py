"""What holds of a function or a sequence everywhere, said of the places at which one step uses it."""

from collections.abc import Iterator
from functools import cached_property

from symlt.drafts.checking.places import Place, Ranges, places, throughout
from symlt.drafts.context.facts import Fact
from symlt.drafts.formulas import sets
from symlt.drafts.formulas.calls import PROJECTIONS
from symlt.drafts.formulas.names import INDICES, subscripts
from symlt.drafts.formulas.nodes import Node, Row, letter, show, walk
from symlt.drafts.formulas.reader import Reader, applied, unwritable
from symlt.drafts.formulas.relations import member
from symlt.terms import build, linear, random
from symlt.terms.build import OUTCOME, conjuncts
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, subterms, var, variables

MAX_POINTS = 4


def _vector(entries: Term, size: Term) -> Term:
    return linear.array(size, build.ONE, lambda i, _: entries(i))


def _is_gradient(function: Term) -> bool:
    return function.name.startswith("∇")


def _is_starred(point: Term) -> bool:
    return bool(point.free) and all(v.name.endswith("_star") for v in point.free)


class Uses:
    def __init__(self, reader: Reader, goal: Term) -> None:
        self.reader, self.goal = reader, goal

    @cached_property
    def places(self) -> list[Place]:
        return places(self.goal)

    @property
    def has_gradient(self) -> bool:
        return any(map(_is_gradient, self.goal.free))

    @cached_property
    def is_about_a_gap(self) -> bool:
        """Whether it sets a value at a starred point against the distance, as f(x) − f(x*) ≤ ‖x − x*‖² does."""
        squared = variables(*(t for t in subterms(self.goal) if t.op == "pow" and t.args[1] is build.TWO))
        points = [arguments[0] for _, arguments, _ in self._calls if arguments[0].sort == FUNCTION]
        return any(map(_is_starred, points)) and any(map(_is_starred, squared))

    @property
    def needs_slopes(self) -> bool:
        return self.has_gradient or self.is_about_a_gap

    @property
    def _calls(self) -> list[Place]:
        functions = self.reader.functions
        return [place for place in self.places if place.function in functions] if functions else []

    def points(self, function: Node) -> Iterator[tuple[tuple[Term, ...], Term, Ranges]]:
        """The index of the function, its argument, and the ranges around it, wherever the step uses it."""
        count = int(show(function.sub) in INDICES)
        for f, arguments, ranges in self._calls:
            if function.text in self.reader.origins[f] and len(values := self.reader.functions[f]) > count:
                if arguments[count].sort == FUNCTION:
                    yield arguments[:count], _vector(arguments[count], linear.shape(values[count])[0]), ranges
                elif arguments[count].sort == REAL and arguments[count] is not OUTCOME:
                    yield arguments[:count], arguments[count], ranges

    def needs(self, p: Term) -> bool:
        """Whether an instance has no gradient that the step lacks, nor, if the step has values, other values."""
        if p.op in ("le", "eq") and p.args[0] is p.args[1]:
            return False
        counts = {f: len(values) - _is_gradient(f) for f, values in self.reader.functions.items()}
        used = {(f, arguments[: counts[f]]) for f, arguments, _ in self._calls}
        calls = [applied(t) for t in subterms(p) if not t.loose]
        return all(
            (f, tuple(arguments)) in used or (self.is_about_a_gap and _is_gradient(f) and _is_starred(arguments[0]))
            for f, arguments in calls
            if len(arguments) == counts.get(f) and (_is_gradient(f) or f in self.goal.free)
        )

    def values(self, node: Node, space: Row) -> Iterator[Term]:
        """Each value of a function lies in a set."""
        for f, arguments, ranges in self._calls:
            if f.name.rstrip("_") == node.text and f(*arguments).sort == REAL:
                with self.reader.given({"value": f(*arguments)}):
                    yield from (throughout(p, ranges) for p in conjuncts(member(self.reader, letter("value"), space)))

    def metric(self, node: Node) -> Iterator[Term]:
        """Signs and symmetry, and the triangle inequality among the step's points."""
        pairs = [p for p in self._calls if p.function.name == node.text and len(p.arguments) == 2 and not p.ranges]
        points = list(dict.fromkeys(x for place in pairs for x in place.arguments))[:MAX_POINTS]
        for d, (x, y), _ in pairs if len({x.sort for x in points}) == 1 else ():
            yield from (d(x, y) >= 0, build.eq(d(x, y), d(y, x)))
            for z in [z for z in points if z not in (x, y)]:
                yield d(x, y) <= d(x, z) + d(z, y)
                yield from (d(z, y) <= d(z, w) + d(w, y) for w in points if w not in (x, y, z))

    def _is_whole(self, low: Term, high: Term) -> bool:
        """Whether a range can be all that a distribution is over, and not a part."""
        name = high.name.strip("|")
        is_part = self.reader.has("set", name) or (high.name.startswith("|") and name in {*"ABEIJST"})
        return low.op == "num" and high.op == "var" and name not in "ijt" and not is_part

    def weights(self, node: Node, kind: str, step: Row) -> Iterator[Term]:
        """A distribution sums to 1 over its range: that of its list, or else the one over which the step sums it.

        `kind` is weights; signed, for no more than the sum; or positive, for no more than the signs.
        """
        reader, is_indexed = self.reader, show(node.sub) in INDICES
        is_family = is_indexed and node.sub[0].start != node.sub[0].end  # p_t, and not p_1, …, p_n
        name = show((node._replace(sub=()) if is_indexed else node,)).removeprefix("bf_")
        lasts = {show(subscripts(n.sub)[-1][:1]) for n in walk(step) if n.text == name and len(subscripts(n.sub)) == 2}
        at = 0 if is_family and show(node.sub) in lasts else -1  # p_{i,t}, or p_{t,i}
        sums: dict[tuple[Term, ...], list[Term]] = {}
        for f, arguments, ranges in self.places:
            is_own = f.name.rstrip("_").removeprefix("bf_") == name and len(arguments) == 1 + is_family
            if not is_own or (value := f(*arguments)).sort != REAL:
                continue
            if kind != "signed":
                yield throughout(value > 0 if kind == "positive" else value >= 0, ranges)
            listing, inner = applied(arguments[at])
            if (index := inner[0] if listing.name.startswith("element of") else arguments[at]) in ranges:
                total = build.eq(build.summation(value, index, *ranges[index]), 1)
                sums.setdefault(ranges[index], []).append(throughout(total, ranges))
        if kind == "positive":
            return
        if (ends := reader.scope.ranges.get(name)) and not is_family and show(ends[1]) != "∞":
            with reader.binding(own := unwritable("i"), integer=True) as i:
                value, (low, high) = reader.number((node._replace(sub=letter(own)),)), map(reader.whole, ends)
            yield build.eq(build.summation(value, i, low, high), 1)
            yield from [throughout(value >= 0, {i: (low, high)})] * (kind != "signed")
        elif len(sums) == 1:
            yield from (total for ends_, totals in sums.items() if self._is_whole(*ends_) for total in totals)

    def independent(self, node: Node, identical: bool) -> Iterator[Term]:
        """A family with no end is independent over each range that the step takes."""
        ends = {
            (f, *ranges[arguments[0]]): None
            for f, arguments, ranges in self.places
            if f.name.rstrip("_") == node.text and arguments[1:] == (OUTCOME,) and arguments[0] in ranges
        }
        with self.reader.binding("i", integer=True) as i:
            join = random.iid_family if identical else random.independent_family
            stated = [join(f(i, OUTCOME), i, low, high) for f, low, high in ends if f(i, OUTCOME).sort == REAL]
        yield from (p for whole in stated for p in conjuncts(whole))

    def laws(self, stated: list[Term]) -> Iterator[Term]:
        """The law of a family with no end, over each range that the step takes, since a witness has few members."""
        i = var("member·", integer=True)
        for p in stated:
            body = p.args[0](i) if p.op == "forall" and p.args[0].sort[0] == REAL else p
            law = body.args[1] if body.op == "implies" and body.args[0] is build.integer(i) else p
            own = [place for place in self.places if place.function in law.free and OUTCOME in place.arguments]
            if law is p or law.op not in random.LAW_NAMES or not own or any(k[0] not in ranges for _, k, ranges in own):
                yield p
            else:
                yield from (throughout(law, {i: ends}) for ends in dict.fromkeys(r[k[0]] for _, k, r in own))

    def within_open_ranges(self) -> Iterator[Term]:
        """A sum or a maximum with no range covers every point."""
        reader = self.reader
        names = {at: name for at, name in reader.labelled.items() if name.startswith("values of")}
        for f, arguments, _ in self.places if names else ():
            for at, x in enumerate(arguments, 1):
                name = names.get((f, at))
                if name and not reader.has("valued", name) and not any(v.name.endswith("·") for v in x.free):
                    yield from (build.integer(x), x >= 1, x <= sets.count(reader, f"|{name}|", frozenset()))

    def projections(self, facts: list[Fact]) -> Iterator[Term]:
        """⟨Π(y) − y, Π(y) − z⟩ ≤ 0, for a z that is in the set or that has a star."""
        reader = self.reader
        for f, arguments, ranges in self._calls:
            if reader.origins[f].isdisjoint(PROJECTIONS) or f.sort != (FUNCTION, FUNCTION):
                continue
            size = linear.shape(reader.functions[f][0])[0]
            y, image = _vector(arguments[0], size), _vector(f(arguments[0]), size)
            inside = {show(h.chain.sides[0]) for h in facts if h.chain and f.name.endswith(show(h.chain.sides[-1]))}
            for z in [z for z in variables(self.goal) if z in reader.arrays and z.sort == FUNCTION]:
                if z.name in inside or z.name.endswith(("star", "*")):
                    angle = linear.inner(linear.subtract(image, y), linear.subtract(image, _vector(z, size)))
                    yield throughout(angle <= 0, ranges)
