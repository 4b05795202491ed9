"""Sets that are only named, such as a class ℋ: their sizes, members and measures.

A set that a sum, a maximum or a minimum runs over is finite. That of a supremum or an infimum is read as finite, which
is then a condition of the step. As long as its members only label things, as h does in L(h), they are taken to be
1, …, its size. If they are computed with, or label the same thing as the members of another range, the set is
*valued*: it is listed by an unknown function of 1, …, its size.
"""

import re
from collections.abc import Iterable
from itertools import pairwise

from symlt.drafts.formulas.nodes import Node, Row, Unread, has_sign, lone, show, split, symbols, unwrap, walk
from symlt.drafts.formulas.reader import Reader, applied
from symlt.drafts.formulas.sizes import sizes
from symlt.drafts.formulas.statements import RELATIONS
from symlt.terms import build, linear
from symlt.terms.linear import as_function
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, subterms

_NAME = re.compile(r"cal_[A-Z]|[A-QS-Y]|Theta|Pi|Omega")
_MEASURE = re.compile("mu|nu|cal_[DPQ]|bb_Q|Q")


def is_named(row: Row) -> bool:
    node = lone(row)
    return node is not None and not node.sup and bool(_NAME.fullmatch(node.text))


def spelled_out(reader: Reader, row: Row) -> Row:
    """The set that a name was given to, if the text lists it."""
    found = reader.scope.definitions.get(show(row))
    group = lone(found.body, "group") if found else None
    is_listed = group and group.text in ("[]", "\\{\\}") and not has_sign(group.inside, RELATIONS)
    return found.body if found and is_listed else row


def count(reader: Reader, label: str, written: frozenset[str], least: int = 1) -> Term:
    number = reader.variable(label, written, integer=True)
    reader.guesses.add(number)
    reader.implied[number >= least] = None
    return number


def size(reader: Reader, row: Row, least: int = 1) -> Term:
    """That of {f_1, …, f_d} is d."""
    group = lone(spelled_out(reader, row), "group")
    items = [item for item in split(group.inside, (",", "…")) if item] if group else []
    if group and has_sign(group.inside, ("…",)) and group.inside[-1].sub and show(items[0][0].sub) == "1":
        reader.implied[(last := reader.whole(group.inside[-1].sub)) >= 1] = None
        return last
    return count(reader, f"|{show(row)}|", symbols(row), least)


def finiteness(reader: Reader, used: Iterable[Term]) -> list[str]:
    """What a claim with these variables supposes of sets, and the text does not say."""
    names = {variable.name for variable in used}
    supposed = sorted(reader.traits.names("taken as finite") - reader.traits.names("finite"))
    return [f"{label.removeprefix('cal_')} is finite" for label in supposed if f"|{label}|" in names]


def note_uses(reader: Reader, member: Term, body: Term, name: str) -> None:
    """Learn whether a set is valued from how a member is used. The name of a range of numbers is ""."""
    for t in subterms(body):
        if t.op == "app" and t.args[1] is member:
            head, arguments = applied(t)
            reader.label((head, len(arguments)), name)
        elif name and member in t.args and not (t.op == "eq" and all(a.op in ("var", "app") for a in t.args)):
            reader.learn("valued", name)
    reader.learn("valued", *[name] * (bool(name) and body is member))


def note_vectors(reader: Reader, operator: Node, body: Row) -> None:
    """Learn that a set holds vectors, if the letter that runs over it has entries, a norm or an inner product."""
    parts = split(operator.sub, ("∈",))
    if len(parts) == 2 and (x := lone(parts[0])) and is_named(parts[1]) and not reader.scope.strict:
        inside = [n for node in walk(body) if node.text in ("‖‖", "⟨⟩") for n in node.inside]
        is_vector = "bf_" in x.text or any(
            n.text == x.text and (n.sub or n in inside or show(n.sup) == "⊤") for n in walk(body)
        )
        is_called = any(f.text == x.text and group.text == "()" for f, group in pairwise(walk(body)))
        if is_vector and not is_called:
            reader.learn("of vectors", show(parts[1]))
            reader.learn("valued", show(parts[1]))


def vector_member(reader: Reader, space: Row, index: Term) -> Term:
    rows = reader.scope.shapes.get(f"member of {show(space)}") or ((),)
    listing = reader.variable(f"element of {show(space)}", symbols(space), 2)
    reader.guesses.add(listing)
    return linear.array(sizes(reader, rows)[0], build.ONE, lambda i, _: listing(index, i))


def member(reader: Reader, left: Row, space: Row) -> Term:
    """Membership says something only of a set that the step runs over, or that restricts a hypothesis."""
    name = show(space)
    if reader.has("listed", name) and not reader.has("valued", name):
        x = reader.whole(left)
        reader.members[x] = name
        return build.conjunction([x >= build.ONE, x <= size(reader, space)])
    if not reader.has("restricts", name):
        raise Unread("this set is not read", space)
    x = as_function(reader.value(left))
    inside = reader.variable(f"in {name}", symbols(space), sort=(x.sort, REAL))
    reader.guesses.add(inside)
    return inside(x) > 0


def measure(reader: Reader, node: Node, group: Node) -> Term | None:
    """μ(A): not negative, and additive if the text calls μ a measure."""
    row = unwrap(group.inside, ("()", "{}"))
    is_complement = len(row) == 1 and show(row[0].sup) in ("c", "C", "\\complement")
    is_probability = reader.has("probability", node.text)
    is_measure = is_probability or reader.has("measure", node.text)
    is_set = is_complement or has_sign(row, ("∪", "∩", "∖")) or is_named(row) or show(row)[:1] == "{"
    is_usual = _MEASURE.fullmatch(node.text) and is_set and not any(reader.has("random", n) for n in symbols(row))
    if reader.scope.strict or node.text in reader.scope.definitions or not ((is_measure and is_set) or is_usual):
        return None

    def of(part: Row) -> Term:
        value = measure(reader, node, group._replace(parts=(part,)))
        return (
            reader.opaque((node._replace(sup=()), group.bare()._replace(parts=(part,))), "") if value is None else value
        )

    if is_complement and is_probability:
        return 1 - of((row[0]._replace(sup=()),))
    if is_measure and len(halves := split(row, ("∪",))) == 2:
        both = (*halves[0], row[len(halves[0])]._replace(text="∩"), *halves[1])
        return of(halves[0]) + of(halves[1]) - of(both)
    mass = reader.opaque((node._replace(sup=()), group.bare()._replace(parts=(row,))), "")
    reader.implied.update(dict.fromkeys([mass >= 0, *[mass <= 1] * is_probability]))
    if is_measure and len(halves := split(row, ("∩",))) == 2 and not has_sign(row, ("∪",)):
        reader.implied.update(dict.fromkeys(mass <= of(half) for half in halves))
    return mass
