"""Where the formula that a sentence gives for a function or a sequence holds."""

import re

from symlt.drafts.context.facts import is_range, template
from symlt.drafts.context.roles import placed
from symlt.drafts.context.sentences import SLOT, Sentence, gist
from symlt.drafts.formulas.nodes import Row, has_sign, letter, lone, show, split, symbols
from symlt.drafts.formulas.scope import Definition
from symlt.drafts.formulas.statements import ORDER, Chain

_SIGNED = re.compile(rf"\s*for (?:all |any |every )?(?:positive|non-?negative) (?:inputs|arguments|reals|{SLOT})")
_CONFINED = re.compile(
    r"\s*((?:near|inside|outside|within|around) [a-z -]+|"
    r"(?:on|at) the (?:boundary|support|interior|optimum|training set)|"
    r"(?:for|on) (?:small|large|negative|(?:mis|correctly )classified)\b[a-z ]*)"
)
_AT_A_POINT = re.compile(r"\W*(at (?:the )?(?:optimum|equilibrium|convergence|minimum|maximum|solution))[\s,]*$", re.I)
_WHOLE = {  # as equations, which only a numeral is held against
    r"positive integers?|bb_[NZ](_\+|\^\+)": r"S = \max(1, \lfloor S \rfloor)",
    "non-?negative integers?|natural numbers?|bb_N": r"|S| = \lfloor S \rfloor",
    "integers?|bb_Z": r"S = \lfloor S \rfloor",
}
_MAX_BOUND = 9  # signs and symbols of a condition such as |x| ≤ 1


def _intervals(name: str, sentence: Sentence, number: int) -> list[Chain]:
    """From "on [0, 1]" after the formula, or f : [0, 1] → ℝ before it."""
    on = re.match(rf"\s*on (?:the interval )?({SLOT})", sentence.around(number)[1])
    maps = [s.chain.sides[0] for s in sentence.statements[:number] if [n.text for n in s.chain.signs] == ["→"]]
    rows = [row for row in maps if len(maps) == 1 and (group := lone(row, "group")) and not group.sup]
    return [template(r"S \in T", S=letter(name), T=row) for row in ([sentence.at(on[1]).chain.row] if on else rows)]


def _is_condition(stated: Chain) -> bool:
    signs = {sign.text for sign in stated.signs}
    is_bound = signs <= ORDER and len(stated.row) <= _MAX_BOUND
    return bool(signs) and signs.isdisjoint("→∼") and "bb_" not in show(stated.row) and (is_range(stated) or is_bound)


def _as_bound(stated: Chain) -> Chain:
    """k = 1, 2, … as k ≥ 1, and k = 1, 2, 3 as a set."""
    left, right = stated.sides[:2]
    if stated.signs[0].text != "=" or not has_sign(right, (",", "…")):
        return stated
    if has_sign(right, ("…",)):
        return template(r"S \ge T", S=left, T=split(right, (",",))[0])
    return template(r"S \in \{T\}", S=left, T=right)


def _whole_numbers(name: str, sentence: Sentence) -> list[Row]:
    """From "for positive integers n", "if n is an integer" or n ∈ ℕ."""
    text = re.sub(SLOT, lambda slot: f"<{show(sentence.at(slot[0]).chain.row)}>", sentence.text)
    own = re.escape(name)
    return [
        template(latex, S=letter(name)).row
        for kind, latex in _WHOLE.items()
        if re.search(rf"\b({kind})\s*<{own}>|<{own}>\s*is (an? )?({kind})\b|<{own}∈({kind})>", text)
    ]


def with_domain(new: Definition, sentence: Sentence, number: int) -> Definition:
    """With its conditions, and among them the range of its one variable, or the order of several."""
    letters = {*(new.parameters or ())}
    said = [s.chain for s in sentence.statements if s.chain.signs]
    said += _intervals(min(letters), sentence, number) if len(letters) == 1 else []
    before, after = sentence.around(number)
    said += [template(r"S \ge 0", S=letter(name)) for name in letters if len(letters) == 1 and _SIGNED.match(after)]
    ranges = [*filter(is_range, said)]
    if len(letters) > 1:
        own = [c for c in ranges if c.symbols <= letters and sum(bool(symbols(side)) for side in c.sides) > 1]
    else:
        own = [c for c in ranges if (*(n.text for n in placed(c)),) == new.parameters and "bb_" not in show(c.row)]
    about = [c for c in said if c in own[:1] or (c.symbols and c.symbols <= {*letters, *new.indices})]
    about += [c for c in ranges if c not in about and {*map(show, c.sides)} & {*new.indices}]
    about += [c for c in said if c not in about and any(show(c.sides[0]) == f"|{name}|" for name in letters)]
    words = (_CONFINED.match(after) or _AT_A_POINT.match(before)) if letters else None
    sets = [c for c in said if show(c.sides[0]) in letters and re.search("∉|∈(bb_)?Q$", show(c.row))]
    proviso = gist(words[1]) if words else "on the set that its definition names" * bool(sets)
    conditions = tuple(_as_bound(c).row for c in about if _is_condition(c))
    conditions += tuple(row for name in sorted({*letters, *new.indices}) for row in _whole_numbers(name, sentence))
    return new._replace(domain=own[0].row if own else (), conditions=conditions, proviso=proviso)
