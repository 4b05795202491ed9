"""The facts that the words around one symbol state of it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from symlt.drafts.context import natures, vectors
from symlt.drafts.context import vocabulary as words
from symlt.drafts.context.attribution import own_words
from symlt.drafts.context.facts import Fact, called, is_range, put, template
from symlt.drafts.context.notation import INDEX, extremal, family, hypothesis, in_total, key, named_law, trait
from symlt.drafts.context.roles import placed
from symlt.drafts.context.sentences import FIRST_SLOT, SLOT, Sentence, Statement
from symlt.drafts.formulas.names import INDICES
from symlt.drafts.formulas.nodes import Node, Row, has_sign, letter, lone, show, split, symbols, unwrap
from symlt.drafts.formulas.statements import Chain, chain

_NOT_A_MEAN = re.compile(r"(bb_)?[EV]|Var|bar_|hat_|[XYZ]")
_NOUN_ENDS = (
    r"\b(?:with|of|on|in|such|that|whose|having|from|for|to|between|by|at|among|under)\b|"
    r"\bha(?:s|ve) (?:\w+ )?(?:densit|p\.?[dm]\.?f)"
)
_NUMBER_OF = re.compile(r"\W*(\w+ ){1,4}(?<!average )(?<!expected )(?<!effective )(?<!mean )number of \w+")
_RANDOM = re.compile("(hat_)?[XYZUW]|epsilon|xi")  # "independent of n" says that it does not depend on n
_RUN = rf"(?:\s*(?:,|and|, and|、|と|和|与)\s*{SLOT})*"


def _named(stated: Chain) -> Row:
    """The p of 0 < p < 1, and the μ of E[X] = μ. A bound is not the value."""
    if equal := len([*takewhile(lambda sign: sign.text == "=", stated.signs)]):
        return min(stated.sides[: equal + 1], key=lambda side: (not symbols(side), len(side)))
    return next((side for side in stated.sides if symbols(side) or not side), stated.sides[0])


class Description(NamedTuple):
    """The words before and after one symbol, which is at `place` in a list of `total`."""

    sentence: Sentence
    origin: Statement
    node: Node
    before: str
    after: str
    place: int
    total: int

    @property
    def whole(self) -> str:
        return f"{self.before} {self.after}"

    @property
    def noun(self) -> str:
        return f"{self.before} " + re.split(_NOUN_ENDS, self.after)[0]

    def states(self, latex: str, **values: Row) -> Fact:
        _, ends = family(self.origin.chain.sides[0]) or (INDEX, None)
        if INDEX.text in symbols(*ends or ()) & symbols(*values.values()):  # in A_1, …, A_i it is no index
            return Fact("aside", frozenset([self.node.text]), self.origin)
        return hypothesis(self.origin, latex, **{"S": (self.node,), **values})

    def value(self, text: str) -> Row:
        """What the slots at the start of the text name for this symbol: "means a and b" gives each its own."""
        run = re.match(f"{SLOT}{_RUN}", text)
        chains = [self.sentence.at(slot).chain for slot in re.findall(SLOT, run[0] if run else "")]
        rows = [*map(_named, chains)]
        if listed := family(rows[0]):
            return (listed[0],) if self.node.sub == (INDEX,) else ()
        items = [item for row in rows for item in split(row, (",",))]
        if (
            self.total > 1
            and len(items) >= self.total
            and not (len(rows) > 1 and chains[1].signs and not chains[0].signs)
        ):
            return items[self.place]
        return rows[0] * (not has_sign(rows[0], (",",)))

    def constant(self, word: str) -> Row:
        """The L of "L-smooth", or of "smooth with constant L"."""
        text = self.whole
        before = re.search(rf"((?:{words.MODIFIER}\W*(?:and\W*)?)+|\b\d+)\s*[-–]?\s*(?:{word})", text, re.I)
        if before and before[1].isdigit():
            return (Node("number", before[1], self.node.start, self.node.end),)
        if before:
            slots = [chr(ord(c) - words.FIRST_MODIFIER + FIRST_SLOT) for c in re.findall(words.MODIFIER, before[1])]
            return self.value(",".join(slots))
        named = r"(?:parameters?|constants?|modulus|variance (?:proxy|factor))"
        after = re.search(rf"(?:{word})[a-z ]{{0,24}} with {named} ({SLOT}.*)", text, re.I)
        return self.value(after[1]) if after else ()


def _law(said: Description) -> tuple[str, Fact | None]:
    """The name of a law in the words, and the statement if its parameters are given."""
    law = next((name for name, pattern in words.LAWS.items() if re.search(pattern, said.whole, re.I)), "")
    values = re.search(rf"(?:\b(?:in|on|over|from)|取值于)\s*({SLOT})", said.after)
    row = said.sentence.at(values[1]).chain.row if values else said.origin.chain.sides[-1]
    is_sign = re.fullmatch(r"\{(±1|-1,\+?1|\+?1,-1)\}", show(row))
    if is_sign and words.SIGNS.search(said.whole):
        law = "Rademacher"
    written = words.FOLLOWS.search(said.after)
    if written and words.LAW_NAME.fullmatch(show(row := said.sentence.at(written[1] or written[2]).chain.row)):
        return "Gaussian", said.states(r"S \sim T", T=row)
    if law in ("Rademacher", "Normal", ""):
        return law, said.states(rf"S \sim \mathrm{{{law}}}" + "(0, 1)" * (law == "Normal")) if law else None
    if law == "Gaussian":
        found = [pattern.search(said.whole) for pattern, _ in words.PARAMETERS]
        mean_, variance, _, deviation = (said.value(said.whole[at.start(1) :]) if at else () for at in found)
        variance = variance or (template("T^2", T=deviation).row if deviation else ())
        return law, said.states(r"S \sim \mathrm{Variance}(T, U)", T=mean_, U=variance) if mean_ and variance else None
    if law in ("Binomial", "Beta"):
        pair = re.search(rf"(?:parameters|パラメータ|参数为?)\s*({words.LIST})", said.after)
        chains = [said.sentence.at(slot).chain for slot in re.findall(SLOT, pair[1] if pair else "")]
        rows = [row for stated in chains for row in split(unwrap(_named(stated), ("()",)), (",",))]
        is_pair = len(rows) == 2 and said.total == 1
        return law, said.states(rf"S \sim \mathrm{{{law}}}(T, U)", T=rows[0], U=rows[1]) if is_pair else None
    if law == "Bernoulli" and is_sign:
        return law, None
    if law == "Bernoulli" and (success := _success(said)):
        return law, said.states(r"S \sim \mathrm{Bernoulli}(T)", T=success)
    mean = "means?|平均|均值为?|" * (law in ("Poisson", "Bernoulli", "Exponential"))
    parameter = re.search(
        rf"(?:parameters?|probabilit(?:y|ies)|rates?|{mean}on|over|パラメータ|参数为?)\s*({SLOT}.*)", said.after
    )
    parameter = parameter or re.search(rf"({SLOT})\s*上[の的](?:一様|均匀)", said.after)
    value = said.value(parameter[1]) if parameter else ()
    is_mean = law == "Exponential" and re.search("mean|scale|平均|均值", said.after) and "rate" not in said.after
    name = "Rate" if is_mean or (law == "Exponential" and "rate" in said.after) else law
    value = template("1/(T)", T=value).row if is_mean and value else value
    return law, said.states(rf"S \sim \mathrm{{{name}}}(T)", T=value) if value else None


def _success(said: Description) -> Row:
    """The p of "with P(X = 1) = p", if the variable's other value is not said to be −1."""
    chains = [statement.chain for statement in said.sentence.statements]
    own = re.compile(rf"(P|Pr|bb_P)[(\[]{re.escape(show((said.node,)))}=1[)\]]")
    found = [c.sides[1] for c in chains if [sign.text for sign in c.signs] == ["="] and own.fullmatch(show(c.sides[0]))]
    is_signed = any(re.search("[=,{]-1|±", show(stated.row)) for stated in chains)
    return found[0] if found and not (is_signed or re.search("symmetric|sign", said.whole)) else ()


