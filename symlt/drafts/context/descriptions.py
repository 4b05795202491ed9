"""What words and memberships say about symbols: "let n be a positive integer", `x ∈ ℝ^d`, "i.i.d. with mean μ"."""

import re
from collections.abc import Iterator
from itertools import combinations

from symlt.drafts.context.facts import Fact, head, is_range, subjects, template
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import Node, Row, has_sign, lone, show, split, symbols, unwrap
from symlt.drafts.formulas.spelling import words
from symlt.drafts.formulas.statements import Chain


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)


_TRAITS = {
    "random": _any(
        r"random (variable|quantit|sample|sign)|\br\.?v\b|\bi\.?i\.?d\b|identically|確率変数|随机变量|独立同分布|同分布"
    ),
    "integer": _any(r"integer|natural number|whole number|整数|自然数"),
    "event": _any(r"\bevents?\b|事象|事件"),
    "function": _any(r"function|\bmap(ping)?\b|density|関数|函数|写像"),
    "foreign": _any(
        r"complex (number|valued|scalar|vector|matri)|\boperators?\b|quaternion|複素|复数|作用素|算子|\bcardinals?\b"
    ),
    "set": _any(r"\b(sub)?sets?\b(?! *$)|\bclass\b|集合"),
    "real": _any(r"\breals?\b|numbers?\b|constants?\b|scalars?\b|coefficients?\b|実数|实数|定数|常数|正数"),
}
_PROPERTIES = [
    (
        _any(
            r"(?<!non-)(?<!non)(?<!non )positive(?![ -](semi|def))|正の|正数|正整数|正实数|正実数|为正|は正|が正|を正"
        ),
        "S > 0",
    ),
    (_any(r"non-? ?negative(?![ -]def)|非負|非负|natural number|自然数"), r"S \ge 0"),
    (_any(r"(?<!non-)(?<!non)(?<!non )negative(?! (log|semi|def|bin))|(?<!非)負の|(?<!非)负数"), "S < 0"),
    (_any(r"non-?zero|非零|0 でない"), r"S \ne 0"),
    (_any(r"probabilities|(is|be) (a|the) probability(?! (dens|dist|meas|mass|space|vec))"), r"0 \le S \le 1"),
]
_TO_ONE = _any(r"(sum|add)\w* (up )?to (one|1)\b|probability (vector|distribution)s?|和が ?1|和为 ?1|確率分布|概率分布")
_CENTRED = _any(r"zero[- ]mean|mean[- ](zero|0)|cent(er|r)ed|平均 ?0|零均值|均值为 ?(零|0)")
_UNIT = _any(r"unit[- ]variance|variance (one|1)\b|分散 ?1|方差为 ?1")
_LINK = r"\s*(?:of|is|equal to|[がはを为是]|均为|都是)?\s*"
_PARAMETERS = [
    (_any(rf"(?:mean|expectation|expected value|平均|期待値|均值|期望){_LINK}({SLOT})"), r"\mathbb{E}[S] = T"),
    (_any(rf"(?:variances?|分散|方差){_LINK}({SLOT})"), r"\mathrm{Var}(S) = T"),
    (_any(rf"(?:variances? at most|variances? bounded by)\s*({SLOT})"), r"\mathrm{Var}(S) \le T"),
    (_any(rf"(?:standard deviation|標準偏差|标准差){_LINK}({SLOT})"), r"\sqrt{\mathrm{Var}(S)} = T"),
]
_BOUNDS = [
    (
        _any(
            rf"(?:integers?|numbers?|is|are|be) (?:at least|not? less than)\s*({SLOT})|({SLOT})\s*以上の|(?:不小于|"
            rf"大于等于)\s*({SLOT})"
        ),
        r"S \ge T",
    ),
    (
        _any(
            rf"(?:integers?|numbers?|is|are|be) (?:at most|not? more than)\s*({SLOT})|({SLOT})\s*以下の|(?:不大于|"
            rf"小于等于)\s*({SLOT})"
        ),
        r"S \le T",
    ),
    (_any(rf"(?:greater|larger) than\s*({SLOT})|({SLOT})\s*より大きい|(?<!不)大于\s*({SLOT})"), "S > T"),
    (_any(rf"(?<!no )(?<!not )(?:less|smaller) than\s*({SLOT})|({SLOT})\s*未満の|(?<!不)小于\s*({SLOT})"), "S < T"),
    (_any(rf"(?<!strictly )between\s*({SLOT})\s*and\s*({SLOT})"), r"T \le S \le U"),
    (_any(rf"strictly between\s*({SLOT})\s*and\s*({SLOT})"), "T < S < U"),
    (_any(rf"\bvalues\s*({SLOT})\s*(?:and|or)\s*({SLOT})"), r"S \in \{T, U\}"),
]
_INTERVAL = _any(
    rf"(?:\b(?:in|on|within|interval)|取值于|取值在|区间|属于)\s*({SLOT})|({SLOT})\s*(?:に値|の値|-valued|上取值|"
    rf"中取值)"
)
_DOMAIN = _any(
    rf"\b(is|are|continuous|differentiable|convex|concave|\w+creasing) on( the)?( \w+)?( interval)?\s*{SLOT}"
)
_LAWS = {
    "Bernoulli": "bernoulli|ベルヌーイ|伯努利",
    "Rademacher": "rademacher|ラデマッハ",
    "Poisson": "poisson|ポアソン|泊松",
    "Normal": "standard (normal|gaussian)|標準正規|标准正态",
    "Exponential": "exponential(ly)? (random|distr|with)|指数分布",
    "Uniform": "uniform(ly distributed)? (random variable )?(on|over)|一様分布|均匀分布",
}
_MATRICES = {
    "symmetric": r"symmetric|対称|对称|definite|正定",
    "definite": r"positive[ -]definite|(?<!半)正定",
    "semidefinite": r"semi-?definite|\bpsd\b|半正定",
    "invertible": r"invertible|non-?singular|正則|可逆",
    "orthogonal": r"orthogonal matri|(is|be|are) orthogonal *$|直交行列|正交矩阵",
    "diagonal": r"diagonal|対角|对角",
}
_CURVES = {
    "convex": _any(r"(?<!non-)(?<!strongly )\bconvex|凸関数|凸函数"),
    "concave": _any(r"(?<!log-)\bconcave|凹関数|凹函数"),
}
_SPECIAL = _any(
    r"^\W*(be|is|are|denotes?) the\b(?! (real|positive|number of))|optim|m(in|ax)imi[sz]|solution|\broot|eigen|"
    r"singular v|(strictly|strongly|non|log|quasi)[ -]?con(vex|cave)|"
    r"lipschitz|smooth|monoton|increasing|decreasing|sub-?gaussian|martingale|\bunit\b(?![- ]var)|orthonormal|"
    r"normali[sz]ed|"
    r"\b(even|odd|prime|binary|large|small|largest|smallest|sorted|ordered|distinct|conjugate|stochastic|"
    r"uncorrelated)\b|"
    r"projection|idempotent|unbiased|indicator|labels?\b|distributed(?<!identically distributed)|gaussian|normal|"
    r"uniform|binomial|"
    r"geometric|exponential|symmetric (random|about|around)|bounded by|最適|最小|最大|固有|(狭義|強|严格|强)凸|単調|"
    r"最优|特征值|单调|偶数|奇数|従う|服从|ラベル|标签"
)
_PLAIN_WORDS = words(
    """let suppose assume consider take given fix for any all every each some two three the and are has have having with
    whose both that such which where then when denote denotes follow follows taking takes take values value valued real
    random variable variables event events vector vectors matrix matrices square column symmetric positive negative
    definite semidefinite semi invertible nonsingular singular orthogonal diagonal non nonnegative nonzero finite mean
    means expectation expected variance variances standard deviation independent mutually identically distributed iid
    copies bounded integrable interval almost surely zero unit one second moment moments arbitrary fixed common same
    parameter parameters rate probability success distribution size dimension integer most centred centered number
    numbers sample samples discrete continuous defined space respectively this from data convex concave function"""
)
_JOINED = re.compile(rf"{SLOT}(?:\s*(?:,|and|, and|、|と|和|与|及び|および)\s*{SLOT})*")
_DESCRIBES = _any(
    r"\s*(,? ?(be|is|are|denotes?|has|have|takes?|follows?|an?|both|all|each)\b|[をはが为是]|均为|都是|表示|服从|"
    r"相互|独立)"
)
_NEXT_CLAUSE = _any(
    rf"(\band|[,;、])\s*(let|suppose|assume|then|we|define|set|put|if|for)\b|\b(then|where)\b|(,|\band|"
    rf"、)\s*{SLOT}\s*(be|is|are|an?|[をはが为是])|とし|とする|则|ならば"
)
_TOGETHER = {
    r"\mathrm{Cov}(S, T) = 0": "uncorrelated|無相関|不相关",
    r"\Pr(S \cap T) = 0": "disjoint events|exclusive|排反|互斥",
}
_GLOSSES = {
    **dict.fromkeys(("iid", "independent"), "independent 独立"),
    **dict.fromkeys(("symmetric", "definite", "semidefinite"), "symmetric 対称 对称"),
    "orthogonal": "orthogonal 直交 正交",
    "0": "centred centered zero-mean zero mean mean-zero mean zero uncorrelated disjoint exclusive "
    "無相関 不相关 排反 互斥",
    "convex": "convex",
    "concave": "concave",
}
_INDEX = Node("symbol", "i", 0, 0)


