"""Putting in what a defined symbol stands for.

A rule such as x_{t+1} = x_t − η g_t is put in for x_{s+1}, and for x_s too if the step also has x_{s−1}. A step that
has the family at unrelated places (x_1 and x_T), or at just one after its start was given, may rest on a telescoping
sum or on induction. So it has two more readings: with the family left as it is, and with the rule as a
hypothesis for every index.
"""

from contextlib import suppress
from itertools import pairwise

from symlt.drafts.formulas import arrays
from symlt.drafts.formulas.nodes import Node, Row, Unread, letter, lone, rewritten, rows_in, show, split, symbols, walk
from symlt.drafts.formulas.reader import INSTANCE, Reader
from symlt.drafts.formulas.scope import VARIANCE, Definition, Worked
from symlt.drafts.formulas.syntax import FUNCTIONS
from symlt.errors import SymltError
from symlt.kernel.meaning import defined
from symlt.terms import build
from symlt.terms.build import OMEGA, OUTCOME
from symlt.terms.linear import as_function, is_array
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, make, num, substitute, var, variables

RULES, AS_HYPOTHESES = "rules", 2  # an ambiguity, and one of its readings
ZERO_OUTSIDE = "zero outside its range"
MAX_STEPS, MAX_UNROLLED = 3, 5  # of a rule, for one symbol; and in a reading of one instance


def _offset(t: Term) -> tuple[Term | None, int]:
    """t as a base and a whole number."""
    if t.op == "num" and t.value.q == 1:
        return None, int(t.value)
    if t.op in ("add", "sub") and t.args[1].op == "num" and t.args[1].value.q == 1:
        base, count = _offset(t.args[0])
        return base, count + int(t.args[1].value) * (1 if t.op == "add" else -1)
    return t, 0


def moved(t: Term, by: int = 0) -> Term:
    base, count = _offset(t)
    count += by
    return num(count) if base is None else base + count if count > 0 else base - -count if count else base


def _is_within_rule(reader: Reader) -> bool:
    return any(reader.scope.definitions[key].clock is not None for key in reader.unfolding)


def clocks(reader: Reader, row: Row) -> dict[str, Term]:
    """In a reading of one instance, the values of the free letters at which a row has a sequence with a rule."""
    ruled = {rule.name for rule in reader.scope.definitions.values() if rule.clock is not None}
    members = [node for node in walk(row) if node.kind == "symbol" and node.text in ruled]
    for node in (node for node in members if show(node.sub) in ("0", "1")):
        reader.learn(f"start of {node.text}_", show(node.sub))
    running = {node.sub[0].text for node in walk(row) if node.kind == "name" and node.sub}
    names = symbols(*(node.sub for node in members)) - running
    return {name: reader.instance(reader.whole(letter(name))) for name in sorted(names)}


def _applies(reader: Reader, rule: Definition, index: Term) -> bool:
    base, count = _offset(index)
    starts = [int(first) for first in "01" if rule.key + first in reader.scope.definitions]
    if INSTANCE in reader.choices and base is None and count <= MAX_UNROLLED:
        starts = starts or [*map(int, reader.traits.names(f"start of {rule.key}"))]
        if starts:
            return count > min(starts)
    reader.ruled[rule.key] = None
    if reader.asserting and not _is_within_rule(reader):
        reader.learn(f"places of {rule.key}", f"{base}@{count}")
    places = [place.rpartition("@") for place in reader.traits.names(f"places of {rule.key}")]
    if len({other for other, _, _ in places}) > 1 or (len(places) == 1 and base is not None and starts):
        reader.learn("far apart", "")
    if (reader.has("far apart", "") and reader.choose(RULES, 3)) or reader.generalising:
        return False
    if base is None:
        return any(f"{rule.key}{count - back}" in reader.scope.definitions for back in range(1, MAX_STEPS + 1))
    return count >= min([rule.shift, *(int(at) + 1 for other, _, at in places if other == str(base))])


def _is_explicit(reader: Reader, rule: Definition) -> bool:
    """Whether it sums up to its index, as Q_{n+1} = (R₁ + … + R_n)/n does, and leads back to no earlier member."""
    is_a_total = any(node.text == "sum" and show(node.sup) in rule.indices for node in walk(rule.body))
    has_start = any(rule.key + first in reader.scope.definitions for first in "01")
    return is_a_total and not has_start and rule.name not in reader.scope.reach(rule.uses)


