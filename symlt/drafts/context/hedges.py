"""How far the words around a formula keep the text from asserting it at every point that its hypotheses admit."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import partial
from itertools import filterfalse
from typing import NamedTuple

from symlt.drafts.context.cues import supposes
from symlt.drafts.context.denials import NEGATION, WRONG, denials, own_sentence
from symlt.drafts.context.facts import Fact, Link, defines, is_range
from symlt.drafts.context.leftovers import says_more
from symlt.drafts.context.quantifiers import FOR_ALL, without_some
from symlt.drafts.context.sentences import SLOT, Sentence, Statement, any_of, gist
from symlt.drafts.formulas.expansions import has_remainder
from symlt.drafts.formulas.nodes import show, walk
from symlt.drafts.formulas.spelling import words
from symlt.drafts.formulas.statements import Chain


class Grade(IntEnum):
    PLAIN = 0
    QUALIFIED = 1  # a condition may be given in words: "because the step is short"
    RESTRICTED = 2  # it is said to hold at some points: "there exists", "otherwise"
    LIMITING = 3  # it need not be exact at any point: "for large n", "approximately"
    DENIED = 4  # it is asked, quoted, negated, or not meant exactly


class Hedge(NamedTuple):
    grade: Grade
    words: str


_OWN_SENTENCE = {
    Grade.DENIED: any_of(
        rf"{WRONG[0]}|fails(?! with| to| at (least|most))|(can|may|does|to) fail|"
        r"naive(ly)?(?! bayes)|tempt\w+|disprove|rule out|believes?|"
        rf"(claims|claimed|guess) that|expects?(?= that|\W*$|\s*{SLOT})|(factor|constant)s? (\w+ ){{0,4}}into|"
        r"conjectur\w+|is it true|for (which|what)|only (at|if|when|for)|"
        r"(?<!add )(?<!adds )(?<!sum )(?<!sums )up to(?! (time|round|step|stage|and including|now|this point))|"
        r"(not|n['’]t) (\w+ )?(true|the case|follow|hold|correct|valid|matter|affect|have(?! to)|write|conclude|say)|"
        r"(ignor\w+|dropping|omitting)(?! (the )?(sub|super)script| the (ind|detail|depend|argum|proof))|"
        r"disregard\w*|leaving out|(apart from|hiding|suppressing) (\w+ )?(constant|factor|term)s|"
        r"discarding|neglect\w*|absorb\w*|proportional|irrelevant|abus\w+|"
        r"layout|floating.point|(truncated|saturating) (subtraction|arithmetic)|"
        r"(by|the|our) convention|may be assumed|rescaling|after (scaling|normali[sz]\w+)|renaming|in distribution|"
        rf"(swap|exchang|interchang)\w* (the roles of )?{SLOT} and(?= {SLOT})",
        rf"{WRONG[1]}|modulo|法として|ではない|とは限らない|成り立たない|無視|を除い|を除け|"
        rf"(?<!証明は)(?<!詳細は)(?<!計算は)省略|"
        "定数倍|気にし|影響しない|"
        "しがち|不影响|有人|不一定|忽略|略去|舍去",
    ),
    Grade.LIMITING: any_of(
        r"(sufficiently|enough) (large|small)|(large|small|big|close) enough|(for|when|if) (\S+ ){0,2}(large|small)|"
        r"rule of (thumb|\d+)|round(ing|ed) (\w+ ){0,2}(up|down)|asymptotic\w*|eventually|"
        r"all but|in the limit|near|close to|tends? to|grows|"
        r"(higher|lower|second|first|leading)[- ]order(?! (cond|opt|deriv|part))",
        "十分[大小]|十分に|が(小さ|大き)[いけく]|近く|漸近|不太[大小]|较[大小]时|足够|充分[大小]|很[大小]|附近|渐近|"
        "趋[于近]",
    ),
    Grade.RESTRICTED: any_of(
        r"(might|would)(?! (recall|remember|notice|expect,))|"
        rf"(apart from|except (for|at)|save for)(?=\s*{SLOT})|"
        r"for some|(there|must) exists?|(some|universal|absolute|suitable) constants?|"
        rf"(?<![\w,] )(?<!{SLOT} )otherwise",
        "存在|否则|さもな",
    ),
    Grade.QUALIFIED: any_of(
        r"probability ((of )?at least(?! one \w)|greater|1|one)|with (high )?probability|w\.h\.p|otherwise|"
        r"improv\w+|sharper|tighter|stronger|refine\w*|more is true|(will|shall|now) (show|prove|see)",
        rf"{NEGATION}|改[良善进]|より強い|更[强紧]|確率.{{0,8}}以上|的概率(?!密度)",
    ),
}
_APPROXIMATE = any_of(r"approximat\w+|roughly|finite.differences?|discreti[sz]\w+|stirling\S*", "近似|差分")
_VARIANT = any_of(
    r"version|variant|alternative\w*|instead|modifi\w+|(un)?normali[sz]ed|(un)?biased|corrected|adjusted|(an)?other|"
    r"authors|regulari[sz]ed|weighted|generali[sz]\w+|redefin\w+|now|new|second|halve|rescale|"
    r"convenien\w+|(also|sometimes|often) (used?|defined?)",
    "改良|代わり|別の|不偏|補正|流儀|另一|改为|修正|无偏|加权|也有",
)
_ALWAYS = any_of(
    rf"all|every|any|each|always|identically|everywhere|arbitrary|whenever|on(?= *{SLOT})|the limit",
    "恒(?!等式)|一切|所有|任意|常に|どんな|すべて|極限|极限",
)
_RIVAL = any_of(
    r"(another|other|different|alternative) (\w+ )?(definition|convention|notation|parameteri[sz]ation)s?",
    "別の(定義|流儀)|另一种定义",
)
_DERIVED = any_of(
    r"then|hence|so|thus|therefore|gives?|yields?|gets?|obtains?|have|becomes?|follows|simplif\w+|(re)?writ\w+|"
    r"equivalent\w*|equals|that is|expan\w+|rearrang\w+|substitut\w+|unroll\w+",
    "[则得即故⇒⇔]|所以|因此|化简|より|よって|したがって|とな[るり]|と書け|変形|整理",
)
_RECAST = any_of(
    r"(its|their) negative|negate|halve|rescale|(flip|change)\w* (the|its) sign", "符号を|半分に|取负|取反"
)
_APART = any_of(
    r"strict\w*|distinct|differ(s|ent|ing)?|unequal|unique\w*|non-?(constant|degenerate|trivial|zero|singular)|not|"
    r"linearly|two|continuous\w*|densit\w+|(full|positive) (rank|support)|violat\w+|reject\w*|fails?|exceeds?",
    "狭義|一次独立|线性无关|真に|異な|非退化|連続|一意|ない|严格|不[全同是为]|不等(?![式号])|互异|连续|唯一|非零|密度",
)
_OTHER_LAW = any_of(
    r"condition\w*|truncat\w+|censor\w+|clip\w*|restrict\w+|only|keep|prior|posterior|observ\w+|given|tilt\w*|"
    r"discrete|whole|integers?|signs?|di[c]?e|rounded|per|hours?|days?|years?|minutes?|coordinates|dimension\w*",
    "条件|切断|事[前後]|観測|離散|整数|截断|[先后]验|观测|离散",
)
_UNUSUAL = any_of(
    r"strongly|linear|affine|concave|homogeneous|a norm|gauge|logistic|hinge|sigmoid",
    "[强強]凸|線形|线性|凹|ロジスティック|ヒンジ",
)
_CONSTANTS = any_of("constants?", "定数|常数")
_TENDS = re.compile(r"\w+→[-+]?(∞|\d).{0,2}")
_CONVENTION = any_of(
    r"throughout|from (now|here) on|henceforth|in (what follows|the sequel)|always (assum|tak|be|mean)\w*|"
    r"unless (stated )?otherwise|(?<!ed )(in|for the rest of) (this|these) (chapter|book|notes|paper|section|lecture)",
    "以下では|以降|本[章書书节節文]|この[章節]|以下[均总假]",
)
_ASSUMES = any_of(
    r"(?<!not )(all|every)(?! of)|assum\w+|are always|(are|is) taken|lies? (in|between)",
    "すべて|全て|常に|とする|仮定|所有|均|总是|假[设定]",
)
_CONDITION = re.compile(
    rf"(?:^|[,;:(]|{SLOT}|\b(?:and|but|so|then|hence|thus)\b)\s*((?:because|since|as|when|whenever|if|once|provided|"
    r"assuming|plugging|substituting|inserting|using|taking|halving|doubling|choosing|setting|evaluating|optimi[sz]ing|by|"
    r"under|after|around|at|in|on|for|with|within|outside|inside|along|given|plus|case)\b[^,;:()]*)"
    r"|\b((?:in|for|on) (?:the|this|that|each|either) (?:\w+ )?(?:regime|case|setting|range|region|situation)\b)"
    rf"|(?:^|[,;:])\s*((?:(?!{SLOT})[^,;:])+?\b(?:gives?|yields?|impl(?:y|ies)|lets us|makes?|means|ensures?))\b"
    r"|(?:^|;)\s*([^,;:]+\b(?:is|are|ha(?:s|ve))\b[^,;:]+)(?=, (?:and )?(?:so|hence|thus|therefore)\b)"
    r"|((?:由于|因为|当(?!然|前)|若|如果|对于|在(?=[^,]*[下处时上内]))[^,;:]*|[^,;:]*[时後后](?=,)|此时|这时|"
    r"[取代][^,;:]*)"
    r"|([^、,]*(?:のとき|の場合|では|において|なので|だから|であるから|ので|ならば|うちは|限り))",
    re.I,
)
_PLACE = re.compile(rf"[\s,]*(on|outside|except \w+|beyond|from|to the (?:left|right) of)\s*({SLOT})")
_REFERS = re.compile(
    rf"^\W*(?:on|in|over|inside|outside|within) (?P<place>{SLOT})|\b(?:combining|from|adding) \(\w{{1,4}}\)", re.I
)
_CITES = re.compile(r"(lemma|theorem|proposition|corollary|補題|引理|定理|命[題题])\W*\d|(選び|取り|定め)方", re.I)
_IDIOM = re.compile(
    r"in (particular|other words|general|fact|addition|summary|short|total|turn|terms of|the same way|full|symbols|"
    r"(\w+ )?(form|notation))|as (a (result|consequence)|before|above|follows|desired|claimed|required|usual)|"
    r"as (we|was|is) (\w+ )?(said|saw|seen|show\w+|noted|known?)|"
    r"on the other hand|for (example|instance)|after (some )?(simplif|rearrang|expand|algebra|cancel)|"
    r"((by|using|taking) |(?=.* (gives?|yields?|impl\w+)$)).*\b(inequalit|rule|identity|formula|linearity|algebra|"
    r"parts|calculat|comput|differentiat|integrat|expan|rearrang|simplif|transpos|solv|summ|divid|multipl|bound|log|"
    r"expectations|derivatives?|roots|exclusion)|"
    r"by (jensen|cauchy|h.{1,2}lder|minkowski|young|chebyshev|am|smoothness|convexity)\b|"
    r"(by )?(sauer|hoeffding|massart)\S* lemma|(the )?\S+ (inequality|identity) (reads|states|says|is)\b",
    re.I,
)
_SETS = re.compile(r"\s*(setting|equating)\b", re.I)
_FOLLOWS = re.compile(
    r"\W*((then|hence|so|thus|therefore|this|consequently|it follows)\b|したがって|よって|ゆえに|このとき|すると|"
    r"因此|所以|则|故|于是|从而)",
    re.I,
)
_SOURCE = re.compile(
    r"^(?!\s*(?:the|its|their)\b)([^,;:]*?)\b(?:ha(?:s|ve)|satisf(?:y|ies)|obeys?)[\s:]*$|"
    r"^([^,;:]*?)\b(?:guarantees?|(?:en)?forces?|leaves?)(?: that)?[\s:]*$|"
    r"^(.*), (?:and )?(?:so|hence|whence|thus|therefore)(?: that)?[\s:]*$|([^,;:]*)(?:满足|保证)[\s:]*$",
    re.I,
)
_EXPLAINS = re.compile(
    r"\W*((this( \w+)?|the (last|final|first|second|third) \w+) (only )?(use[sd]|holds|needs|requires|follows|"
    r"is (because|due|valid|true))|here\b|recall\b|we (have )?used|ここで|これは|ただし|这是因为|这里|上式)",
    re.I,
)
_PREDICATE = re.compile(
    rf"({SLOT})\s*(?:be [\w -]*?)?\b((?:is|are|has|have|lies?|share|satisf\w+|forms?|differ|agree|obeys?|comes?|"
    rf"such that|whose|which|that)\b(?:(?!{SLOT})[^,;:])*)(?:[,;:]|$)",
    re.I,
)
_PLAIN = words(
    """for as if in on at with given when whenever since because is are has have be a an the all any every each two and
    or of we it that then real reals number numbers integer integers positive negative non nonnegative nonzero random
    variable variables event events vector vectors matrix matrices constant constants coefficient coefficients finite
    mean means variance variances moment moments second arbitrary fixed get obtain holds defined well so one horizon
    round time index function functions sequence sequences"""
)
_PLAIN_UNSPACED = re.compile(
    "对于|由于|因为|なので|だから|であるから|ので|の場合|任意|所有|[实実整正常定]数|事[件象]|随机变量|確率変数|"
    "向量|矩阵|行列|ベクトル|すべて|の|当|时|とき|ならば|若|如果|有|则|[都和与且と]"
)

_SIGNPOST = any_of(  # words that only say where the argument has got to
    r"proofs?|prov\w+|show[ns]?|steps?|solution|answer|first|second|next|now|then|finally|last|we|us|let|s|the|an?|"
    r"this|"
    r"that|it|is|as|of|to|with|and|which|so|thus|hence|therefore|following|follows|conclud\w+|complet\w+|finish\w+|"
    r"ends?|claim(ed)?|result|desired|required|(introduce|state|need) a lemma|begin|start|comput\w+|calculat\w+|"
    r"simplify\w*|expand\w*|rearrang\w+|deriv\w+|verify|remains|inequality|identity|qed",
    r"[A-Z][\w–-]* ?(不等式|定理|引理|界)|首先|其次|然后|最后|接下来|下面|我们|引入一个引理|[证証]明|"
    r"得证|证毕|步骤|可以|通过|"
    r"(应用|利用)(?=.{0,12}不等式)|(指数|三角)?不?等式|展开|化简|[计計]算|推导|整理|解答|因此|所以|[来即后得的可]|"
    r"まず|次に|最後に|以上で|[前後]半|問題|示(す|そう|された|せた)|展開|扱う|終わる|する|[のをはがで]",
)


def _is_signpost(text: str) -> bool:
    return not re.search(rf"[^\W\d_]|{SLOT}", _SIGNPOST.sub("", text))


def is_convention(sentence: Sentence) -> bool:
    """Whether a sentence makes an assumption for the text beyond its own section."""
    text = sentence.text
    return bool(
        (_CONVENTION.search(text) and _ASSUMES.search(text)) or (_CONSTANTS.search(text) and "line" in text.split())
    )


def _has_relation(sentence: Sentence, text: str, link: Link) -> bool:
    """Whether the text holds a formula, other than the step's own, that says something."""
    statements = map(sentence.at, re.findall(SLOT, text))
    return any(s.chain.signs and s is not link.statement for s in statements)


