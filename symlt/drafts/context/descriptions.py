"""What words say about symbols: "let n be a positive integer", "i.i.d. with mean μ", "f is L-smooth"."""

import re
from collections.abc import Iterator
from itertools import combinations

from symlt.drafts.context import vocabulary as words
from symlt.drafts.context.facts import Fact, bounds_call, called, definition, is_range, template
from symlt.drafts.context.meanings import Description, facts_of
from symlt.drafts.context.notation import INDEX, family, hypothesis, members, membership, trait
from symlt.drafts.context.sentences import FIRST_SLOT, SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import Node, Row, lone, show, symbols, walk
from symlt.drafts.formulas.statements import Chain


def gloss(fact: Fact) -> str:
    """The words, in any language, whose meaning a fact has captured."""
    stated = show(fact.chain.sides[-1]) if fact.chain else ""
    return words.GLOSSES.get(stated, "")


def _with_modifiers(sentence: Sentence) -> str:
    """The text, with each formula that is part of a word, as in "L-smooth", no longer a slot."""

    def lowered(found: re.Match[str]) -> str:
        slots = re.findall(SLOT, found[0])
        is_part = words.MODIFIED.match(sentence.text, found.end()) and not sentence.at(slots[-1]).chain.signs
        parts = slots if "respectively" in sentence.text[found.end() :] else slots[-1:]
        moved = {ord(slot): ord(slot) - FIRST_SLOT + words.FIRST_MODIFIER for slot in parts if is_part}
        return found[0].translate(moved)

    return words.JOINED.sub(lowered, sentence.text)


def _with_numerals(sentence: Sentence) -> Sentence:
    """A copy in which the number of "mean 10" is a formula."""
    copy = Sentence(statements=list(sentence.statements))

    def slot(found: re.Match[str]) -> str:
        copy.statements.append(Statement(Chain([(Node("number", found[1], 0, 0),)]), sentence.statements[0].formula))
        return found[0].removesuffix(found[1]) + chr(FIRST_SLOT + len(copy.statements) - 1)

    copy.text = words.NUMERAL.sub(slot, sentence.text)
    return copy


def _is_subject(statement: Statement) -> bool:
    stated = statement.chain
    is_tuple = len(stated.signs) == 1 and stated.signs[0].text == "=" and family(stated.sides[1])
    return not stated.signs or is_range(stated) or bool(is_tuple) or bounds_call(stated)


def _nodes(statement: Statement) -> list[Node]:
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


def _groups(sentence: Sentence, text: str) -> Iterator[tuple[list[Statement], str, str]]:
    """The symbols that are described together, with the words before and after them."""
    for group in words.JOINED.finditer(text):
        found = [s for slot in re.findall(SLOT, group[0]) if _is_subject(s := sentence.at(slot))]
        indices = {name for s in found for node in s.chain.row for name in symbols(node.sub)}
        found = [s for s in found if not (s.chain.signs and indices & set(map(show, s.chain.sides[:2])))]  # x_i, i ≤ n
        stops = rf"{SLOT}|[,;:、()]|\b(?:(?<!number )of|with|and|that|than|to|in|on|by|from)\b|[はがをで]"
        before = " ".join(re.split(stops, text[max(group.start() - 120, 0) : group.start()])[-1].split()[-6:])
        rest = text[group.end() :]
        if signature := re.match(rf"\s*;\s*{SLOT}", rest):  # f : A → B
            rest = rest[signature.end() :]
        is_described = words.DESCRIBES.match(rest) or re.match(r"\s*with\b", rest) or words.OF_SAMPLE.match(rest)
        after = words.NEXT_CLAUSE.split(rest)[0] if is_described else ""
        is_object = words.OBJECT.search(text[max(group.start() - 30, 0) : group.start()]) and re.match(
            r"\s*(are|have)\b", rest
        )
        if (
            is_object and len(found) == 1 and (only := lone(found[0].chain.row)) and only.plain
        ):  # the rewards of a are …
            after = ""
        if re.search(rf"{SLOT}[^,;]*\bwith (\w+ ){{1,2}}$", text[: group.start()]) and words.IS.match(rest):
            after = ""  # X with mean μ is …
        is_named = re.search(
            "their|variable|event|matrix|vector|integer|function|sequence|density|step|rate|size", before
        )
        if re.search(r"\b(is|are|be|equals)\b|\bthe \w+ *$", before) and not is_named:
            before = ""
        if len(found) > 1 and words.ONLY_ONE.match(after):
            yield found[:-1], before, ""
            found, before = found[-1:], ""
        if found:
            yield found, before, after


