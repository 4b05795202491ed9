"""Words that put a formula forward without asserting it: to ask, to deny, or to show that something fails a test."""

import re
from collections.abc import Iterator

from symlt.drafts.context.facts import Link, is_closed
from symlt.drafts.context.mentions import DISAPPROVAL, as_a_condition, spoken_of
from symlt.drafts.context.sentences import SLOT, Sentence, any_of
from symlt.drafts.formulas.nodes import show

WRONG = (  # of a formula, and not of a prediction
    r"false(?![ -](pos|neg|alarm|disc|rej))|(wrong|incorrect|erroneous)(ly)?(?! (class|label|predict|side|arm|on\b))|"
    r"(common|frequent|typical|by) mistake|mistake (in|to)|mistakenly|"
    r"fallac\w+|flaw\w*|nonsense|impossible|invalid|typo|"
    r"misprint|errat\w+|(earlier|first|previous) (edition|printing|version)|misconception|"
    r"(find|spot|locate|correct) the error|went astray|classmates?",
    "誤り(で|だ|を[指見])|ある誤り|誤って(?!分類)|間違(?!って分類|え[たる])|誤植|正しくない|正しいか|正誤|真偽|不成立|"
    "错误(?![率分样数预])|有误|正误|对错|是错|不正确|不可能|不对",
)
NEGATION = (
    r"(\b(not|cannot|never|nor|no longer|no reason)\b|n['’]t)"
    r"(?! (be |too )?(negative|exceed|(hard|difficult) to|surprising|take long|forget|depend|improved|a coincidence))"
)
_UNIT = re.compile(
    r"\bin ((kilo|mega|giga|milli|micro)\w+|binary|hex\w*|octal|thousands|millions|per ?cent\w*|seconds|minutes|hours|"
    r"degrees|decibels)\b",
    re.I,
)
_UPDATE = any_of(r"updat\w+|assign\w*|replac\w+|overwrit\w+|repeat\w*|loop", "更新|代入|赋值")
_NEGATED_BEFORE = re.compile(rf"({NEGATION})[^,;:]*$", re.I)
_NEGATED_AFTER = re.compile(rf"[\s,]*(\w+ ){{0,3}}\w*({NEGATION})", re.I)
_TASK = re.compile(
    r"^\W*(\w\W+)?(find|determine|decide|solve|check(?! that)|test|identify|characteri[sz]e|sketch|draw|plot)\b"
    r"|\b(look|looking|search|searching) for\b|を求め[よな]|^\W*(求(满足|使|解|所有|出)|判断)|请(?!注意)",
    re.I,
)
_VERDICT = any_of(
    rf"{WRONG[0]}|{DISAPPROVAL[0]}|true or|not (true|correct|right|valid|hold|so)|counterexample",
    f"{WRONG[1]}|{DISAPPROVAL[1]}",
)
_SUPPOSED_BEFORE = re.compile(
    r"\b(if\b[^,;:]* (were|had been)|^\W*were)\b|\b(violat\w+|whether|(see|check|test|ask)s? if)\b[^,;:]*$|"
    r"(不满足|不符合|违反|违背|是否|应有|应该有)[^,;:]*$",
    re.I,
)
_BROKEN_AFTER = re.compile(
    r"[\s,]*(\w+ ){0,3}(violated|broken|unmet)\b|\s*(を満た[させ](な|ず)|に違?反|は(破|満たされな)|と?なるはず|のはず)",
    re.I,
)
_TAKEN_BACK = re.compile(
    r"\b(this|it|that)( \w+)? (is (false|wrong|untrue|not true)|fails|(does|need) not hold|cannot (be\W*$|hold)|"
    r"breaks down)|^\s*(しかし|ところが|だが|但|然而).*(成り立たな|不成立|偽)",
    re.I,
)
_RESTATES = re.compile(r"\b(reads|becomes|says|means|impl(y|ies)|demands|requires|forces)( that)?[\s:,]*$", re.I)
_DEMANDS = re.compile(
    r"(\b(needs?|requires?|demands?|tests|checks)|(\bwould|'d) (\w+ )?(mean|say|give|get|have|imply|force|read))"
    r"( that)?[\s:,]*$",
    re.I,
)
_OR = "(?:or|または|あるいは|或者?)"
_COUNTS = re.compile(r"\s*([a-z]+ )?[a-z]{2,}(?<!hold)s\b")  # "we need 3·4 = 12 samples"
_REJECTS = any_of(
    rf"{NEGATION}|no|neither|infeasible|inconsistent|inadmissible|extraneous|spurious|reject(ed| th(is|at)| it)|"
    r"discard\w*|outside|ruled out|exclud\w+|violat\w+|fails?|dependent|useless|else",
    "不適|解なし|ない|反する|无解|增根|不[是在满符然合能可]|舍",
)
_CONCLUDES = re.compile(
    r"\W*((so|hence|thus|therefore|but|this|it|they|which)\b|したがって|よって|ゆえに|しかし|故|因此|所以|但)", re.I
)