def family(side: Row) -> tuple[Node, tuple[Row, Row]] | None:
    """`x_1, …, x_n` as x_i with the ends of i."""
    nodes = subjects(side)
    if not has_sign(side, ("…",)) or not nodes or len({n.text for n in nodes}) > 1 or not all(n.sub for n in nodes):
        return None
    last = (Node("sign", "∞", 0, 0),) if side[-1].sign == "…" else nodes[-1].sub
    return nodes[0]._replace(sub=(_INDEX,)), (nodes[0].sub, last)


def _described(side: Row) -> list[Node]:
    side = unwrap(side, ("()", "\\{\\}")) if has_sign(unwrap(side, ("()", "\\{\\}")), ("…",)) else side
    found = family(side)
    return [found[0]] if found else subjects(side)


def key(node: Node) -> str:
    found = head((node,))
    return found.key if found else node.text


def _trait(trait: str, node: Node, origin: Statement) -> Fact:
    name = node.text if trait in ("random", "event", "set") else key(node)
    return Fact("trait", frozenset([node.text]), origin, trait=trait, key=name)


def _hypothesis(origin: Statement, latex: str, **values: Row) -> Fact:
    stated = template(latex, **values)
    return Fact("hypothesis", stated.symbols - {"bb_E"}, origin, stated)