def _table(said: Description) -> list[Fact]:
    """As in "X takes the values 0 and 1 with probabilities q and p"."""
    found = words.TABLE.search(said.after) if said.total == 1 and said.node.text[-1].isupper() else None
    chains = (
        [[said.sentence.at(s).chain for s in re.findall(SLOT, part or "")] for part in found.groups()] if found else []
    )
    if not chains or any(c.signs or has_sign(c.row, ("…", "±")) for part in chains for c in part):
        return []
    values, masses = ([row for c in part for row in split(c.row, (",",))] for part in chains)
    masses = masses or [template(f"1/{len(values)}").row]
    masses += [template("1 - (U)", U=masses[0]).row] if "the rest" in said.after else []
    masses *= len(values) if len(masses) == 1 else 1
    if not 1 < len(values) == len(masses):
        return []
    stated = [said.states(r"\Pr(S = T) = U", T=a, U=p) for a, p in zip(values, masses, strict=True)]
    return [trait("random", said.node, said.origin), *stated, *in_total(said.origin, masses)]


def facts_of(said: Description) -> Iterator[Fact]:
    if said.node.text in ("e", "pi") and re.search(r"(?i)(the|'s) (constant|number)$", said.before):
        return
    if table := _table(said):
        yield from table
        said = said._replace(after=words.TABLE.sub("", said.after))
    if re.match(r"\s*[の的之]", said.after):  # what follows is about its mean, say
        yield from _moments(said)
        said = said._replace(after="")
    is_sized = False
    if said.total == 1 and words.RANDOM_VECTOR.search(said.noun):
        yield from (found := [*vectors.in_words(said.sentence, said.origin, said.node, said.whole)])
        is_sized = any(fact.kind == "shape" for fact in found)
        said = said._replace(after=vectors.UNDERSTOOD.sub("", said.after))
    origin, node, noun = said.origin, said.node, said.noun
    traits = [name for name, pattern in words.TRAITS.items() if pattern.search(noun)]
    traits = [name for name in traits if name != "set" or not node.text.rpartition("_")[2].islower()]
    is_count = any(words.COUNTS.search(text) for text in (said.before, said.after)) and node.plain
    is_count = is_count and bool(re.fullmatch("[bdkmnqBKMNTH]", node.text))
    if (is_count or _NUMBER_OF.match(said.after)) and not set(traits) - {"real"}:
        traits = ["integer"]
    if is_count and not origin.chain.signs:
        yield said.states(r"S \ge 1")
    shape = 2 if re.search("matri(x|ces)|行列|[矩方]阵", noun) else int(bool(re.search("vectors?|ベクトル|向量", noun)))
    if family(origin.chain.sides[0]) and re.search(r"\ban? (\w+ )?vector\b", noun):  # the list is of its entries
        shape = 0
    own = f"{said.before} " + re.split(r"\bwith\b", said.after)[0]
    kinds = [kind for kind, pattern in words.MATRICES.items() if shape != 1 and re.search(pattern, own, re.I)]
    is_matrix = shape == 2 or (bool(kinds) and not traits and node.text[-1].isupper() | node.text[0].isupper())
    if shape and not origin.chain.signs and not is_sized:
        sizes = [s.chain.sides[0] for s in map(said.sentence.at, re.findall(SLOT, said.after))]
        size = next((split(row, ("×",)) for row in sizes if has_sign(row, ("×",))), [()] * shape)
        yield Fact("shape", frozenset([node.text]), origin, key=key(node), rows=tuple(size))
    elif shape == 2 and origin.chain.signs[0].text == "∼":  # the law may be that of its rows
        yield Fact("aside", frozenset([node.text]), origin)
    yield from (said.states(rf"S \sim \mathrm{{{kind}}}") for kind in kinds if is_matrix)
    if is_matrix and re.search(r"\bsquare\b|正方|方阵", own):
        yield trait("square", node, origin)
    law, lawful = _law(said) if "function" not in traits else ("", None)
    masses = [fact for other in said.sentence.statements if other.chain.signs for fact in named_law(other, other.chain)]
    if is_understood := bool(lawful or (law and masses)):
        yield from filter(None, [lawful])
        traits.append("random")
        known = rf"(?:{words.LAWS[law]}|distributed|uniform|に従う|服从)[a-z]*"
        before, after = (re.sub(known, "", text, flags=re.I) for text in (said.before, said.after))
        said = said._replace(before=before, after=after)
    for name in traits[:1] if not (shape or is_matrix) else [t for t in traits if t in ("foreign", "random")]:
        yield trait("random" if "random" in traits else name, node, origin)
    yield from natures.in_words(node, origin, noun, said.whole)
    if (sized := words.OF_SIZE.search(said.whole)) and node.text[-1].isupper() and node.plain and said.total == 1:
        yield from [said.states("|S| = T", T=value)] if (value := said.value(sized[1])) else []
    if words.FINITE.search(said.whole):
        yield Fact("trait", frozenset([node.text]), origin, trait="finite", key=show((node,)))
    is_rich = shape or is_matrix or {"random", "event", "function"} & set(traits) or node.sub == (INDEX,)
    others = words.COVARIANCE.sub("", said.whole) if said.total == 2 or node.sub else said.whole
    others = words.PAIRWISE.sub("", others) if (said.total > 1) != bool(node.sub) else others
    unknown = [*set(re.findall("[a-z]{3,}", others.lower())) - words.PLAIN_WORDS] if is_rich else []
    unknown = unknown or re.findall("[\u4e00-\u9fff]{2}", words.PLAIN_CHARACTERS.sub(" ", said.after))
    is_special = words.SPECIAL.search(others) or words.SPECIAL.match(said.after)
    is_unknown_law = not is_understood and bool(law or (words.OF_LAW.search(said.after) and "real" not in traits))
    if is_special or is_unknown_law or unknown or re.search(words.MODIFIER, said.whole):
        yield Fact("aside", frozenset([node.text]), origin)
    yield from _of_array(said) if "function" not in traits and "foreign" not in traits else ()
    if pair := words.EIGENVECTOR.search(said.after):
        yield said.states("T S = U S", T=said.value(pair[1]), U=said.value(pair[2]))
    if mean := words.UNBIASED.search(said.after):
        yield from (trait("random", node, origin), said.states(r"\mathbb{E}[S] = T", T=said.value(mean[1])))
    if not is_matrix and "set" not in traits:
        yield from _on_domain(said, _of_function(said))
        yield from _of_weights(said) if "random" not in traits else ()
    if re.search(r"\bbounded (random|r\.?v)|(is|are|be) bounded\s*$|有界な確率変数|有界随机变量", said.whole):
        yield said.states(r"S \sim \mathrm{bounded}")
    apart = words.APART.match(said.after)
    other = lone(said.sentence.at(next(filter(None, apart.groups()))).chain.row) if apart else None
    if other and _RANDOM.fullmatch(other.text) and (_RANDOM.fullmatch(node.text) or "random" in traits):
        yield said.states(r"S, T \sim \mathrm{independent}", T=(other,))
    if (copy := words.COPY.search(said.after)) and not node.sub:
        yield said.states(r"S, T \sim \mathrm{iid}", T=said.sentence.at(copy[1]).chain.sides[0])
    if (
        "event" in traits
        and (chance := words.CHANCE.search(said.after))
        and not said.sentence.at(chance[2]).chain.signs
    ):
        sign = r"\le" if "most" in chance[0] else r"\ge" if "least" in chance[0] else "="
        yield said.states(rf"\Pr(S) {sign} T", T=said.value(said.after[chance.start(2) :]))
    if "function" in traits and (values := words.VALUES.search(said.whole)):
        slot = values[1] or chr(ord(values[2]) - words.FIRST_MODIFIER + FIRST_SLOT)
        yield said.states(r"S \sim \text{into}(T)", T=said.sentence.at(slot).chain.row)
    call = next((side for side in origin.chain.sides if called(side) is node), ())
    if call and not origin.chain.signs and all(n.sign or n.text in INDICES for n in call[1].inside):  # m_t(i) is in …
        yield from (
            replace(fact, chain=Chain([call, *fact.chain.sides[1:]], fact.chain.signs))
            for fact in _of_number(said)
            if fact.chain and fact.chain.sides[0] == (node,)
        )
    elif "function" in traits or call:
        signs = [latex.replace("S", "S(X)") for pattern, latex in words.PROPERTIES[:2] if pattern.search(noun)]
        yield from _on_domain(said, (_at_points(said, latex) for latex in signs))
    elif not ("set" in traits or shape or is_matrix):
        yield from _of_number(said)
        yield from _moments(said) if "real" not in traits or "random" in traits else ()


