"""Words that give the value at which a formula is least or greatest."""

import re

from symlt.drafts.context.facts import Objective, called
from symlt.drafts.context.inferences import GIVES, is_whole, pattern
from symlt.drafts.context.sentences import Sentence, Statement
from symlt.drafts.formulas.nodes import Row, lone, symbols
from symlt.drafts.formulas.statements import Chain

_EXTREME = r"(?P<kind>m(?:in|ax))"
_OVER = r"(?: ?(?:over|in|with respect to)(?: all)?@C)?"
_OPTIMA = [
    pattern(rf"(?:@A|(?P<last>right.hand side|\bit) ?)(?:is|which is) {_EXTREME}imi[sz]ed{_OVER} ?(?:at|by|when)@B"),
    pattern(
        rf"(?:@A|(?P<last>right.hand side|\bit) ?)(?:of@)?(?:attains|achieves|has) its {_EXTREME}imum{_OVER} ?at@B"
    ),
    pattern(rf"{_EXTREME}imi[sz]ing ?(?:@A|(?P<last>the right.hand side)){_OVER}{GIVES}@B"),
    pattern(rf"\bthe {_EXTREME}imi[sz]er of@A{_OVER} ?is@B"),
    pattern(r"@Aは、?@B(?:で|のとき)(?P<kind>最[小大])"),
    pattern(r"@A在@B[处时]取[得到]?(?P<kind>最[小大])值"),
]
_CONSTRAINED = re.compile(
    r"\b(subject|constrain\w*|on|among|within|under|interval|integers?|approx\w*|rough\w*|order|constants?|local\w*|"
    r"not|if|unless|requir\w+|feasible|admissible|allowed)\b|制約|範囲|区[間间]|约束|整数|近似",
    re.I,
)


def _varied(stated: Chain) -> Row:
    """The x of `x = …`, `x* = …` or `x̂ = …`."""
    (node, *others), sign = stated.sides[0], stated.signs[0]
    node = (lone(node.inside) or node) if node.kind == "accent" else node
    is_letter = sign.text == "=" and node.kind == "symbol" and not (others or node.sub or node.sup)
    return (node._replace(text=node.text.removesuffix("_star")),) * is_letter


def objective(sentence: Sentence, statement: Statement, last: Statement | None) -> Objective | None:
    """What a value is said to make least or greatest, if no words restrict its letter."""
    letter = _varied(statement.chain) if statement.chain.sides[0] else ()
    matches = (one.search(sentence.text) for one in _OPTIMA if letter)
    found = next((found for found in matches if found and sentence.at(found["b"]) is statement), None)
    if found is None or not is_whole(found) or _CONSTRAINED.search(f"{sentence.lead} {sentence.text}"):
        return None
    about = sentence.at(found["a"]) if found["a"] else last
    over = found.groupdict().get("c")
    if about is None or about.problem or (over and not symbols(letter) <= sentence.at(over).chain.symbols):
        return None
    is_named = found["a"] or found["last"].lower() != "it" or called(about.chain.sides[0])
    formula = about.chain.sides[-1]
    is_varied = is_named and symbols(letter) <= symbols(formula)
    return Objective(formula, letter, found["kind"].lower() in ("min", "最小")) if is_varied else None