def _is_wordy(text: str) -> bool:
    """Whether there are words beyond those that give a symbol its sort."""
    return not set(re.findall(r"[^\W\d_]+", _PLAIN_UNSPACED.sub(" ", text).lower())) <= _PLAIN


def _mentions(sentence: Sentence, text: str, names: frozenset[str]) -> bool:
    """Whether the text names one of the symbols, alone or with its range."""
    chains = (sentence.at(slot).chain for slot in re.findall(SLOT, text))
    return any(stated.symbols & names and (not stated.signs or is_range(stated)) for stated in chains)


def explains(text: str) -> bool:
    return bool(_EXPLAINS.match(text))


def _explanation(link: Link) -> list[str]:
    """What comes next, if it says why or when the step holds, by words or by a value of one of its letters."""
    own = link.prose[link.place]
    after = own.beside(link.statement)[1]
    found = [(s, s.text) for s in link.prose[link.place + 1 : link.place + 2] if s.paragraph == own.paragraph]
    found += [(own, after)] * bool(re.match(r"[\w\s.]*\b(follows|use[sd])\b", after))

    def is_in_words(stated: Chain) -> bool:
        return stated.symbols <= link.chain.symbols and (not stated.signs or defines(stated))

    return [
        text
        for sentence, text in found
        if explains(text) and all(is_in_words(sentence.at(slot).chain) for slot in re.findall(SLOT, text))
    ]


