"""A formula that is spoken of and not asserted: reported, wished for, doubted, or the subject of a remark.

Any verb may govern "that …", and anything may be said of a formula, so there the lists are of the words that assert.
Elsewhere any words may lead up to a calculation, so the lists are of those that keep a distance from it.
"""

import re
from collections.abc import Iterator

from symlt.drafts.context.sentences import SLOT, any_of

_THAT = re.compile(r"(\w+)\W+that[\s:,]*$", re.I)
_ASSERTS_THAT = re.compile(
    r"\b(not(e|ice|ing|icing|es|ed)|recall\w*|observ\w+|remark\w*|remember\w*|see[ns]?|saw|seeing|show\w*|prove?[nsd]?|"
    r"proving|follows?|impl\w+|mean(s|ing)?|find(s|ing)?|found|get(s|ting)?|obtain\w*|ha(s|ve|ving)|know\w*|conclu\w+|"
    r"deduc\w+|deriv\w+|infer\w*|verif\w+|check\w*|confirm\w*|comput\w+|calculat\w+|establish\w*|demonstrat\w+|"
    r"such|so|facts?|states?|stating|give[ns]?|giving|yield\w*|guarantee\w*|ensur\w+|reveal\w*|indicat\w+|learn\w*|"
    r"clear|obvious|evident|immediate|us(e[sd]?|ing)|assur\w+|entail\w*|exploit\w*|holds?|out|mind|account|property|sense|"
    r"claim|reali[sz]\w+|recogni[sz]\w+|"
    r"suppos(e|ing)|assum(e|ing)|provided|and|but|now|then|also|namely|(it is|it's) (also |still )?true|"
    r"(theorem|lemma|inequality|rule|identity|formula|law|bound|result|this|which|it|\d|^)\W*(says|asserts|tells us)|"
    r"argue|emphasi[sz]e|stress|suggests|straightforward|need|surprising|forget)\b.{0,80}\bthat[\s:,]*$|"
    r"\bis that[\s:,]*$",
    re.I,
)
_OPENING = re.compile(r"\W*((but|yet|however|so|thus|of course|the \w+( \w+)?)\W*|[^\W\x00-\x7f]{0,4}\s*)", re.I)
_PREDICATE = re.compile(
    r"\s*((?:(?:is|was|has|looks|seems|sounds|appears|should|must|ought|needs|breaks|goes|makes|cannot|\w+ly|never|"
    rf"seldom|holds only|would|remains an?|ceases|(over|under)states)\b|"
    rf"[はも](?!じめ|ちろん)|是|属于)(?:(?!{SLOT})[^,;:、])*)",
    re.I,
)
_ASSERTING_PREDICATE = re.compile(
    r"\s*(\w+ly\b(?<!rarely)(?<!hardly)(?<!only)(?<!scarcely)|"
    r"(is|was) (\w+ly |also |still |always |now |again |just |then )?"
    r"(the|our|its|their|true|valid|clear|obvious|immediate|trivial|easy|known|well|called|used|satisfied|met|proved|"
    r"proven|shown|obtained|derived|due|equivalent|exact|tight|sharp|an? (\w+ )?(consequence|case|identity|bound|"
    r"constant|number|estimate|result|fact|form)|positive|negative|non\S+|small\w*|large\w*|less|greater|at|in|\w+ed)\b"
    r"(?<!unjustified)(?<!unfounded)(?<!unwarranted)(?<!refuted)(?<!flawed)(?<!misguided)|must hold)|"
    r".*(成り?立[つちっ]|明らか|従う|得られ|導かれ|知られ|正し|分か|わか|满足|成立|显然|常数|推论|特例|"
    r"[の的](値|值|数))|"
    r"\s*([はも是]|is|was)?\s*$",
    re.I,
)
DISAPPROVAL = (  # of reasoning, and never of a quantity
    r"faulty|unsound|illegitimate|illegal|meaningless|silly|ridiculous|broken|falsehood|fantasy|rubbish|awry|amiss|"
    r"oops|"
    r"alas|kidding|look again|not (so fast|quite)|too (good|optimistic)|so it seems|the (slip|catch|trap|trouble)",
    "おかしい|禁物|危険|荒唐|荒谬|不妥|站不住|其实不然|并不总",
)
_DISAPPROVES = any_of(*DISAPPROVAL)
_DISTANT = any_of(  # anywhere in the clause
    r"nobody|no one|nothing( \w+)? (says|guarantees|ensures|implies|like)|"
    r"no (way|right|guarantee|means|hope|sense)|rarely|seldom|hardly|"
    r"far from|counter-?examples?|refut\w+|disprov\w+|den(y|ies|ied)|doubt\w*|critici[sz]\w+|"
    r"bogus|careless\w*|hast(y|ily)|slopp\w+|buggy|bugs?|paradox\w*|apparent(ly)?|alleged\w*|supposed(ly)?(?! to)|"
    r"purported\w*|myths?|dream|blunders?|pitfalls?|traps?|silently|tacitly|unwary|"
    r"(?<!not )(?<!n't )forget\w*(?! gate| factor)|forgot\w*|overlook\w*|"
    r"pretend\w*|imagin(e|ing)|hop(e|es|ed|ing)|wish(es|ed|ful)?(?! to)|ideally|be nice|inclined|urge|resist|beware|"
    r"avoid \w+ing|slip into|at first (sight|glance|blush)|seem(s|ed|ingly)?(?! worth)|wonder\w*|"
    r"(?<!initial )(?<!random )guess\w*|first attempt|"
    r"students?(?!['’]|.t\b)|beginners?|novices?|newcomers?|someone|somebody|(many|some|most) people|"
    r"distractors?|negation|which of|(original|first|old|earlier) (paper|draft|text)|(model|chatbot|program)'s answer|"
    rf"{DISAPPROVAL[0]}|watch out|steer clear|unable|offending|culprit|weak link|non-?examples?|anti-?patterns?|"
    r"(the|an?|grave|serious) (error|gap|flaw|problem) (lies|to|in the (proof|argument))|validity of|truth value|"
    r"hallucinat\w+|if only|(perfect|ideal|parallel) (world|universe)|(one|you) (often|sometimes) sees?|exam|blog",
    f"{DISAPPROVAL[1]}|同学|误区|印成|悪い例|よくある|初学者|误以为|误认为|不要|切勿|不能|并非|没有理由|未必|希望|似乎|"
    f"看似|乍看|常写成|一見|うっかり",
)
_ORDERS = re.compile(r"\W*(correct|fix|change|replace|amend|do we|bad|spot|assess|grade|examine)\b( \w+){0,2}\W*", re.I)
_RIGHT_BEFORE = re.compile(
    r"\b(rather than|instead of|unlike|opposed to|contrary to|without|against|(at odds|conflicts?|incompatible|"
    r"inconsistent) with|(lose|lack|give up|abandon|break|rules? out|reject|flag)s?( the \w+)?|thinks?|"
    r"tr(y|ies|ied)|would like|"
    r"(model|chatbot|assistant|llm|he|she) (outputs|answers|says|writes|replies|claims|prints)|"
    r"(the|an?) (statement|sentence|assertion|proposition)|(option|choice) \w( is)?|"
    r"(opposite|converse)( \w+)? (is|says|reads))[\s:,]*$|([❌✗✘]|\[ \])\W*$",
    re.I,
)
_RIGHT_AFTER = re.compile(
    r"[\s,]*((plus|minus|times) (a|an|some|noise)\b|give or take|more or less|roughly|(at least )?heuristically|"
    r"at best|"
    r"in law|in (the|a) (\w+ )?sense(?! that)|in (suitable|other) units|within rounding|(half|most) of the time|"
    r"only rarely|or (else|the)\b|\((sic|!?\?!?)\)|[❌✗✘])|"
    r"\s*(と.{0,8}(しま[ういっ]|勘違|誤解|思[ういわっ]|たくな|いけない|ならない|ならば?よい|主張する人)|"
    r"が成り立(てば|つと(期待|思))|だと嬉|[の的]反例)"
)
_CONDITION_BEFORE = re.compile(
    r"(\b(as soon as( we \w+)?|while|in case|wherever|lest|should|exactly for|(up)?on reaching|obeying|"
    r"(probability|chance) (of|that)|restriction|regime|locus|(?<!arrive )(?<!arrives )(?<!arriving )at|over|under|"
    r"(those|(?!us|this)\w+s|time) with|(use|observing) the rule|"
    r"(test|criterion|hypothesis|region|requirement|boundary|curve|surface|level set|event|premise|axiom|ansatz|"
    r"possibility)( (is|reads|becomes)( (given|defined|bounded) by)?)?|(goal|aim|target|alternative) is|"
    r"(described|characteri[sz]ed|cut out|crossed) (by|at)|"
    r"(armijo|wolfe|stopping|acceptance|decision) rule( (is|reads))?|"
    r"(impos|enforc|postulat|hypothesi[sz]|assum)es?|(demand|posit)s?|(we|and) check|and verify|"
    r"(?<!this )(?<!which )((amounts?|boils? down) to|translates? (in)?to)|dictates?|until( \w+){1,2}|"
    r"insists? on|(ask|aim)s? for|model \w+ as|"
    r"(restrict\w*|focus\w*) (\w+ )?(to|on)( the \w+)?|(count|seek|keep|select)s? (\w+ ){1,2}with|predicts? \w+ for|"
    r"(to|can|may|could) (achieve|guarantee|ensure|arrange|force)|so as to \w+|(may|could) have|subcase.{0,5}|"
    r"(table|figure|plot|data) shows?( that)?|"
    r"(sometimes|occasionally|in some cases|at times|perhaps|possibly|typically|usually|often|in practice|empirically|"
    r"heuristically|morally|(loosely|roughly) speaking|informally|intuitively|schematically|symbolically|essentially|"
    r"effectively|basically|approximation|practical purposes|rule of thumb|on average|"
    r"in expectation)(,? (we|one) (have|has|get))?)|"
    r"(条件|制約|境界|領域|区域|边界|约束)[はが为是]|(仮定|条件|制約|约定)|一旦|直到|要求|有时|可能有?|粗略地?[说讲]?|"
    r"大雑把に[はも]?)[\s:,]*$",
    re.I,
)
_CONDITION_AFTER = re.compile(
    rf"\s*((and\s*{SLOT}\s*)?(together )?(impl(y|ies)|forces?|entails?|can (only|never)|is possible|happens|occurs)\b|"
    r"to hold\b|means\W*$|(are|is) (colou?red|kept|marked)\b|と?な(ったら|るまで|ることも|り[う得]る)|を課|为止)"
)


def as_a_condition(before: str, after: str) -> Iterator[str]:
    """The words that make a relation between letters a condition, a goal, or what holds only at times or loosely."""
    return (found[0].strip() for found in (_CONDITION_BEFORE.search(before), _CONDITION_AFTER.match(after)) if found)


def spoken_of(before: str, after: str) -> Iterator[str]:
    """The words on either side of a formula that keep its sentence from asserting it."""
    clause, opening = re.split(rf"{SLOT}|;", before)[-1], re.split("[,、]", before)[-1]
    found = [_DISTANT.search(clause), _RIGHT_BEFORE.search(clause), _RIGHT_AFTER.match(after)]
    found += [_ORDERS.fullmatch(opening), _DISAPPROVES.search(re.split(rf"{SLOT}|;", after)[0])]
    yield from (match[0].strip() for match in found if match)
    if (governor := _THAT.search(clause)) and not _ASSERTS_THAT.search(clause):
        yield f"{governor[1]} that"
    if _OPENING.fullmatch(opening) and (said := _PREDICATE.match(after)) and not _ASSERTING_PREDICATE.match(said[1]):
        yield said[1].strip()