def own_sentence(link: Link) -> tuple[Sentence, list[Sentence]]:
    """The step's sentence and those before it. A display with no words before it belongs to the sentence above."""
    own, earlier = link.prose[link.place], link.prose[: link.place]
    if not earlier or not re.match(rf"\s*{SLOT}(?!.*[\u3040-\u309f])", own.text) or not link.statement.formula.display:
        return own, earlier
    lead = earlier[-1]
    moved = re.sub(SLOT, lambda slot: chr(ord(slot[0]) + len(lead.statements)), own.text)
    whole = Sentence(f"{lead.text}, {moved}", [*lead.statements, *own.statements], paragraph=own.paragraph)
    whole.mark = "?" * ("?" in (lead.mark, own.mark))
    return whole, earlier[:-1]


def _next(link: Link) -> str:
    """The sentence after the step's own, if it is in that paragraph or follows a display."""
    reach = link.prose[link.place].paragraph + link.statement.formula.display
    return "".join(s.text for s in link.prose[link.place + 1 : link.place + 2] if s.paragraph <= reach)


def _rejection(link: Link) -> re.Match[str] | None:
    """A negative conclusion that is drawn straight from the step, as in "so the point is infeasible"."""
    own, _ = own_sentence(link)
    after, following = own.beside(link.statement)[1], _next(link)
    return _REJECTS.search(after) or (_CONCLUDES.match(following) and _REJECTS.search(following))


def failed_test(link: Link) -> str:
    """The words by which a false relation between numbers may be shown on purpose."""
    own, _ = own_sentence(link)
    before, after = own.beside(link.statement)
    found = (not _COUNTS.match(after) and _DEMANDS.search(before)) or _rejection(link)
    return found[0].strip() if found else ""


def denials(link: Link) -> Iterator[str]:
    """A question or a task, a condition, another unit, an update, a negation, or a verdict in a sentence beside."""
    own, earlier = own_sentence(link)
    if own.mark == "?" or re.search(r"[か吗嗎]\s*$", own.text):
        yield "?"
    before, after = own.beside(link.statement)
    beside = [s for s in (*earlier[-1:], *link.prose[link.place + 1 : link.place + 2]) if not s.statements]
    found = [_TASK.search(own.text), _NEGATED_BEFORE.search(before), _NEGATED_AFTER.match(after[:40])]
    found += [_UNIT.search(own.text)] * is_closed(*link.chain.sides)
    left, right = map(show, link.chain.sides)
    found += [re.search(r"equivalent|congruen\w+", link.words)] * (link.sign.text == "≡")
    found += [_UPDATE.search(own.text)] if link.sign.text == "=" and left in right else []
    found += [_VERDICT.search(s.text) for s in beside if abs(s.paragraph - own.paragraph) <= 1]
    found += [_SUPPOSED_BEFORE.search(before), _BROKEN_AFTER.match(after), _TAKEN_BACK.search(_next(link))]
    found += [_RESTATES.search(before) and _rejection(link)]
    yield from (match[0] for match in found if match)
    other = re.match(rf"[\s,]*{_OR}\s*({SLOT})", after) or re.search(rf"({SLOT})[\s,]*{_OR}\s*$", before)
    if other and own.at(other[1]).chain.signs and not (link.at and link.sign.text == "="):
        yield "or"
    yield from spoken_of(before, after)
    if not (is_closed(*link.chain.sides) or link.premise or link.objective) and not (link.at and link.sign.text == "="):
        yield from as_a_condition(before, after)