def described(sentence: Sentence) -> Iterator[tuple[Statement, Fact]]:
    """What the words around each group of symbols say, with the statement at which it is said."""
    if not sentence.statements:
        return
    sentence = _with_numerals(sentence)
    if words.ANY_NORM.search(sentence.text):
        yield sentence.statements[0], Fact("trait", frozenset(), sentence.statements[0], trait="any norm")
    if unnamed := words.UNNAMED.search(sentence.text):
        origin, node = sentence.statements[0], Node("symbol", "X", 0, 0)
        yield from ((origin, fact) for fact in facts_of(Description(sentence, origin, node, unnamed[0], "", 0, 1)))
    yield from _members(sentence)
    for group, before, after in _groups(sentence, _with_modifiers(sentence)):
        if (
            len(group) == 1
            and not group[0].chain.signs
            and (named := [*_named(sentence, group[0], after), *_total(sentence, group[0], before, after)])
        ):
            yield from ((group[0], fact) for fact in named)
            continue
        if denial := words.DENIAL.search(f"{before} {after}"):  # only the words before it are sure
            before, after = (
                "" if denial.start() < len(before) else before,
                after[: max(denial.start() - len(before) - 1, 0)],
            )
            yield group[0], Fact("aside", symbols(*(origin.chain.sides[0] for origin in group)), group[0])
        if len(group) == 1 and re.fullmatch("[kmnKNT]", show(group[0].chain.sides[0])) and not words.IS.match(after):
            is_count = words.COUNTED.match(after) or words.COUNTS.search(before)  # n samples X_1, …, X_n
            before, after = "sample size" if is_count else before * (not words.TRAITS["random"].search(before)), ""
        everyone = [(origin, node) for origin in group for node in _nodes(origin)]
        for place, (origin, node) in enumerate(everyone):
            said = Description(sentence, origin, node, before, after, place, len(everyone))
            yield from ((origin, fact) for fact in facts_of(said))
        firsts = [node for origin in group for node in members(origin.chain.sides[0])]
        yield from ((group[0], fact) for fact in _together(group[0], firsts, f"{before} {after}"))
        pair = lone(group[0].chain.sides[0], "group")
        if (
            re.search(r"metric|距離|度量", after)
            and (distance := lone(pair.inside[-1:] if pair else group[0].chain.row))
            and distance.text.islower()
        ):
            yield group[0], hypothesis(group[0], r"S \sim \mathrm{metric}", S=(distance,))
        if re.search(r"(?:\b(?:let|suppose|assume)|[设令])\s*$", before, re.I) and not everyone and after:
            yield group[0], Fact("aside", group[0].chain.symbols, group[0])


def _members(sentence: Sentence) -> Iterator[tuple[Statement, Fact]]:
    """What ∈ would state, in "for x in [0, 1]" and "let x and y belong to ℝ^d"."""
    text = sentence.text
    for group in words.JOINED.finditer(text):
        found = words.MEMBER.match(text, group.end())
        space = sentence.at(found[1]).chain if found and words.CHOSEN.search(text[: group.start()][-60:]) else None
        if space is None or space.signs or not re.match(r"bb_[RNZ]|[\[({].*,", show(space.row)):
            continue
        for origin in filter(_is_subject, map(sentence.at, re.findall(SLOT, group[0]))):
            for node in _nodes(origin):
                stated = hypothesis(origin, r"S \in T", S=(node,), T=space.row)
                assert stated.chain is not None
                yield from ((origin, fact) for fact in (*membership(origin, stated.chain), stated))


def _named(sentence: Sentence, origin: Statement, after: str) -> Iterator[Fact]:
    """Definitions in words: "S is the sum …", "μ is the mean of X"."""
    left = origin.chain.sides[0]
    if (found := words.NAMED.match(after)) and not (stated := sentence.at(found[1]).chain).signs:
        body = stated.sides[0]
        if len(walk(body)) > 2 and not lone(body, "group") and (new := definition(left, body)):
            yield Fact("definition", symbols(left, body), origin, template("S = T", S=left, T=body), new)
    found = words.MOMENT_OF.match(after) if lone(left) else None
    if found and (x := lone(sentence.at(found["x"] or found["y"]).chain.row)) and x.text[-1] in "XYZ":
        is_mean = found["mean"] or found["average"]
        yield trait("random", x, origin)
        if is_mean or show(left) != "sigma":
            yield hypothesis(origin, (r"\mathbb{E}" if is_mean else r"\mathrm{Var}") + "[S] = T", S=(x,), T=left)


def _total(sentence: Sentence, origin: Statement, before: str, after: str) -> Iterator[Fact]:
    """A definition such as "their mean Y", or "S is the sum of X_1, …, X_n"."""
    found = words.THEIRS.search(before) or words.IS_THEIRS.match(after)
    of = found.groupdict().get("of") if found else None
    rows = [sentence.at(of).chain.row] if of else [other.chain.sides[0] for other in sentence.statements]
    node, ends = next(filter(None, map(family, rows)), (INDEX, None)) if found else (INDEX, None)
    if found and ends and show(ends[0]) == "1" and lone(ends[1]):
        latex = r"S = " + r"\frac{1}{N}" * bool(found["mean"]) + r"\sum_{i=1}^{N} X"
        stated = template(latex, S=origin.chain.row, N=ends[1], X=(node,))
        if new := definition(*stated.sides):
            yield Fact("definition", stated.symbols, origin, stated, new)


def _joined(nodes: list[Node], sign: str) -> Row:
    return tuple(part for node in nodes for part in (Node("sign", sign, 0, 0), node))[1:]


def _together(origin: Statement, nodes: list[Node], text: str) -> Iterator[Fact]:
    for latex, pattern in words.TOGETHER.items() if len(nodes) > 1 else ():
        for a, b in combinations(nodes, 2) if re.search(pattern, text) else ():
            yield hypothesis(origin, latex, S=(a,), T=(b,))
    if len(nodes) > 1 and words.SUM_IS_ONE.search(text) and not family(origin.chain.sides[0]):
        yield hypothesis(origin, "S = 1", S=(Node("group", "()", 0, 0, (_joined(nodes, "+"),)),))
    if nodes and words.INDEPENDENT.search(text) and (nodes[0].sub or nodes[1:] or not words.COPY.search(text)):
        is_iid = re.search(r"\bi\.?i\.?d|identically|同分布|同一|同じ分布|copies", text, re.I)
        yield hypothesis(origin, rf"S \sim \mathrm{{{'iid' if is_iid else 'independent'}}}", S=_joined(nodes, ","))
        if not re.search("event|事象|事件", text):
            yield from (trait("random", node, origin) for node in nodes)
