"""Words and signs that give the value at which a formula is least, greatest, flat, or equal to another."""

import re

from symlt.drafts.context.facts import Fact, Link, Objective, called, template
from symlt.drafts.context.inferences import GIVES, is_firm, is_whole, pattern
from symlt.drafts.context.notation import membership
from symlt.drafts.context.sentences import Sentence, Statement
from symlt.drafts.formulas.nodes import Row, has_sign, lone, show, symbols
from symlt.drafts.formulas.statements import Chain, chain

_EXTREME = r"(?P<kind>m(?:in|ax))"
_OVER = r"(?: ?(?:over|in|on|with respect to)(?: all| the interval)?@C)?"
_OPTIMA = [
    pattern(
        rf"(?:@A(?:, (?:where|with|for)@, )?|(?P<last>right.hand side|\bit) ?)"
        rf"(?:is|which is) {_EXTREME}imi[sz]ed{_OVER} ?(?:at|by|when)@B"
    ),
    pattern(
        rf"(?:@A|(?P<last>right.hand side|\bit) ?)(?:of@)?(?:attains|achieves|has) its {_EXTREME}imum{_OVER} ?at@B"
    ),
    pattern(rf"{_EXTREME}imi[sz]ing ?(?:@A|(?P<last>the right.hand side)){_OVER}{GIVES}@B"),
    pattern(rf"\bthe {_EXTREME}imi[sz]er of@A{_OVER},? ?is@B"),
    pattern(rf"\b{_EXTREME}imi[sz]es?@A{_OVER},? ?(?:at|by (?:taking|choosing|setting))@B"),
    pattern(r"@Aは、?@B(?:で|のとき)(?P<kind>最[小大])"),
    pattern(r"@A在@B[处时]取[得到]?(?P<kind>最[小大])值"),
]
_THAT = (
    r"(?:(?:(?:the|this) (?:right.hand side|expression|bound|function|objective) ?)?@A|(?P<last>the right.hand side) ?)"
)
_SO = rf"(?:,? ?and solving)?(?: ?for@C)?(?:{GIVES}|,? ?which{GIVES})@B"
_TO_ZERO = r"(?:equal )?to(?: zero| 0|@Z)"
_SETTING = r"\b(?:set(?:ting)?|equat(?:e|ing))"
_BY = r"(?: ?(?:with respect to|w\.r\.t\.?|in)@)?"
_FLAT = [
    pattern(rf"{_SETTING} (?:the|its) (?:derivative|gradient)(?: of ?{_THAT})?{_BY} ?{_TO_ZERO}{_SO}"),
    pattern(
        rf"\b(?:differentiating|taking the (?:derivative|gradient)(?: of)?) ?{_THAT}?{_BY},? ?and {_SETTING}"
        rf"(?: it| the (?:result|derivative|gradient))? {_TO_ZERO}{_SO}"
    ),
    pattern(rf"\bthe (?:derivative|gradient)(?: of ?{_THAT})?{_BY} ?(?:vanishes|is zero) (?:at|when)@B"),
    pattern(rf"\bmak(?:e|es|ing) the derivative of ?{_THAT}vanish{_SO}"),
    pattern(r"(?:@Aを)?@Cで偏?微分して(?:@Z| ?0 ?|ゼロ)と(?:おく|置く|する)と、?@B"),
    pattern(r"令(?:其|@A)(?:对|关于)@C的偏?导数(?:为|等于)(?:@Z| ?0|零),?(?:可得|得到?|解得):?@B"),
    pattern(r"(?:@A)?(?:对|关于)@C求偏?导数?并令(?:其|导数)(?:为|等于)(?:@Z| ?0|零),?(?:可得|得到?|解得):?@B"),
]
_EQUAL = [
    pattern(rf"{_SETTING} ?{_THAT}(?:(?:to be )?equal to|to|with)@Z{_SO}"),
    pattern(rf"{_SETTING}@Z(?:to be )?equal to (?P<last>the right.hand side){_SO}"),
    pattern(r"(?:@A|(?P<last>右辺))を@Zと(?:おいて|置いて)(?:@Cについて)?解くと、?@B"),
    pattern(r"令(?:@A|(?P<last>(?:上式)?右[边端侧]))等于@Z,?(?:可?解得|可得)@B"),
]
_ESTIMATE = re.compile("(?i)|MLE?|MAP|opt")  # below a letter
_CONSTRAINED = re.compile(
    r"\b(subject|constrain\w*|on|among|within|under|interval|integers?|approx\w*|rough\w*|order|constants?|local\w*|"
    r"not|if|unless|requir\w+|feasible|admissible|allowed)\b|制約|範囲|区[間间]|约束|整数|近似",
    re.I,
)


