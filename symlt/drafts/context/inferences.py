"""What words claim of two formulas together: that one follows from the other, or each from the other."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from symlt.drafts.context import cues
from symlt.drafts.context.facts import Link, defines, is_closed, is_range, subjects
from symlt.drafts.context.sentences import SLOT, Sentence, Statement
from symlt.drafts.formulas.nodes import lone, show, symbols
from symlt.drafts.formulas.statements import ORDER, Chain


class Inference(NamedTuple):
    premise: Statement
    conclusion: Statement
    both_ways: bool = False
    is_supposed: bool = True  # the premise is only spoken of


def pattern(text: str) -> re.Pattern[str]:
    """@A is the premise, @B the conclusion, @C what is varied, @Z a level, and @ any formula."""
    for mark, group in (("@A", "?P<a>"), ("@B", "?P<b>"), ("@C", "?P<c>"), ("@Z", "?P<z>"), ("@", "?:")):
        text = text.replace(mark, rf"\s*({group}{SLOT})\s*")
    return re.compile(text, re.I)


GIVES = r"[,:]? ?(?:we )?(?:gives?|yields?|gets?|obtains?|finds?|leads to|implies)(?: that| us)?[,:]?"
_FOR = r"(?: ?for@)?"
_ENOUGH = (
    r"(?:it (?:suffices|is (?:enough|sufficient)) (?:that|to (?:take|have|choose|pick|require|ensure))|"
    r"we (?:only need|need only)(?: that| to (?:take|have))?|just take)"
)
_DOES = r"(?:suffices|is enough|is sufficient|will do)"
_EQUIVALENT = [
    pattern(r"@A(?:holds )?(?:if and only if|iff|(?:exactly|precisely) when|is equivalent to|当且仅当|等价于):?@B"),
    pattern(r"@A[はと]、?@B[はと]同値"),
]
_DEFINES = re.compile(r"\b(defin|writ|say|call|declar)|定[義义]|称", re.I)
_RESTATED = [pattern(r"@A,? ?(?:(?:which|this) is equivalent to|or,? equivalently,?|这等价于):?@B")]
_NECESSARY_TOO = [pattern(r"\bfor@A(?:to hold)?,? ?it is necessary and sufficient that@B")]
_RESTATES_LAST = pattern(
    r"^\W*(?:equivalently,?|this (?:is (?:equivalent to|the same as)|holds (?:if and only if|iff))|这等价于|"
    r"これは(?=@と同値)):?@B"
)
_CONDITION = pattern(rf"(?:{_ENOUGH}|只[需要须]取?)@A|@B(?:{_DOES}|即可|であればよい|で十分)")
_SOLVED = [
    pattern(rf"\b(?:solving|rearranging|inverting)(?: the \w+)?@A{_FOR}{GIVES}@B"),
    pattern(rf"\b(?:setting|putting|equating)@A,? ?and (?:solving|rearranging){_FOR}{GIVES}@B"),
    pattern(r"@Aを(?:@について)?解(?:くと|いて|けば)、?@B"),
    pattern(r"(?:由|令|解(?:方程|不等式)?)@A,?(?:可?解得|解出)@B"),
]
_DETERMINED = pattern(r"@C(?:solves|satisfies)@A,? ?(?:and )?(?:so(?: that)?|hence|whence|giving|which gives)@B")
_SUFFICES = [
    pattern(rf"\b(?:for|to (?:ensure|guarantee|get|have|make|achieve))(?: that)?@B(?:to hold)?,? ?{_ENOUGH}@A"),
    pattern(rf"@A(?:{_DOES}|is a sufficient condition) (?:for|to (?:ensure|guarantee))(?: that)?@B"),
    pattern(rf"\bfor@B(?:to hold)?,@A{_DOES}"),
    pattern(r"\bsufficient condition for@B(?:to hold )?is(?: that)?:?@A"),
    pattern(r"@A(?:holds )?only if@B"),
    pattern(r"[要为]使@B(?:成立)?,?只[需要须]取?@A"),
    pattern(r"@B(?:となる|が成り立つ)(?:ため)?には、?@A(?:であれば|とすれば|で)(?:十分|よい)"),
]
_IMPLIES = [
    pattern(
        r"@A(?:(?:,? ?with|for)(?: all)?@)?(?:(?:always|clearly|then) )?"
        r"(?:impl(?:y|ies)|forces|entails|蕴含|推出)(?: that)?:?@B"
    )
]
_GOVERNED = re.compile(rf"(\b(of|in|to|by|under|(?!setting)\w+ing)|{SLOT}\W*(and|or|かつ|且|或))\s*$", re.I)
_HENCE = pattern(
    rf"(?=@A(?:,? ?(?:which|and this){GIVES}|{GIVES}|"
    r",? ?(?:and )?(?:so(?: that)?|hence|whence|i\.e\.,?)|means(?: that)?|,?(?:[解可]?得|故)|(?:より|から)、?)@B)"
)
_SOLVES_LAST = pattern(
    rf"^\W*(?:solving(?: this| it)?(?: equation| inequality)?{_FOR}{GIVES}|可?解得|これを(?:@について)?解くと、?)@B"
)
_HENCE_FROM_LAST = pattern(
    r"^\W*(?:therefore|hence|thus|so|that is|因此|所以|于是|即|よって|したがって|すなわち)[,、]?@B"
)


def is_whole(found: re.Match[str]) -> bool:
    """Whether a match that starts with a formula is about just that, and not about "the square of" it."""
    first = min(found.start(name) for name in "ab" if found[name])
    return bool(found.string[found.start() : first].strip()) or not _GOVERNED.search(found.string[:first])


def _is_plain(statement: Statement) -> bool:
    """Whether it compares quantities that have letters."""
    stated = statement.chain
    is_comparison = bool(stated.signs) and all(sign.text in ORDER | {"="} for sign in stated.signs)
    return is_comparison and all(stated.sides) and bool(stated.symbols) and not statement.problem


def _pairs(patterns: list[re.Pattern[str]], sentence: Sentence) -> Iterator[tuple[Statement, Statement]]:
    """A relation that is joined to a further one by "and" or "or" does not stand alone."""
    has_two = sum(bool(statement.chain.signs) for statement in sentence.statements) > 1
    for found in (found for one in patterns if has_two for found in one.finditer(sentence.text)):
        after = sentence.text[max(found.end("a"), found.end("b")) :]
        is_joined = not is_whole(found) or re.match(rf"\W*(and|or|かつ|または|且|或)?\s*{SLOT}", after)
        pair = sentence.at(found["a"]), sentence.at(found["b"])
        if all(map(_is_plain, pair)) and not is_joined and pair[0].chain.symbols & pair[1].chain.symbols:
            yield pair


def last_link(stated: Chain) -> Chain:
    """Of a calculation that ends in an equation, as f'(x) = 2x − 1 = 0 does, only that."""
    return stated if is_range(stated) or stated.signs[-1].text != "=" else stated.link(len(stated.signs) - 1)