def _remarks(link: Link) -> Iterator[str]:
    """What a step is said to be true of, or to follow from; and the words that come after it."""
    own, _ = own_sentence(link)
    before, after = own.beside(link.statement)
    yield from (found[found.lastindex or 0] for found in _SOURCE.finditer(re.split(SLOT, before)[-1]))
    if link.statement is own.statements[-1]:
        yield after
    if after.lstrip().startswith("を満た"):
        yield re.split(SLOT, before)[-1]


def _qualifiers(link: Link, names: frozenset[str], explanation: list[str]) -> Iterator[str]:
    """Conditions in words: in the step's sentence, in the one that it follows from, and where its symbols are met."""
    own, earlier = own_sentence(link)
    for found in _CONDITION.finditer(own.text):
        phrase = found[found.lastindex or 0]
        named = [s.chain.symbols for s in map(own.at, re.findall(SLOT, phrase)) if s is not link.statement]
        is_about_others = bool(named) and names.isdisjoint(frozenset().union(*named))
        is_read = _IDIOM.match(phrase) or (link.objective and _SETS.match(phrase))
        if _is_wordy(phrase) and not (is_about_others or is_read or _has_relation(own, phrase, link)):
            yield phrase
    for found in _REFERS.finditer(own.text):
        yield from [found[0]] * (not found["place"] or not own.at(found["place"]).chain.signs)
    yield from (phrase for phrase in _remarks(link) if says_more(phrase) and not _IDIOM.search(phrase))
    reasons = filterfalse(_IDIOM.search, explanation)
    yield from (reason for reason in reasons if says_more(reason) or re.search(SLOT, reason))
    origins = {fact.origin for fact in link.facts if fact.names & names}
    if earlier and not earlier[-1].statements:
        is_inside = any(s.paragraph >= own.paragraph - 2 and not origins.isdisjoint(s.statements) for s in earlier)
        if is_inside or _FOLLOWS.match(own.text):
            yield earlier[-1].text
    for sentence in earlier:
        if sentence.paragraph >= own.paragraph - 1 or not origins.isdisjoint(sentence.statements):
            predicates = _PREDICATE.findall(sentence.text)
            yield from (text for slot, text in predicates if _mentions(sentence, slot, names) and _is_wordy(text))
        if (sentence.is_title or is_convention(sentence)) and (
            not sentence.statements or _mentions(sentence, sentence.text, names)
        ):
            yield sentence.text