def _varied(stated: Chain) -> Row:
    """The x of `x = …`, `x* = …` or `x̂ = …`."""
    (node, *others), sign = stated.sides[0], stated.signs[0]
    node = (lone(node.inside) or node) if node.kind == "accent" else node
    is_plain = not (others or node.sup) and _ESTIMATE.fullmatch(show(node.sub).replace(" ", ""))
    name = node.text.removesuffix("_star").removeprefix("hat_")
    return (node._replace(text=name, sub=()),) * bool(sign.text == "=" and node.kind == "symbol" and is_plain)


def _is_interval(row: Row) -> bool:
    group = lone(row, "group")
    return group is not None and group.plain and group.text != "\\{\\}" and has_sign(group.inside, (",",))


def _aimed(sentence: Sentence, statement: Statement) -> tuple[str, re.Match[str]] | None:
    for aim, patterns in (("", _OPTIMA), ("flat", _FLAT), ("zero", _EQUAL)):
        for found in filter(None, (one.search(sentence.text) for one in patterns)):
            if sentence.at(found["b"]) is statement and (aim or is_whole(found)):
                return aim or ("min" if found["kind"].lower() in ("min", "最小") else "max"), found
    return None


def objective(sentence: Sentence, statement: Statement, last: Statement | None) -> Objective | None:
    """What a value is said to achieve, if no words restrict its letter."""
    letter = _varied(statement.chain) if statement.chain.sides[0] else ()
    aimed = _aimed(sentence, statement) if letter else None
    if aimed is None:
        return None
    aim, said = aimed[0], aimed[1].groupdict()
    about, over, level = (sentence.at(slot) if (slot := said.get(name)) else None for name in "acz")
    within = template(r"S \in T", S=letter, T=over.chain.row).row if over and _is_interval(over.chain.row) else ()
    text = re.sub(rf"\bon( the interval)?\s*{said['c']}", "", sentence.text) if within else sentence.text
    if _CONSTRAINED.search(f"{sentence.lead} {text}"):
        return None
    is_named, about = bool(about or said.get("last")), about or last
    if about is None or about.problem or (over and not within and not symbols(letter) <= over.chain.symbols):
        return None
    formula = about.chain.sides[-1]
    if (said.get("last") or "").lower() == "it" and not called(about.chain.sides[0]):
        return None
    if level and (level.chain.signs or (aim == "flat" and show(level.chain.row) != "0")):
        return None
    if level and aim == "zero":
        formula = template("(F) - (G)", F=formula, G=level.chain.row).row
    is_varied = symbols(letter) <= symbols(formula) and show(formula) != show(letter)
    return Objective(formula, letter, aim, within, is_named) if is_varied else None


def vary(link: Link, best: Objective) -> None:
    """What the text has said of the letter elsewhere gives way to the range under the argmin."""
    link.objective, link.cue = best, "then"
    if parts := [*chain(best.within).links()]:
        names = symbols(best.letter)
        own = [Fact("hypothesis", part.symbols, link.statement, part) for part in parts]
        own += [fact for part in parts for fact in membership(link.statement, part)]
        old = [f for f in link.facts if not names.isdisjoint([f.definition.name] if f.definition else f.names)]
        lost = [Fact("aside", f.names - names, f.origin) for f in old if f.kind == "hypothesis" and f.names - names]
        link.facts = (*(fact for fact in link.facts if fact not in old), *lost, *own)
    elif _CONSTRAINED.search(link.words) or not is_firm(link):
        link.caution = link.caution or "the text gives no range for the extreme value"