def gloss(fact: Fact) -> str:
    """The words, in any language, whose meaning a fact has captured."""
    stated = show(fact.chain.sides[-1]) if fact.chain else ""
    return _GLOSSES.get(stated, "")


def listed(origin: Statement) -> Iterator[Fact]:
    """What the notation x₁, …, xₙ states."""
    for side in origin.chain.sides:
        if found := family(unwrap(side, ("()", "\\{\\}"))):
            node, (low, high) = found
            yield Fact("range", frozenset([node.text]), origin, key=node.text, rows=(low, high))
            if count := lone(high):
                yield _trait("integer", count, origin)
                yield _hypothesis(origin, r"S \ge T", S=high, T=low)


def generic(stated: Chain) -> Chain:
    """`x_1, …, x_n > 0` as `x_i > 0`."""
    return Chain([(found[0],) if (found := family(side)) else side for side in stated.sides], stated.signs)


def membership(origin: Statement, stated: Chain) -> Iterator[Fact]:
    """The sorts that ∈, ∼, ⊂ and an arrow give to the symbols on their left."""
    sign, right = stated.signs[0].text, stated.sides[1]
    space = right[0] if len(right) == 1 else None
    for node in _described(stated.sides[0]):
        if sign == "∼":
            yield _trait("random", node, origin)
        elif sign == "⊂":
            yield _trait("set", node, origin)
        elif sign != "∈" or space is None:
            continue
        elif space.text in ("bb_C", "bb_F", "bb_H"):
            yield _trait("foreign", node, origin)
        elif (
            space.sup
            and show(space.sup) not in ("+", "*", "++")
            and (space.kind == "group" or space.text in ("bb_R", "R", "bf_R"))
        ):
            yield Fact("shape", frozenset([node.text]), origin, key=key(node), rows=tuple(split(space.sup, ("×", "*"))))
        elif space.text in ("bb_N", "bb_Z", "bb_N_star") or (space.text == "[]" and not has_sign(space.inside, (",",))):
            yield _trait("integer", node, origin)
        elif space.text == "bb_R" or space.text in ("[]", "()", "(]", "[)"):
            yield _trait("real" if space.text == "bb_R" else "placed", node, origin)