def indices_of(reader: Reader, key: str, rows: list[Row]) -> list[Term]:
    found = reader.scope.definitions.get(key)
    return [reader.number(row) if found and found.is_real else moved(reader.whole(row)) for row in rows]


def lookup(reader: Reader, key: str, indices: list[Term]) -> tuple[Definition, list[Term]] | None:
    """The definition to put in for a symbol with these indices, and the values of its own indices."""
    known = reader.scope.definitions
    found = known.get(key)
    if len(indices) == 1 and indices[0].op == "num" and (first := f"{key}{indices[0].value}") in known:
        if first not in reader.unfolding:
            return known[first], []
        found = found if found and found.clock is None else None
    if found is None or len(found.indices) != len(indices):
        return None
    steps = MAX_UNROLLED if INSTANCE in reader.choices else MAX_STEPS
    if reader.unfolding.count(key) >= (steps if indices and _is_within_rule(reader) else 1):
        return None
    if found.clock is None:
        return found, indices
    values = [moved(index, -found.shift * (at == found.clock)) for at, index in enumerate(indices)]
    return (found, values) if _is_explicit(reader, found) or _applies(reader, found, indices[found.clock]) else None


def _is_whole(parameter: str, body: Row) -> bool:
    """Whether a parameter stands for a sequence or a function, as p does in H(p) = −Σ p_i log p_i."""
    calls = [
        (f, group)
        for row in rows_in(body)
        for f, group in pairwise(row)
        if group.text == "()" and f.kind in ("symbol", "name")
    ]
    uses = [node for node in walk(body) if node.kind == "symbol" and node.text == parameter]
    called = [
        f for f, group in calls if f.text in "pqfgh" and all(len(row) == 1 for row in split(group.inside, (",", "∣")))
    ]
    passed = [
        row[0]
        for f, group in calls
        if f.text not in FUNCTIONS
        for row in split(group.inside, (",", "‖"))
        if len(row) == 1
    ]
    own = [node for node in uses if symbols(node.sub) or node in called]
    return all(node in own or node in passed for node in uses) and bool(own or (parameter in "pq" and uses))


def _with_names(row: Row, names: dict[str, Node]) -> Row:
    def change(node: Node) -> Row:
        if (new := names.get(node.text)) is None:
            return (node,)
        comma = (node._replace(kind="sign", text=",", sub=(), sup=()),) * bool(new.sub and node.sub)
        return (node._replace(text=new.text, sub=(*new.sub, *comma, *node.sub), primes=node.primes + new.primes),)

    return rewritten(row, change)


def renamed(reader: Reader, definition: Definition, rows: list[Row]) -> tuple[Definition, list[Row]]:
    """The definition with the names of the sequences and functions that it is given, and the other arguments."""
    parameters, names = definition.parameters or (), {}
    for parameter, row in zip(parameters, rows, strict=False):
        if len(rows) != len(parameters) or not _is_whole(parameter, definition.body):
            continue
        node, is_indexed = lone(row), any(n.text == parameter and n.sub for n in walk(definition.body))
        is_name = node and not node.sup and node.text not in reader.bound
        if (
            node
            and is_name
            and not (reader.has("label", "") and not is_indexed)
            and not arrays.shape(reader, show(row))
        ):
            names[parameter] = node
        elif is_indexed and not is_array(reader.value(row)):
            raise Unread("a sequence is expected here", row)
    if not names:
        return definition, rows
    others = [(parameter, row) for parameter, row in zip(parameters, rows, strict=True) if parameter not in names]
    body = _with_names(definition.body, names)
    return definition._replace(parameters=tuple(p for p, _ in others), body=body), [row for _, row in others]


def _left_as_is(reader: Reader, definition: Definition, values: list[Term], value: Term) -> Term:
    """An unknown function of all that the value varies with."""
    given = frozenset().union(*(v.free for v in values))
    bound = [
        v for v in variables(value) if v.name.endswith("·") and v is not OMEGA and (v not in given or v is OUTCOME)
    ]
    arguments = [*map(as_function, values), *sorted(bound, key=lambda v: v.name)]
    name = " ".join([definition.key, show(definition.body), *(v.name[:-1] for v in arguments[len(values) :])])
    return reader.function(name, frozenset([definition.name]), arguments)