def _at_points(said: Description, latex: str, **values: Row) -> Fact:
    """A statement about any points X and Y."""
    points = {name: (Node("symbol", f"point {name}", 0, 0),) for name in "XY" if name in latex}
    fact = said.states(latex, **points, **values)
    fact.over = [Chain([row]) for row in points.values()]
    return fact


def _on_domain(said: Description, facts: Iterator[Fact]) -> Iterator[Fact]:
    """With the interval of "convex on [0, 1]" or "increasing for x > 0"."""
    found, point = words.WHERE.search(said.after), letter("point X")
    where, domain = said.sentence.at(found[1] or found[2]).chain if found else Chain([()]), None
    if where.signs and len(own := placed(where)) == 1 and is_range(where) and where.signs[0].text != "∈":
        domain = chain(put(where.row, {own[0].text: point}))
    elif (interval := lone(where.sides[-1], "group")) and interval.plain and has_sign(interval.inside, (",",)):
        domain = template(r"X \in T", X=point, T=(interval,))
    return (replace(fact, domain=domain, key=said.node.text) if domain and fact.chain else fact for fact in facts)


def _of_function(said: Description) -> Iterator[Fact]:
    if words.OF_GRADIENT.search(said.whole):
        after = re.sub("lipschitz|リプシッツ|利普希茨", "smooth", said.after, flags=re.I)
        said = said._replace(before=re.sub("(?i)lipschitz", "smooth", said.before), after=after)
    if re.search(r"\b(in (its|the)|with respect to|w\.r\.t)\b", said.whole) and not words.ANY_NORM.search(said.whole):
        return
    stated = [(latex, row) for word, all_ in words.CONSTANTS.items() if (row := said.constant(word)) for latex in all_]
    for kind, pattern in words.CURVES.items():
        stated += [(rf"S \sim \mathrm{{{kind}}}", ()), (words.TANGENT[kind], ())] * bool(pattern.search(said.whole))
    if stated:
        yield trait("function", said.node, said.origin)
    for latex, row in stated:
        if symbols(row) or "S" in latex:
            yield _at_points(said, latex, T=(Node("group", "{}", 0, 0, (row,)),) if len(row) > 1 else row)
    for kind, pattern in words.MONOTONE.items():
        if pattern.search(said.noun) and not re.search(r"\bon\b", said.after):
            yield said.states(rf"S \sim \text{{{kind}}}")
    if re.search("local|subject|局|approx", said.after):
        return
    if own := words.ITS_MINIMISER.search(said.after):
        yield from _best(said, said.sentence.at(own[1]).chain.sides[0], (said.node,), None, is_least=True)
    elif best := words.MINIMISER.search(said.after):
        target = said.sentence.at(best["f"] or best["h"]).chain.sides[0]
        space = said.sentence.at(best["set"]).chain if best["set"] else None
        yield from _best(said, (said.node,), target, space, bool(best["least"] or best["small"]))