def _solves(premise: Statement, conclusion: Statement) -> bool:
    """Whether it gives a value to a letter of an equation, or a bound to one of an inequality, by just the others."""
    equation, value = last_link(premise.chain), conclusion.chain.link(0)
    is_explicit = lone(equation.sides[0]) and not symbols(equation.sides[0]) & symbols(equation.sides[1])
    is_explicit = is_explicit or defines(equation)  # a rule for a sequence
    is_solution = lone(value.sides[0]) and not is_explicit and equation.symbols == value.symbols
    signs = {sign.text for sign in (*equation.signs, *value.signs)}
    is_bound = signs <= ORDER and len(equation.signs) == 1 and is_range(conclusion.chain) and not is_range(equation)
    return bool(is_solution) and (signs == {"="} or is_bound)


def _following(opening: re.Pattern[str], sentence: Sentence, last: Statement) -> list[Statement]:
    """The relation that a sentence opens by tying to the last one."""
    found = [sentence.at(match["b"]) for match in [opening.match(sentence.text)] if match]
    return [statement for statement in found if _is_plain(statement) and _is_plain(last)]


def _solved_from(last: Statement, sentence: Sentence) -> list[Inference]:
    solutions = [
        b for b in _following(_SOLVES_LAST, sentence, last) if last_link(last.chain).symbols == b.chain.symbols
    ]
    is_equation = [sign.text for sign in last.chain.signs] == ["="]
    solutions += [b for b in _following(_HENCE_FROM_LAST, sentence, last) if is_equation and _solves(last, b)]
    return [Inference(last, solution, is_supposed=False) for solution in solutions]


