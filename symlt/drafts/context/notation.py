"""What notation says about symbols: `x_1, …, x_n`, `x ∈ ℝ^d`, `x* ∈ argmin f`, and the ranges of indices."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from symlt.drafts.context import natures
from symlt.drafts.context.facts import (
    Fact,
    Objective,
    bounds_call,
    called,
    counts_above,
    definition,
    head,
    is_range,
    put,
    subjects,
    template,
)
from symlt.drafts.context.sentences import Statement
from symlt.drafts.context.vocabulary import MASSES
from symlt.drafts.formulas.names import INDICES
from symlt.drafts.formulas.nodes import Node, Row, has_sign, lone, show, split, symbols, unwrap, walk
from symlt.drafts.formulas.statements import Chain, chain

INDEX = Node("symbol", "i", 0, 0)
_ONE, _ENDLESS = (Node("number", "1", 0, 0),), (Node("sign", "∞", 0, 0),)
_WITH_CHANCE = r"with prob(ability|\.)?|w\.? ?p\.?|確率|概率为?|以概率"
_SIMPLEX = re.compile(r"Delta|\\triangle|cal_P")


def _ends(stated: Chain, top: Row = ()) -> tuple[str, tuple[Row, ...]] | None:
    """The letter that a range places, with its two ends or its set: `i = 1` below n, `i ∈ [n]`, `1 ≤ i ≤ n`."""
    signs, sides = "".join(sign.text for sign in stated.signs), stated.sides
    if signs == "≤≤" and lone(sides[1]):
        return show(sides[1]), (sides[0], sides[2])
    if signs not in ("=", "∈") or not lone(sides[0]) or not sides[1]:
        return None
    inside = unwrap(sides[1], ("[]", "\\{\\}"))
    if top:
        return show(sides[0]), (sides[1], top)
    if has_sign(inside, ("…",)):
        return show(sides[0]), (inside[:1], inside[-1:])
    if sides[1][0].text == "[]" and not has_sign(inside, (",",)):
        return show(sides[0]), (_ONE, inside)
    return (show(sides[0]), (inside,)) if signs == "∈" and re.fullmatch("cal_[A-Z]", show(inside)) else None


def spans(origin: Statement) -> Iterator[Fact]:
    """The whole ranges over which a statement takes its letters. A sum with no limits takes the last one."""
    below = [node for node in walk(origin.chain.row) if node.kind in ("name", "group", "sign") and node.sub]
    for found in (_ends(origin.chain), *(_ends(chain(node.sub), node.sup) for node in below)):
        letter, rows = found or ("", ())
        is_whole = len(rows) == 2 and show(rows[0]) in ("0", "1") and re.fullmatch("[dkmnqKMNTLC](-1)?", show(rows[1]))
        if len(rows) == 1 or is_whole:
            yield Fact("span", frozenset(), origin, key=letter, rows=rows)
        members = [n.text for n in walk(origin.chain.row) if is_whole and n.kind == "symbol" and show(n.sub) == letter]
        yield from (Fact("span", frozenset(), origin, key=f"of {name}", rows=rows) for name in dict.fromkeys(members))


def _numbered_below(node: Node) -> Node:
    above = lone(node.sup, "group")
    return node._replace(sub=above.inside, sup=()) if above and above.text == "()" and not node.sub else node


def family(side: Row) -> tuple[Node, tuple[Row, Row] | None] | None:
    """`x_1, …, x_n` or `(x_t)_{t=1}^n` as x_i, with the ends of i if they are given."""
    group = lone(side, "group")
    if group and group.text in ("()", "\\{\\}"):
        if (node := lone(group.inside)) and lone(node.sub) and not node.sup:
            _, ends = _ends(chain(group.sub), group.sup) or ("", ())
            return node._replace(sub=(INDEX,)), (ends[0], ends[1]) if len(ends) == 2 else None
        side = group.inside if not group.sub else side
    nodes = [_numbered_below(node) for node in subjects(side)]
    if len(nodes) == 1 and len(ends_ := split(nodes[0].sub, (":",))) == 2 and all(ends_):  # x_{1:n}
        return nodes[0]._replace(sub=(INDEX,)), (ends_[0], ends_[1])
    if not has_sign(side, ("…",)) or not nodes or len({n.text for n in nodes}) > 1 or not all(n.sub for n in nodes):
        return None
    return nodes[0]._replace(sub=(INDEX,)), (nodes[0].sub, _ENDLESS if side[-1].sign == "…" else nodes[-1].sub)


def is_tuple(stated: Chain) -> bool:
    """Whether a statement only names the entries of a vector, as `x = (x_1, …, x_n)` does."""
    whole, found = lone(stated.sides[0]), family(stated.sides[1]) if stated.signs else None
    if not (whole and found and whole.plain and stated.signs[0].text in "=≔" and stated.sides[1][0].text == "()"):
        return False
    return whole.text.removeprefix("bf_") == found[0].text


def members(side: Row) -> list[Node]:
    found = family(side)
    return [found[0]] if found else subjects(side)


def is_subject(statement: Statement) -> bool:
    stated = statement.chain
    is_tuple = len(stated.signs) == 1 and stated.signs[0].text == "=" and family(stated.sides[1])
    return not stated.signs or is_range(stated) or bool(is_tuple) or bounds_call(stated)


def subject_nodes(statement: Statement) -> list[Node]:
    stated = statement.chain
    signs = {sign.text for sign in stated.signs}
    sides = (
        stated.sides[:1]
        if signs & {"∈", "∼"}
        else stated.sides[1:]
        if "=" in signs and family(stated.sides[1])
        else stated.sides
    )
    return [node for side in sides for node in (side[:1] if called(side) else members(side))]


def key(node: Node) -> str:
    found = head((node,))
    return found.key if found else node.text


def trait(name: str, node: Node, origin: Statement) -> Fact:
    own = node.text if name in ("random", "event", "set") else key(node)
    return Fact("trait", frozenset([node.text]), origin, trait=name, key=own)


def hypothesis(origin: Statement, latex: str, **values: Row) -> Fact:
    stated = template(latex, **values)
    return Fact("hypothesis", stated.symbols - {"bb_E"}, origin, stated)


def listed(origin: Statement) -> Iterator[Fact]:
    """What x₁, …, xₙ states, and a rule for x^{k+1}."""
    sides = origin.chain.sides
    for side in sides:
        node, ends = family(side) or (INDEX, None)
        if ends:
            yield Fact("range", frozenset([node.text]), origin, key=node.text, rows=ends)
            if count := lone(ends[1]):
                yield trait("integer", count, origin)
                yield hypothesis(origin, r"S \ge T", S=ends[1], T=ends[0])
        if ends and is_tuple(origin.chain) and side is sides[1] and show(ends[0]) == "1" and show(ends[1]) != "∞":
            yield Fact("shape", symbols(sides[0]), origin, key=sides[0][0].text, rows=(ends[1],))
    if origin.chain.signs and origin.chain.signs[0].text in "≤<" and lone(sides[0], "group") and lone(sides[1]):
        yield from [trait("bound", sides[1][0], origin)] * (sides[0][0].text in ("‖‖", "||"))  # so it is no matrix
    if above := re.fullmatch(r"(\w+)\^[01],(?:\1\^\d,)*(?:…,?\1\^[a-zA-Z]|\1\^[12])", show(sides[0])):  # x^1, …, x^n
        yield Fact("trait", frozenset([above[1]]), origin, trait="numbered above", key=above[1])
        yield Fact("trait", frozenset([above[1]]), origin, trait="never raised", key=above[1])
    if len(sides) > 1 and (first := lone(sides[0])) and counts_above(first, sides[1]):
        for node in walk(sides[1]):
            if (
                node.kind == "symbol"
                and show(node.sup) == first.sup[0].text
                and re.search("(^|_)[gmuvwxyz]|theta", node.text)
            ):
                yield Fact("trait", frozenset([node.text]), origin, trait="numbered above", key=node.text)


def generic(stated: Chain) -> Chain:
    """`x_1, …, x_n > 0` as `x_i > 0`."""
    return Chain([(found[0],) if (found := family(side)) else side for side in stated.sides], stated.signs)


def membership(origin: Statement, stated: Chain) -> Iterator[Fact]:
    """The sorts that ∈, ∼ and ⊂ give to the symbols on their left."""
    sign, right = stated.signs[0].text, stated.sides[1]
    space = right[0] if len(right) == 1 else None
    for node in members(stated.sides[0]):
        if sign == "∼":
            yield trait("random", node, origin)
            if identity := next((n for n in walk(right) if n.text in ("I", "bf_I") and len(n.sub) == 1), None):
                yield Fact("shape", frozenset([node.text]), origin, key=key(node), rows=(identity.sub,))
            if note := re.match("iid|ind", re.sub("[^a-z]", "", show(stated.signs[0].label).lower())):
                kind = "iid" if note[0] == "iid" else "independent"
                yield hypothesis(
                    origin, rf"S \sim \mathrm{{{kind}}}", S=(node,) if node.sub == (INDEX,) else stated.sides[0]
                )
        elif sign == "⊂":
            yield trait("set", node, origin)
            if space and space.text == "bb_R" and lone(space.sup):
                yield Fact("shape", frozenset([node.text]), origin, key=f"member of {node.text}", rows=(space.sup,))
        elif (
            sign == "∈"
            and right
            and _SIMPLEX.fullmatch(right[0].text)
            and not (space and space.plain and len(space.text) < 5)
        ):
            yield hypothesis(origin, r"S \sim \mathrm{weights}(1)", S=(node,))
            yield Fact("trait", frozenset([node.text]), origin, trait="probability", key=node.text)
        elif sign == "∈" and len(right) == 2 and right[0].text == "cal_M":
            yield Fact("trait", frozenset([node.text]), origin, trait="measure", key=node.text)
        elif sign != "∈" or space is None:
            yield from natures.in_set(node, origin, right)
            continue
        elif space.text in ("bb_S", "bf_S") and lone(space.sup) and node.text.rpartition("_")[2][0].isupper():
            kind = {"": "symmetric", "+": "semidefinite", "++": "definite"}.get(show(space.sub), "symmetric")
            yield Fact("shape", frozenset([node.text]), origin, key=key(node), rows=(space.sup, space.sup))
            yield from (
                hypothesis(origin, rf"S \sim \mathrm{{{k}}}", S=(node,)) for k in dict.fromkeys(["symmetric", kind])
            )
        elif space.text in ("bb_C", "bb_F", "bb_H") or (space.text == "bb_Z" and lone(space.sub)):
            yield trait("foreign", node, origin)
        elif (
            space.sup
            and show(space.sup) not in ("+", "*", "++")
            and (space.kind == "group" or space.text in ("bb_R", "R", "bf_R"))
        ):
            yield Fact("shape", frozenset([node.text]), origin, key=key(node), rows=tuple(split(space.sup, ("×", "*"))))
        elif space.text in ("bb_N", "bb_Z", "bb_N_star") or (space.text == "[]" and not has_sign(space.inside, (",",))):
            yield trait("integer", node, origin)
        elif space.text == "bb_R" or space.text in ("[]", "()", "(]", "[)"):
            yield trait("real" if space.text == "bb_R" else "placed", node, origin)
        if space and space.kind == "group" and not space.sup:
            yield from (trait("ranged", node, origin), *natures.in_set(node, origin, right))


def in_total(origin: Statement, masses: list[Row]) -> list[Fact]:
    """That the probabilities of a table add up to 1, if each is a letter of its own."""
    total = reduce(lambda a, b: template("S + T", S=a, T=b).row, masses)
    is_open = all(map(lone, masses)) and len({*map(show, masses)}) > 1
    return [hypothesis(origin, "S = 1", S=total)] * is_open


def by_cases_of_chance(origin: Statement, stated: Chain) -> list[Fact]:
    """The law of X = {a with probability p; b otherwise}."""
    node, table = lone(stated.sides[0]), lone(stated.sides[1], "table")
    cells = [split(line, ("&",)) for line in split(table.inside, ("\\\\",)) if line] if table else []
    if not node or len(cells) < 2 or any(len(line) != 2 or not all(line) for line in cells):
        return []
    masses = [said[1:] for _, said in cells if re.fullmatch(_WITH_CHANCE, said[0].text.strip()) and said[1:]]
    masses = [split(mass, (",", "."))[0] for mass in masses]
    if len(masses) == 1 == len(cells) - 1 and re.match(r"\s*(otherwise|else|其他|否则|それ以外)", cells[1][1][0].text):
        masses.append(template("1 - (U)", U=masses[0]).row)
    if len(masses) != len(cells):
        return []
    values = [split(value, (",",))[0] for value, _ in cells]
    if any(show((n._replace(sup=()),)) == show((node,)) for value in values for n in walk(value)):
        return []  # an update
    law = [hypothesis(origin, r"\Pr(S = T) = U", S=(node,), T=a, U=p) for a, p in zip(values, masses, strict=True)]
    law += in_total(origin, masses)
    return [replace(trait("random", node, origin), key=node.text + "'" * node.primes), *law]


def named_law(origin: Statement, stated: Chain) -> Iterator[Fact]:
    """The law that `P(X = k) = …` spells out."""
    event = (
        re.fullmatch(r"(?:P|Pr|bb_P)[(\[](\w)=(\w)[)\]]", show(stated.sides[0]))
        if stated.signs[0].text == "="
        else None
    )
    for pattern, law in MASSES.items() if event else ():
        if event and (found := re.fullmatch(pattern, show(stated.sides[1]))) and event[2] == (found["k"] or found["j"]):
            x, parameter = (Node("symbol", name, 0, 0) for name in (event[1], found["p"] or found["q"]))
            yield hypothesis(origin, rf"S \sim \mathrm{{{law}}}(T)", S=(x,), T=(parameter,))


def signature(name: Statement, origin: Statement) -> Iterator[Fact]:
    """What `f : x ↦ x²` and `f : A → B` state. On Ω, it is a random variable."""
    domain, values = origin.chain.sides[0], origin.chain.sides[-1]
    if origin.chain.signs[0].text == "↦" and not any(
        re.match("bb_|cal_|Omega", n.text) for n in (*domain, *values[:1])
    ):
        arguments = (
            Node("group", "()", domain[0].start, domain[-1].end, (unwrap(domain, ("()",)),)) if domain else INDEX
        )
        left = (*name.chain.sides[-1], arguments)
        if not name.chain.signs and (found := definition(left, origin.chain.sides[1])):
            yield Fact("definition", symbols(left, found.body), origin, template("S = T", S=left, T=found.body), found)
        return
    for node in subjects(name.chain.sides[0]) if domain and values and not name.chain.signs else ():
        names = frozenset([node.text])
        if "Omega" in symbols(domain) and node.text.isupper():
            yield trait("random", node, origin)
            yield hypothesis(origin, r"S \in T", S=(node,), T=values)
            continue
        yield from (trait("function", node, origin), *natures.in_set(node, origin, values))
        if len(domain) == 1 and domain[0].text == "bb_R" and symbols(domain[0].sup):
            yield trait("of vectors", node, origin)
        if values[0].text == "bb_R" and symbols(values[0].sup):
            yield trait("gives a vector", node, origin)
        elif show(values) != "bb_R":
            yield hypothesis(origin, r"S \sim \text{into}(T)", S=(node,), T=values)
        yield Fact("aside", names, origin)


def bound_by_extreme(origin: Statement, stated: Chain) -> Iterator[Fact]:
    """F* = inf_w F(w) is below every value of F."""
    left, (operator, *body) = stated.sides[0], stated.sides[1]
    is_call = len(body) == 2 and body[1].text == "()" and lone(body[1].inside)
    where = chain(operator.sub)
    if (
        operator.text in ("inf", "min", "sup", "max")
        and is_call
        and show(where.sides[0]) == show(body[1].inside) not in INDICES
    ):
        sign = stated.signs[0]._replace(text="≤" if operator.text in ("inf", "min") else "≥")
        bound = Chain([left, tuple(body)], [sign])
        yield Fact("hypothesis", bound.symbols, origin, bound, over=[where], trait="restricted")


def extreme(side: Row) -> Objective | None:
    """That of an argmin or argmax over one letter."""
    at = int(len(side) > 1 and side[0].text == "arg")
    name = re.fullmatch("(?:arg-?)" + "?" * at + "(min|max)", side[at].text.replace(" ", "")) if side else None
    if name is None:
        return None
    within, body = chain(side[at].sub), side[at + 1 :]
    letter = lone(within.sides[len(within.signs) == 2])
    is_plain = letter and letter.plain and body and not has_sign(body, (",",))
    return Objective(body, (letter,), name[1], side[at].sub) if letter and is_plain else None


def extremal(origin: Statement, stated: Chain) -> list[Fact]:
    """What `x* ∈ argmin_{x ∈ A} f(x)` and `g ∈ ∂f(x)` state."""
    left, right = stated.sides
    if stated.signs[0].text not in "∈=≔" or len(subjects(left)) != 1 or len(right) < 2:
        return []
    if right[0].sign == "∂" and len(right) == 3 and right[2].text == "()":
        point = (Node("symbol", "point X", 0, 0),)
        values = {"F": right[1:2], "S": left, "Z": right[2].inside, "X": point}
        fact = hypothesis(origin, r"F(X) \ge F(Z) + \langle S, X - (Z) \rangle", **values)
        fact.over, fact.is_rule = [Chain([point])], True
        return [fact, Fact("aside", symbols(left), origin)]
    found = extreme(right)
    if found is None or (found.letter[0].text == left[0].text and left[0].plain):
        return []
    (letter,), body = found.letter, found.formula
    own = {letter.text: left}
    sign = stated.signs[0]._replace(text="≤" if found.aim == "min" else "≥")
    point = (letter._replace(text=f"point {letter.text}"),) if letter.text in symbols(left) else (letter,)
    best = Chain([put(body, own), put(body, {letter.text: point})], [sign])
    over = [chain(put(found.within, {letter.text: point}))]
    facts = [Fact("hypothesis", best.symbols, origin, best, over=over, is_rule=True, trait="restricted")]
    inside = chain(put(found.within, own))
    if inside.signs:
        facts += [*membership(origin, inside), Fact("hypothesis", inside.symbols, origin, inside, is_rule=True)]
    return [*facts, Fact("aside", symbols(left[:1]) - symbols(left[0].sub), origin)]