def _best(said: Description, point: Row, target: Row, within: Chain | None, is_least: bool) -> Iterator[Fact]:
    """That a function is least or greatest at a point."""
    if function := lone(target) or called(target):
        is_free = not re.search(r"\b(on|over|in|among)\b|上|中", said.after)
        space = within.sides[-1] if within else ()
        is_free = is_free or show(space).startswith("bb_R")
        below = "Z" if is_free else r"Z \in A"
        values = {"S": point, "F": (function,), "A": space, "Z": (Node("symbol", "point Z", 0, 0),)}
        if is_free or space:
            yield from extremal(
                said.origin, template(rf"S \in \arg\{'min' if is_least else 'max'}_{{{below}}} F(Z)", **values)
            )
        if is_free:
            yield replace(said.states(r"\nabla F(S) = 0", F=(function,), S=point), trait="flat")


def _of_array(said: Description) -> Iterator[Fact]:
    """A capital is a matrix, and another letter a vector."""
    for pattern, latex in words.OF_MATRIX if said.node.text.rpartition("_")[2][0].isupper() else words.OF_VECTOR:
        if found := pattern.search(said.whole):
            yield said.states(latex, T=said.value(found[1]) if "T" in latex else ())


def _of_weights(said: Description) -> Iterator[Fact]:
    """Distributions, densities and measures."""
    node, whole = said.node, said.whole
    later = own_words(said.sentence.text.partition(said.after)[2]) if said.after and node.sub == (INDEX,) else ""
    for name in [name for name, pattern in words.MEASURES.items() if pattern.search(said.noun)][:1]:
        yield Fact("trait", frozenset([node.text]), said.origin, trait=name, key=node.text)
    if (entries := words.ENTRIES.search(whole)) and "non" not in entries[0]:
        yield said.states(r"S \sim \text{positive}(1)")
    if words.DENSITY.search(said.noun):
        yield _at_points(said, r"S(X) \ge 0")
    elif words.TO_ONE.search(whole + later) and not re.match(r"[XYZ]|cal_", node.text):
        is_weight = not words.SUM_IS_ONE.search(whole + later) or node.text in ("p", "q", "pi")
        kind = "weights" if is_weight else "signed"
        yield said.states(rf"S \sim \mathrm{{{kind}}}(1)")