def has_reason_in_words(link: Link) -> bool:
    """Whether unknown words or a reference lead up to a step whose sentence gives its letters no range."""
    own, _ = own_sentence(link)
    before = own.beside(link.statement)[0]
    is_ranged = any(is_range(s.chain) and s.chain.symbols & link.chain.symbols for s in own.statements)
    is_wordy = says_more(before) and not (_is_signpost(before) or _IDIOM.search(before) or _ALWAYS.search(before))
    is_wordy = is_wordy and "never" not in before
    return not is_ranged and (is_wordy or bool(_CITES.search(before) or own.references))


def drawn_from(link: Link) -> list[Statement]:
    """What a step that opens its formula may follow from: the other statements of the last sentences."""
    own, earlier = own_sentence(link)
    near = [] if link.at else [*earlier[-2:], own]
    return [s for sentence in near for s in sentence.statements if s is not link.statement]


def speaks_of_constants(link: Link) -> bool:
    return any(_CONSTANTS.search(sentence.text) for sentence in link.prose[: link.place + 2])


def may_exclude_equality(link: Link, unranged: frozenset[str]) -> bool:
    """Whether the sentences around a step may keep two quantities apart, or speak of a symbol that has no range."""
    near = [s for s in link.prose[: link.place + 2] if s.paragraph >= link.paragraph - 2]
    chains = [statement.chain for sentence in near for statement in sentence.statements]
    is_unequal = any(sign.text == "≠" for c in chains if c.symbols & link.chain.symbols for sign in c.signs)
    is_named = any(c.symbols & unranged for c in chains if not c.signs)
    return is_unequal or is_named or any(_APART.search(sentence.text) for sentence in near)


