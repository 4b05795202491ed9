"""What words claim of two formulas together: that one follows from the other, or gives the other's extreme value."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from symlt.drafts.context import cues
from symlt.drafts.context.facts import Link, Objective, called, is_range
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import Row, lone, symbols
from symlt.drafts.formulas.statements import ORDER, Chain


class Inference(NamedTuple):
    premise: Statement
    conclusion: Statement
    both_ways: bool = False
    is_supposed: bool = True  # the premise is only spoken of


def _pattern(text: str) -> re.Pattern[str]:
    """@A is the premise, @B the conclusion, @C what is varied, and @ any formula."""
    for mark, group in (("@A", "?P<a>"), ("@B", "?P<b>"), ("@C", "?P<c>"), ("@", "?:")):
        text = text.replace(mark, rf"\s*({group}{SLOT})\s*")
    return re.compile(text, re.I)


_GIVES = r"[,:]? ?(?:we )?(?:gives?|yields?|gets?|obtains?|finds?|leads to|implies)(?: that| us)?[,:]?"
_FOR = r"(?: ?for@)?"
_ENOUGH = r"it (?:suffices|is (?:enough|sufficient)) (?:that|to (?:take|have|choose|pick|require|ensure))"
_EQUIVALENT = [
    _pattern(r"@A(?:holds )?(?:if and only if|iff|(?:exactly|precisely) when|is equivalent to|当且仅当|等价于):?@B"),
    _pattern(r"@A[はと]、?@B[はと]同値"),
]
_DEFINES = re.compile(r"\b(defin|writ|say|call|declar)|定[義义]|称", re.I)
_RESTATED = [_pattern(r"@A,? ?(?:(?:which|this) is equivalent to|or,? equivalently,?|这等价于):?@B")]
_SOLVED = [
    _pattern(rf"\b(?:solving|rearranging|inverting)(?: the \w+)?@A{_FOR}{_GIVES}@B"),
    _pattern(rf"\b(?:setting|putting|equating)@A,? ?and (?:solving|rearranging){_FOR}{_GIVES}@B"),
    _pattern(r"@Aを(?:@について)?解(?:くと|いて|けば)、?@B"),
    _pattern(r"(?:由|令|解(?:方程|不等式)?)@A,?(?:可?解得|解出)@B"),
]
_SUFFICES = [
    _pattern(rf"\b(?:for|to (?:ensure|guarantee|get|have|make|achieve))(?: that)?@B(?:to hold)?,? ?{_ENOUGH}@A"),
    _pattern(r"@A(?:suffices|is (?:enough|sufficient)) (?:for|to (?:ensure|guarantee))(?: that)?@B"),
    _pattern(r"[要为]使@B(?:成立)?,?只[需要须]取?@A"),
    _pattern(r"@B(?:となる|が成り立つ)(?:ため)?には、?@A(?:であれば|とすれば|で)(?:十分|よい)"),
]
_HENCE = _pattern(
    rf"(?=@A(?:,? ?(?:which|and this){_GIVES}|{_GIVES}|"
    r",? ?(?:and )?(?:so|hence|whence|i\.e\.,?)|,?(?:解?得|故)|より、?)@B)"
)
_SOLVES_LAST = _pattern(
    rf"^\W*(?:solving(?: this| it)?(?: equation| inequality)?{_FOR}{_GIVES}|可?解得|これを(?:@について)?解くと、?)@B"
)
_EXTREME = r"(?P<kind>m(?:in|ax))"
_OVER = r"(?: ?(?:over|in|with respect to)(?: all)?@C)?"
_OPTIMA = [
    _pattern(rf"(?:@A|(?P<last>right.hand side|\bit) ?)(?:is|which is) {_EXTREME}imi[sz]ed{_OVER} ?(?:at|by|when)@B"),
    _pattern(rf"(?:@A|(?P<last>right.hand side|\bit) ?)(?:attains|achieves|has) its {_EXTREME}imum{_OVER} ?at@B"),
    _pattern(rf"{_EXTREME}imi[sz]ing ?(?:@A|(?P<last>the right.hand side)){_OVER}{_GIVES}@B"),
    _pattern(rf"\bthe {_EXTREME}imi[sz]er of@A{_OVER} ?is@B"),
    _pattern(r"@Aは、?@B(?:で|のとき)(?P<kind>最[小大])"),
    _pattern(r"@A在@B[处时]取[得到]?(?P<kind>最[小大])值"),
]
_CONSTRAINED = re.compile(
    r"\b(subject|constrain\w*|on|among|within|under|interval|integers?|approx\w*|rough\w*|order|constants?|local\w*|"
    r"not)\b|"
    r"\b(if|unless|requir\w+|feasible|admissible|allowed)\b|制約|範囲|区[間间]|约束|整数|近似",
    re.I,
)


def _is_plain(statement: Statement) -> bool:
    """Whether it compares quantities that have letters."""
    stated = statement.chain
    is_comparison = bool(stated.signs) and all(sign.text in ORDER | {"="} for sign in stated.signs)
    return is_comparison and all(stated.sides) and bool(stated.symbols) and not statement.problem


def _pairs(patterns: list[re.Pattern[str]], sentence: Sentence) -> Iterator[tuple[Statement, Statement]]:
    """A relation that is joined to a further one by "and" or "or" does not stand alone."""
    for found in (found for pattern in patterns for found in pattern.finditer(sentence.text)):
        first, last = sorted([found.start("a"), found.start("b")])
        is_joined = re.search(rf"{SLOT}\W*(and|or|かつ|且|或)\s*$", sentence.text[:first]) or re.match(
            rf"\W*(and|or|かつ|または|且|或)?\s*{SLOT}", sentence.text[last + 1 :]
        )
        pair = sentence.at(found["a"]), sentence.at(found["b"])
        if all(map(_is_plain, pair)) and not is_joined and pair[0].chain.symbols & pair[1].chain.symbols:
            yield pair


def last_link(stated: Chain) -> Chain:
    """Of a calculation that ends in an equation, as f'(x) = 2x − 1 = 0 does, only that."""
    return stated if is_range(stated) or stated.signs[-1].text != "=" else stated.link(len(stated.signs) - 1)