def described(sentence: Sentence) -> Iterator[tuple[Statement, Fact]]:
    """What the words around each group of symbols say, with the statement at which it is said."""
    text = sentence.text
    for group in _JOINED.finditer(text):
        members = [sentence.at(slot) for slot in re.findall(SLOT, group[0])]
        members = [s for s in members if not s.chain.signs or is_range(s.chain)]
        indices = {name for s in members for node in s.chain.row for name in symbols(node.sub)}
        members = [s for s in members if not (s.chain.signs and show(s.chain.sides[0]) in indices)]  # x_i, i ≤ n, …
        before = re.split(
            rf"{SLOT}|[,;:、()]|\b(?:of|with|and|that|than|to|in|on|by|from)\b|[はがをで]", text[: group.start()]
        )[-1]
        after = (
            text[group.end() :]
            if _DESCRIBES.match(text, group.end()) or re.match(r"\s*with\b", text[group.end() :])
            else ""
        )
        after = _NEXT_CLAUSE.split(after)[0]
        before = " ".join(before.split()[-5:])
        if re.search(r"\b(is|are|be|equals)\b|\bthe \w+ *$", before) and not re.search(
            "variable|event|matrix|vector|integer", before
        ):
            before = ""
        for member in members:
            sides = member.chain.sides[:1] if any(s.text in "∈∼" for s in member.chain.signs) else member.chain.sides
            nodes = [node for side in sides for node in _described(side)]
            for node in nodes:
                yield from ((member, fact) for fact in _facts(sentence, member, node, before, after))
        everyone = [node for member in members for node in _described(member.chain.sides[0])]
        for kind, pattern in _TOGETHER.items() if len(everyone) > 1 else ():
            for a, b in combinations(everyone, 2) if re.search(pattern, before + after) else ():
                yield members[0], _hypothesis(members[0], kind, S=(a,), T=(b,))
        if everyone and re.search(
            r"(?<!linearly )independent(?! of)|\bi\.?i\.?d|(?<!次)(?<!线性)独立", before + after, re.I
        ):
            row = tuple(part for node in everyone for part in (Node("sign", ",", 0, 0), node))[1:]
            is_iid = re.search(r"\bi\.?i\.?d|identically|同分布|同一|同じ分布|copies", before + after, re.I)
            yield members[0], _hypothesis(members[0], rf"S \sim \mathrm{{{'iid' if is_iid else 'independent'}}}", S=row)
            if not re.search("event|事象|事件", before + after):
                yield from ((members[0], _trait("random", node, members[0])) for node in everyone)