def changes_law(link: Link, found: Hedge) -> bool:
    near = [s for s in link.prose[: link.place + 1] if s.paragraph >= link.paragraph - 1]
    is_hedged = found.grade > Grade.PLAIN and not _FOLLOWS.fullmatch(found.words)
    return is_hedged or any(_OTHER_LAW.search(sentence.text) for sentence in near)


def has_usual_functions(link: Link) -> bool:
    """Whether no words give a function a property that a quadratic lacks, or one whose constant authors differ on."""
    is_plain = all(word.startswith(("convex", "lipschitz")) for word in link.hidden)
    return is_plain and not any(_UNUSUAL.search(sentence.text) for sentence in link.prose[: link.place + 1])


def offers_variant(link: Link) -> bool:
    return bool(_VARIANT.search(own_sentence(link)[0].text))


def varies(link: Link, fact: Fact, name: str) -> bool:
    """Whether words make a hypothesis hold for every value of a letter, or the step's sentence lets it vary."""
    own, letter = link.prose[link.place], frozenset([name])
    sentences = [s for s in link.prose[: link.place] if fact.origin in s.statements and fact.kind == "hypothesis"]
    said = [re.sub(f"(?i){FOR_ALL}", partial(_if_about, s, letter), s.text) for s in (*sentences, own)]
    is_named = any(name in s.chain.symbols and s is not fact.origin and not is_range(s.chain) for s in own.statements)
    return any(map(_ALWAYS.search, said)) or (is_named and name not in link.statement.chain.symbols)