def _solves(premise: Chain, stated: Chain) -> bool:
    """Whether it gives a value to a letter of an equation, in terms of just the others."""
    equation, value = last_link(premise), stated.link(0)
    is_solution = lone(value.sides[0]) and not any(map(lone, equation.sides[:1])) and equation.symbols == value.symbols
    return bool(is_solution) and {sign.text for sign in (*equation.signs, *value.signs)} == {"="}


def inferences(sentence: Sentence, roles: list[str], last: Statement | None) -> list[Inference]:
    """`last` is the last relation of the sentence before. What the text assumes is concluded from nothing."""
    is_defining = cues.supposes(sentence.text) or _DEFINES.search(sentence.text)
    found = [Inference(*pair, both_ways=True) for pair in _pairs(_EQUIVALENT, sentence) if not is_defining]
    found += [Inference(*pair, both_ways=True, is_supposed=False) for pair in _pairs(_RESTATED, sentence)]
    found += [
        Inference(*pair, is_supposed=False) for pair in _pairs([_HENCE], sentence) if _solves(*(s.chain for s in pair))
    ]
    if (
        last
        and (opening := _SOLVES_LAST.match(sentence.text))
        and _is_plain(last)
        and _is_plain(b := sentence.at(opening["b"]))
    ):
        found += [Inference(last, b, is_supposed=False)] * (last_link(last.chain).symbols == b.chain.symbols)
    assumed = [s for s, role in zip(sentence.statements, roles, strict=True) if role in cues.HYPOTHESES]
    found = [one for one in found if one.conclusion not in assumed and not (one.is_supposed and one.premise in assumed)]
    return found + [Inference(*pair) for pair in _pairs([*_SOLVED, *_SUFFICES], sentence)]


def recast(sentence: Sentence, roles: list[str], found: list[Inference]) -> list[str]:
    """Neither side of an implication is assumed, or claimed by itself."""
    spoken_of = [s for one in found if one.is_supposed for s in (one.premise, one.conclusion)]
    return ["mention" if s in spoken_of else role for s, role in zip(sentence.statements, roles, strict=True)]


def _varied(stated: Chain) -> Row:
    """The x of `x = …`, `x* = …` or `x̂ = …`."""
    (node, *others), sign = stated.sides[0], stated.signs[0]
    node = (lone(node.inside) or node) if node.kind == "accent" else node
    is_letter = sign.text == "=" and node.kind == "symbol" and not (others or node.sub or node.sup)
    return (node._replace(text=node.text.removesuffix("_star")),) * is_letter


def objective(sentence: Sentence, statement: Statement, last: Statement | None) -> Objective | None:
    """What a value is said to make least or greatest, if no words restrict its letter."""
    letter = _varied(statement.chain) if statement.chain.sides[0] else ()
    matches = (pattern.search(sentence.text) for pattern in _OPTIMA if letter)
    found = next((found for found in matches if found and sentence.at(found["b"]) is statement), None)
    if found is None or _CONSTRAINED.search(f"{sentence.lead} {sentence.text}"):
        return None
    about = sentence.at(found["a"]) if found["a"] else last
    over = found.groupdict().get("c")
    if about is None or about.problem or (over and not symbols(letter) <= sentence.at(over).chain.symbols):
        return None
    is_named = found["a"] or found["last"].lower() != "it" or called(about.chain.sides[0])
    formula = about.chain.sides[-1]
    is_varied = is_named and symbols(letter) <= symbols(formula)
    return Objective(formula, letter, found["kind"].lower() in ("min", "最小")) if is_varied else None


def is_firm(link: Link) -> bool:
    """Whether a failure could be a slip.

    A letter on only one side of "iff" is tied in some other way. A plain best value may be the end of a range.
    """
    value = link.chain.sides[1]
    if link.objective:
        return bool(symbols(value) - {"e", "pi"}) and not lone(value)
    return not (link.both_ways and link.premise and (link.premise.symbols ^ link.chain.symbols) - {"e", "pi"})


def last_relation(statements: list[Statement]) -> Statement | None:
    """Other than a range."""
    return next((s for s in reversed(statements) if s.chain.signs and not is_range(s.chain)), None)