def _facts(sentence: Sentence, origin: Statement, node: Node, before: str, after: str) -> Iterator[Fact]:
    whole, subject = f"{before} {after}", (node,)
    noun = f"{before} " + re.split(r"\b(?:with|of|on|in|such|that|whose|having|from|for|to)\b", after)[0]
    traits = [trait for trait, pattern in _TRAITS.items() if pattern.search(noun)]
    traits = [trait for trait in traits if trait != "set" or not node.text.rpartition("_")[2].islower()]
    if re.search(r"number of \w+", whole) and not traits:
        traits = ["integer"]
    shape = 2 if re.search("matri(x|ces)|行列|矩阵", noun) else int(bool(re.search("vectors?|ベクトル|向量", noun)))
    kinds = [kind for kind, pattern in _MATRICES.items() if re.search(pattern, whole, re.I)]
    is_matrix = shape == 2 or (bool(kinds) and not traits and node.text[-1].isupper() | node.text[0].isupper())
    if shape and not origin.chain.signs:
        size = next(
            (s.chain.sides[0] for s in map(sentence.at, re.findall(SLOT, after)) if has_sign(s.chain.sides[0], ("×",))),
            (),
        )
        yield Fact(
            "shape",
            frozenset([node.text]),
            origin,
            key=key(node),
            rows=tuple(split(size, ("×",))) if size else ((),) * shape,
        )
    for kind in kinds if is_matrix else ():
        yield _hypothesis(origin, rf"S \sim \mathrm{{{kind}}}", S=subject)
    law = next((name for name, pattern in _LAWS.items() if re.search(pattern, whole, re.I)), "")
    if law and "function" not in traits:
        parameter = re.search(
            rf"(?:parameter|probability|rate|{'mean|' * (law != 'Exponential')}on|over|パラメータ|参数为?)\s*({SLOT})",
            after,
        )
        value = _value(sentence.at(parameter[1])) if parameter else ()
        if value or law in ("Rademacher", "Normal"):
            traits.append("random")
            arguments = "(0, 1)" if law == "Normal" else "(T)" * (law != "Rademacher")
            yield _hypothesis(origin, rf"S \sim \mathrm{{{law}}}{arguments}", S=subject, T=value)
            whole = re.sub(_LAWS[law] + "|distributed", "", whole, flags=re.I)
            after = re.sub(_LAWS[law] + "|distributed", "", after, flags=re.I)
    for trait in traits[:1] if not (shape or is_matrix) else [t for t in traits if t == "foreign"]:
        yield _trait("random" if "random" in traits else trait, node, origin)
    is_rich = bool(shape or is_matrix or {"random", "event", "function"} & set(traits))
    unknown = set(re.findall("[a-z]{3,}", whole.lower())) - _PLAIN_WORDS if is_rich else ()
    if _SPECIAL.search(after) or _SPECIAL.search(whole) or (law and "random" not in traits) or unknown:
        yield Fact("aside", frozenset([node.text]), origin)
    for kind, pattern in _CURVES.items() if not is_matrix else ():
        if pattern.search(whole) and "set" not in traits:
            yield _trait("function", node, origin)
            yield _hypothesis(origin, rf"S \sim \mathrm{{{kind}}}", S=subject)
    if re.search(r"\bbounded (random|r\.?v)|(is|are|be) bounded\s*$|有界な確率変数|有界随机变量", whole):
        yield _hypothesis(origin, r"S \sim \mathrm{bounded}", S=subject)
    if "function" in traits or "set" in traits or shape or is_matrix:
        return
    for pattern, latex in _PROPERTIES:
        if pattern.search(noun):
            yield _hypothesis(origin, latex, S=subject)
    if _TO_ONE.search(whole + sentence.text.partition(after)[2] if after else whole) and show(node.sub) == "i":
        yield _hypothesis(origin, r"\sum_i S = 1", S=subject)
        yield _hypothesis(origin, r"S \ge 0", S=subject)
    for found in _INTERVAL.finditer(_DOMAIN.sub("", whole)):
        interval = sentence.at(found[1] or found[2]).chain
        if not interval.signs and lone(interval.sides[0], "group") and "uniform" not in whole:
            yield _hypothesis(origin, r"S \in T", S=subject, T=interval.sides[0])
    for pattern, latex in _BOUNDS:
        for found in pattern.finditer(whole):
            ends = [sentence.at(slot).chain for slot in found.groups() if slot]
            if not any(end.signs for end in ends):
                yield _hypothesis(origin, latex, S=subject, T=ends[0].sides[0], U=ends[-1].sides[0])
    if "real" not in traits or "random" in traits:
        yield from _moments(sentence, origin, node, whole)


def _value(statement: Statement) -> Row:
    """What "mean μ" or "variance σ² > 0" names."""
    sides = statement.chain.sides
    return next((side for side in sides if symbols(side)), sides[0])


def _moments(sentence: Sentence, origin: Statement, node: Node, text: str) -> Iterator[Fact]:
    stated = [
        (latex, _value(sentence.at(found[1])))
        for pattern, latex in _PARAMETERS
        for found in pattern.finditer(text)
        if not re.match(r"(bb_)?[EV]|Var|bar_|hat_", show(_value(sentence.at(found[1]))))
    ]
    stated += [(r"\mathbb{E}[S] = 0", ())] * bool(_CENTRED.search(text))
    stated += [(r"\mathrm{Var}(S) = 1", ())] * bool(_UNIT.search(text))
    for latex, value in stated:
        yield _trait("random", node, origin)
        yield _hypothesis(origin, latex, S=(node,), T=value)
        yield from (_trait("real", named, origin) for named in value if named.kind == "symbol")