def _if_about(sentence: Sentence, names: frozenset[str], found: re.Match[str]) -> str:
    return found[0] * _mentions(sentence, found[0], names)


def other_definition(link: Link) -> str:
    """The words by which a sentence turns to a rival definition."""
    found = _RIVAL.search(own_sentence(link)[0].text)
    return found[0] if found else ""


def says_derived(link: Link) -> bool:
    return bool(_DERIVED.search(own_sentence(link)[0].text))


def unrolls(link: Link) -> bool:
    return bool(re.match(r"(?i)\W*(by )?unrolling\b", own_sentence(link)[0].text))


def _is_taken(own: Sentence, at: int, link: Link) -> bool:
    """Whether a word before a display is followed by a relation in the running text, and so is about that."""
    between = own.beside(link.statement)[0][at:]
    return any(s.chain.signs and not s.formula.display for s in map(own.at, re.findall(SLOT, between)))


def hedge(link: Link, names: frozenset[str]) -> Hedge:
    """The strongest that bears on a step about these symbols. A "for some c" that binds c is none."""
    own, earlier = own_sentence(link)
    text = without_some(own.text) if link.some else own.text
    text = text.replace("if and only if", "iff") if link.both_ways else text
    found = [Hedge(Grade.DENIED, denial) for denial in denials(link)]
    found += [Hedge(grade, match[0]) for grade, pattern in _OWN_SENTENCE.items() if (match := pattern.search(text))]
    explanation = _explanation(link)
    found += [Hedge(Grade.LIMITING, m[0]) for m in map(_OWN_SENTENCE[Grade.LIMITING].search, explanation) if m]
    supposed = [s for s in earlier[-3:] if s.paragraph == own.paragraph and supposes(s.text)]
    limits = [*own.statements, *(s for sentence in supposed for s in sentence.statements if s.chain.symbols & names)]
    if any(_TENDS.fullmatch(show(s.chain.row)) for s in limits):
        found.append(Hedge(Grade.LIMITING, "→"))
    if match := _APPROXIMATE.search(text):  # it is the equations in its own clause that are approximate
        clause = re.split(r", (?:and|but|so|while)\b", own.beside(link.statement)[0])
        is_exact = link.sign.text != "=" or bool(_APPROXIMATE.search(" ".join(clause[:-1])))
        is_exact = is_exact or (link.statement.formula.display and _is_taken(own, match.end(), link))
        found.append(Hedge(Grade.QUALIFIED if is_exact else Grade.LIMITING, match[0]))
    if any(n.text == "lim" for n in walk(link.chain.row)) or has_remainder(link.chain.row):  # words on that limit
        found = [hedge for hedge in found if hedge.grade != Grade.LIMITING]
    place = _PLACE.match(own.beside(link.statement)[1])
    if place and not any(fact.origin is own.at(place[2]) and fact.chain for fact in link.facts):
        found.append(Hedge(Grade.RESTRICTED, place[1]))
    qualifiers = filterfalse(_is_signpost, _qualifiers(link, names, explanation))
    found += [Hedge(Grade.DENIED if _RECAST.search(p) else Grade.QUALIFIED, p) for p in qualifiers]
    found += [Hedge(Grade.QUALIFIED, "")] * (link.role != "claim")
    found += [Hedge(Grade.RESTRICTED, link.indirect)] * bool(link.indirect)
    grade, phrase = max(found, key=lambda hedge: hedge.grade, default=(Grade.PLAIN, ""))
    return Hedge(grade, gist(phrase))