def _opens(statement: Statement, sentence: Sentence, roles: list[str]) -> bool:
    """Whether no word asserts it, or only one that is about the whole implication, as "hence" is."""
    number = sentence.statements.index(statement)
    return roles[number] in ("", "then", "mention") and not re.search(
        r"\b(have|get|obtain)\W*$", sentence.around(number)[0]
    )


def _is_bare(stated: Chain) -> bool:
    """Whether it only places a letter, as the "n ≥ 2" of "for n ≥ 2, … suffices" does."""
    return all(subjects(side) or is_closed(side) for side in stated.sides)


def _is_about_subject(sentence: Sentence, value: Statement) -> bool:
    """As in "the median m solves …, so m = …"."""
    subjects_ = [sentence.at(found["c"]).chain.row for found in _DETERMINED.finditer(sentence.text)]
    return lone(value.chain.sides[0]) is not None and show(value.chain.sides[0]) in map(show, subjects_)


def inferences(sentence: Sentence, roles: list[str], last: Statement | None) -> list[Inference]:
    """`last` is the last relation of the sentence before. What the text assumes is concluded from nothing."""
    is_defining = cues.supposes(sentence.text) or _DEFINES.search(sentence.text)
    found = [Inference(*pair, both_ways=True) for pair in _pairs(_EQUIVALENT, sentence) if not is_defining]
    found += [Inference(*pair, both_ways=True, is_supposed=False) for pair in _pairs(_RESTATED, sentence)]
    found += [Inference(*pair, is_supposed=False) for pair in _pairs([_HENCE], sentence) if _solves(*pair)]
    found += [
        Inference(a, b)
        for a, b in _pairs(_IMPLIES, sentence)
        if _opens(a, sentence, roles) and b.chain.symbols <= a.chain.symbols
    ]
    found += _solved_from(last, sentence) if last else []
    assumed = [s for s, role in zip(sentence.statements, roles, strict=True) if role in cues.HYPOTHESES]
    found = [one for one in found if one.conclusion not in assumed and not (one.is_supposed and one.premise in assumed)]
    found += [Inference(*pair, both_ways=True) for pair in _pairs(_NECESSARY_TOO, sentence)]
    found += [Inference(*pair) for pair in _pairs(_SOLVED, sentence)]
    found += [Inference(*pair) for pair in _pairs([_DETERMINED], sentence) if _is_about_subject(sentence, pair[1])]
    return found + [Inference(*pair) for pair in _pairs(_SUFFICES, sentence) if not _is_bare(pair[1].chain)]


def restated(sentence: Sentence, hypothesis: Statement) -> list[Inference]:
    """Of a hypothesis in the sentence before. After a claim, "equivalently" may well change the letters' meanings."""
    return [Inference(hypothesis, b, True, is_supposed=False) for b in _following(_RESTATES_LAST, sentence, hypothesis)]


def is_sufficient(sentence: Sentence, statement: Statement) -> bool:
    """Whether it is called enough for something. To derive it from that thing would prove the converse."""
    return any(sentence.at(found["a"] or found["b"]) is statement for found in _CONDITION.finditer(sentence.text))


def recast(sentence: Sentence, roles: list[str], found: list[Inference]) -> list[str]:
    """Neither side of an implication is assumed, or claimed by itself."""
    spoken_of = [s for one in found if one.is_supposed for s in (one.premise, one.conclusion)]
    return ["mention" if s in spoken_of else role for s, role in zip(sentence.statements, roles, strict=True)]


def is_firm(link: Link) -> bool:
    """Whether a failure could be a slip.

    A letter on only one side of "iff" is tied in some other way. A plain best value may be the end of a range.
    """
    value = link.chain.sides[1]
    if link.objective:
        is_plain = (not symbols(value) - {"e", "pi"} or lone(value)) and not link.objective.within
        return link.objective.is_named and not (is_plain and link.objective.aim in ("min", "max"))
    own = link.statement.chain if is_range(link.statement.chain) else link.chain
    return not (link.both_ways and link.premise and (link.premise.symbols ^ own.symbols) - {"e", "pi"})


def last_relation(statements: list[Statement]) -> Statement | None:
    """Other than a range, and other than what explains a display."""
    relations = [s for s in statements if s.chain.signs and not is_range(s.chain)]
    return next(reversed([s for s in relations if s.formula.display] or relations), None)