def _of_number(said: Description) -> Iterator[Fact]:
    yield from (said.states(latex) for pattern, latex in words.PROPERTIES if pattern.search(said.noun))
    if re.search(r"\bof (strictly )?(positive|non-?negative) (real|num|int)", said.after) and "sequence" in said.noun:
        yield said.states(r"S \ge 0" if "non" in said.after.partition(" of ")[2] else "S > 0")
    for found in words.INTERVAL.finditer(words.DOMAIN.sub("", said.whole)):
        interval = said.sentence.at(found[1] or found[2]).chain
        is_domain = found[0].startswith("on") and not re.search("random|supported|distributed|values|point", said.whole)
        if not interval.signs and lone(interval.sides[0], "group") and not (is_domain or "uniform" in said.whole):
            yield said.states(r"S \in T", T=interval.sides[0])
    for pattern, latex in words.BOUNDS:
        for found in pattern.finditer(said.whole):
            ends = [said.sentence.at(slot).chain for slot in found.groups() if slot]
            if not any(end.signs for end in ends):
                yield said.states(latex, T=ends[0].sides[0], U=ends[-1].sides[0])


def _moments(said: Description) -> Iterator[Fact]:
    text = re.sub(r"variance (proxy|factor)", "", f"{said.before}; {said.after}")  # not "the mean μ is 0"
    stated = [
        (latex, value)
        for pattern, latex in words.PARAMETERS
        for found in pattern.finditer(text)
        if (value := said.value(text[found.start(1) :])) and not _NOT_A_MEAN.match(show(value))
    ]
    stated += [(r"\mathbb{E}[S] = 0", ())] * bool(words.CENTRED.search(text))
    stated += [(r"\mathrm{Var}(S) = 1", ())] * bool(words.UNIT.search(text))
    if scale := said.constant(words.SUB_GAUSSIAN):
        is_variance = show(scale[-1].sup) == "2" or re.search("variance (proxy|factor)", said.whole)
        is_centred = any(value for latex, value in stated if "{E}" in latex)
        name = "centred" if is_centred else "subgaussian"
        stated.append((rf"S \sim \mathrm{{{name}}}({'T' if is_variance else '(T)^2'})", scale))
        stated += [("T > 0", (scale[0]._replace(sup=()),))] * bool(lone(scale))
    for latex, value in stated:
        yield trait("random", said.node, said.origin)
        yield said.states(latex, T=value)
        yield from (trait("real", named, said.origin) for named in value if named.kind == "symbol")
