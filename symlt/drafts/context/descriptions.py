"""What words say about symbols: "let n be a positive integer", "i.i.d. with mean μ", "f is L-smooth"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from symlt.drafts.context import cues, densities, natures, parameters, paraphrases, phrases, properties, vectors
from symlt.drafts.context import vocabulary as words
from symlt.drafts.context.attribution import own_noun, own_words
from symlt.drafts.context.facts import Fact, definition, is_range, template
from symlt.drafts.context.groups import Group, groups, subjects_in
from symlt.drafts.context.meanings import Description, facts_of
from symlt.drafts.context.notation import INDEX, family, hypothesis, members, subject_nodes, trait
from symlt.drafts.context.sentences import FIRST_SLOT, SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import Node, Row, lone, show, symbols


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


def _aside(group: list[Statement]) -> Fact:
    return Fact("aside", symbols(*(origin.chain.sides[len(origin.chain.signs) == 2] for origin in group)), group[0])


def described(sentence: Sentence, it: Statement | None, is_theorem: bool) -> Iterator[tuple[Statement, Fact]]:
    """What the words around each group of symbols say, with the statement at which it is said."""
    if not sentence.statements:
        return
    sentence = paraphrases.plainly(sentence, it)
    if words.ANY_NORM.search(sentence.text):
        yield sentence.statements[0], Fact("trait", frozenset(), sentence.statements[0], trait="any norm")
    if words.COMPLEX_SPACE.search(sentence.text):
        yield sentence.statements[0], Fact("trait", frozenset(), sentence.statements[0], trait="own", key="⟨⟩")
    if words.ANY_MATRICES.search(sentence.text):
        yield (
            sentence.statements[0],
            Fact("trait", frozenset(), sentence.statements[0], trait="matrices", life="paragraph"),
        )
    if unnamed := words.UNNAMED.search(sentence.text):
        origin, node = sentence.statements[0], Node("symbol", "X", 0, 0)
        yield from ((origin, fact) for fact in facts_of(Description(sentence, origin, node, unnamed[0], "", 0, 1)))
    defined = [*phrases.definitions(sentence), *densities.given(sentence)]
    yield from (*phrases.memberships(sentence), *defined, *natures.dependences(sentence), *parameters.roles(sentence))
    yield from ((origin, fact) for origin in sentence.statements for fact in vectors.of_normal_law(origin))
    for group, before, after, is_sure in groups(sentence, _with_modifiers(sentence)):
        if any(origin in group for origin, _ in defined):
            continue
        if not is_sure:
            yield from _perhaps(sentence, group, before, after) if before or after else ()
            continue
        if (
            len(group) == 1
            and not group[0].chain.signs
            and (named := [*_moment(sentence, group[0], after), *_total(sentence, group[0], before, after)])
        ):
            yield from ((group[0], fact) for fact in named)
            continue
        if denial := words.DENIAL.search(f"{before} {after}"):  # only the words before it are sure
            before, after = (
                "" if denial.start() < len(before) else before,
                after[: max(denial.start() - len(before) - 1, 0)],
            )
            yield group[0], _aside(group)
        if len(group) == 1 and re.fullmatch("[kmnKNT]", show(group[0].chain.sides[0])) and not words.IS.match(after):
            is_count = words.COUNTED.match(after) or words.COUNTS.search(before)  # n samples X_1, …, X_n
            before, after = "sample size" if is_count else before * (not words.TRAITS["random"].search(before)), ""
        said = list(_said(sentence, group, before, after))
        own = own_noun(before), own_words(after)
        if own != (before, after):  # sorts are safe in any case
            sure = {show(fact.chain.row) for _, fact in _said(sentence, group, *own) if fact.chain}
            doubtful = [
                fact for _, fact in said if fact.chain and not fact.definition and show(fact.chain.row) not in sure
            ]
            said = [(origin, _aside(group) if fact in doubtful else fact) for origin, fact in said]
        lead = sentence.beside(group[0])[0]
        is_assumed = not cues.only_claims(lead, after, is_theorem)
        is_assumed = is_assumed and not (said and properties.is_only_spoken_of(lead, sentence.beside(group[-1])[1]))
        for origin, fact in said:
            yield (
                origin,
                fact if is_assumed or fact.kind != "hypothesis" else replace(fact, kind="lapsed", is_special=True),
            )


def _perhaps(sentence: Sentence, group: list[Statement], before: str, after: str) -> Iterator[tuple[Statement, Fact]]:
    """What words would say of a range is a condition that a step may need. Of a bare letter, it is set aside too."""
    for origin, fact in _said(sentence, group, before, after):
        if fact.trait == "integer":
            whole = [node for node in subject_nodes(origin) if node.text in fact.names]
            fact = hypothesis(origin, r"S \in \mathbb{Z}", S=tuple(whole[:1])) if whole else fact
        if fact.kind != "hypothesis" or fact.chain is None:
            continue
        if is_range(fact.chain) and fact.chain.signs[0].text != "∼":
            yield origin, replace(fact, kind="lapsed", is_special=True)
        if not origin.chain.signs:
            yield origin, _aside(group)


def _said(sentence: Sentence, group: list[Statement], before: str, after: str) -> Iterator[tuple[Statement, Fact]]:
    everyone = [(origin, node) for origin in group for node in subjects_in(origin, Group(group, before, after))]
    for place, (origin, node) in enumerate(everyone):
        said = Description(sentence, origin, node, before, after, place, len(everyone))
        yield from ((origin, fact) for fact in facts_of(said))
    firsts = [node for origin in group for node in members(origin.chain.sides[0])]
    yield from (
        (group[0], fact) for fact in _together(group[0], firsts, vectors.UNDERSTOOD.sub("", f"{before} {after}"))
    )
    yield from ((group[0], fact) for fact in _correlated(sentence, group[0], firsts, after))
    pair = lone(group[0].chain.sides[0], "group")
    if (
        re.search(r"\bmetric|距離|度量", after)
        and (distance := lone(pair.inside[-1:] if pair else group[0].chain.row))
        and distance.text.islower()
    ):
        yield group[0], hypothesis(group[0], r"S \sim \mathrm{metric}", S=(distance,))
    if re.search(r"(?:\b(?:let|suppose|assume)|[设令])\s*$", before, re.I) and not everyone and after:
        yield group[0], Fact("aside", group[0].chain.symbols, group[0])


def _moment(sentence: Sentence, origin: Statement, after: str) -> Iterator[Fact]:
    """As in "μ is the mean of X"."""
    left = origin.chain.sides[0]
    found = words.MOMENT_OF.match(after) if lone(left) and not re.match("bar_|hat_", left[0].text) else None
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


def _correlated(sentence: Sentence, origin: Statement, nodes: list[Node], after: str) -> Iterator[Fact]:
    """The covariance or correlation of two variables, or of any two of a family."""
    found = words.COVARIANCE.search(after)
    is_family = found and found[1] and len(nodes) == 1 and nodes[0].sub == (INDEX,)
    if found and (is_family or len(nodes) == 2) and not re.search("vector|matri", after):
        other = nodes[0]._replace(sub=(INDEX._replace(text="j"),)) if is_family else nodes[1]
        value = sentence.at(found[3]).chain
        scale = "" if found[2] else r"\sqrt{\mathrm{Var}(S) \mathrm{Var}(T)}"
        row = next((side for side in value.sides if symbols(side)), value.sides[0])
        fact = hypothesis(origin, rf"\mathrm{{Cov}}(S, T) = (U) {scale}", S=(nodes[0],), T=(other,), U=row)
        fact.over = [template(r"j \ne i")] if is_family else []
        yield from (*(trait("random", node, origin) for node in nodes), fact)


def _together(origin: Statement, nodes: list[Node], text: str) -> Iterator[Fact]:
    for latex, pattern in words.TOGETHER.items() if len(nodes) > 1 else ():
        is_apt = not ("top" in latex and any(node.text[-1].isupper() for node in nodes))  # matrices are so each alone
        for a, b in combinations(nodes, 2) if is_apt and re.search(pattern, text) else ():
            yield hypothesis(origin, latex, S=(a,), T=(b,))
    if (
        len(nodes) > 1
        and words.SUM_IS_ONE.search(text)
        and not re.search("entries|components", text)
        and not family(origin.chain.sides[0])
    ):
        yield hypothesis(origin, "S = 1", S=(Node("group", "()", 0, 0, (_joined(nodes, "+"),)),))
    if len(nodes) == 1 and nodes[0].sub == (INDEX,) and words.PAIRWISE.search(text):
        other = nodes[0]._replace(sub=(INDEX._replace(text="j"),))
        apart = hypothesis(origin, r"\mathrm{Cov}(S, T) = 0", S=(nodes[0],), T=(other,))
        apart.over = [template(r"j \ne i")]
        yield from (trait("random", nodes[0], origin), apart)
    if nodes and words.INDEPENDENT.search(text) and (nodes[0].sub or nodes[1:] or not words.COPY.search(text)):
        is_iid = re.search(r"\bi\.?i\.?d|identically|同分布|同一|同じ分布|copies", text, re.I)
        yield hypothesis(origin, rf"S \sim \mathrm{{{'iid' if is_iid else 'independent'}}}", S=_joined(nodes, ","))
        if not re.search("event|事象|事件", text):
            yield from (trait("random", node, origin) for node in nodes)