def _is_covered(reader: Reader, worked: Worked, name: str, value: Term) -> bool:
    """Whether what was proved at a letter holds at this value: the letter itself, or a point beside it."""
    if name not in worked.pinned:
        value = reader.near.get(value, value)
    return value.op == "var" and value.name in (name, *[f"{name}·"] * (name not in worked.ranged))


def _within_domain(reader: Reader, definition: Definition, values: list[Term], value: Term) -> Term:
    """Elsewhere a function of one variable may be 0, as a density is. One of several is unknown."""
    letters = definition.parameters or ()
    names = tuple(reader.near.get(v, v).name for v in values[-len(letters) :])
    if names == letters or is_array(value):
        return value
    if len(letters) == 1 and values[-1] in reader.near:  # a derivative is taken where there is a formula
        at = substitute(reader.proposition(definition.domain), reader.near)
        if not any(v.name.endswith("·") for v in at.free):
            reader.customary[at] = None
            return value
    if len(letters) == 1 and not reader.choose(ZERO_OUTSIDE):
        return value
    inside = reader.proposition(definition.domain)
    return make(
        "ite", inside, value, build.ZERO if len(letters) == 1 else _left_as_is(reader, definition, values, value)
    )


def _orders_two_letters(p: Term) -> bool:
    return len(p.free) == 2 and all(side.op == "var" for side in p.args)


def _confine(reader: Reader, definition: Definition, given: dict[str, Term]) -> None:
    """Note what puts these values within the formula's range, or at an end of it.

    An index is held against the range only if it is a numeral, and a bound variable only at an end that is one or is
    another letter than the range has.
    """
    others = [value for name, value in given.items() if value.name != name]
    if definition.proviso and any(not any(v.name.endswith("·") for v in value.free) for value in others):
        reader.provisos[f"{definition.name} is used only '{definition.proviso}'"] = None
    for row in definition.conditions if others else ():
        with suppress(SymltError):
            for p in build.conjuncts(reader.proposition(row)):
                bound = [v for v in p.free if v.name.endswith("·")]
                cases = [substitute(p, {v: end}) for v in bound for end in reader.ends.get(v, ())] if bound else [p]
                is_own = not (bound or definition.indices or p.op not in ("le", "lt", "or"))
                cases = [q for q in cases if is_own or not q.free or (bound and _orders_two_letters(q))]
                reader.confined.update({q.args[0] <= q.args[1] if q.op == "lt" else q: None for q in cases})


def unfold(reader: Reader, definition: Definition, values: list[Term], node: Node) -> Term:
    parameters = (*definition.indices, *(definition.parameters or ()))
    if len(parameters) != len(values):
        raise Unread(f"{node.text} is defined with {len(parameters)} arguments", node)
    body = definition.body
    worked = reader.scope.worked.get(definition.key)
    if worked and all(_is_covered(reader, worked, p, v) for p, v in zip(parameters, values, strict=True)):
        reader.learn("is worked out", "")
        body = worked.body if reader.form == "worked" else body
    given = dict(zip(parameters, values, strict=True))
    if (variance := given.pop(VARIANCE, None)) is not None:
        is_square = variance.op == "pow" and variance.args[1] is build.TWO and variance.args[0].op == "var"
        given["sigma"] = variance.args[0] if is_square else build.sqrt(arrays.scalar(variance, node))
    with reader.unfolded_as(definition.key), reader.given(given):
        value = reader.value(body)
        value = _within_domain(reader, definition, values, value) if definition.domain else value
        if reader.asserting and definition.clock is None and not reader.choices.get(ZERO_OUTSIDE):
            _confine(reader, definition, given)
    if parameters and definition.clock is None and value.sort == REAL and value.args:
        reader.learn("has formulas", "")
        if reader.form == "abstract":
            return _left_as_is(reader, definition, values, value)
    if not is_array(value):  # to name it is to say that it exists
        needed = build.conjuncts(defined(value)) if definition.parameters is None or OMEGA in value.free else []
        reader.implied.update(dict.fromkeys(p for p in needed if definition.parameters is None or OMEGA in p.free))
    is_free = value.free and not any(v.name.endswith("·") for v in value.free)
    if is_free and definition.parameters is None and value.args and value.sort == REAL:
        name = definition.key + ",".join(map(str, values))
        reader.named[value] = var(name, FUNCTION)(OUTCOME) if OUTCOME in value.free else var(name)
    return value
