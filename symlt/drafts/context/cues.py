"""The words that give a statement its role: before it in English and Chinese, after it in Japanese.

let, where: a hypothesis or definition that lasts. for: a range. if: a condition on its sentence only.
then: a claim. since: a fact that is recalled. mention: spoken of, but neither assumed nor asserted.
"""

import re

from symlt.drafts.context.quantifiers import FOR_ALL, LEADS_ON, NOUNS, SUPPOSED_FOR_ALL
from symlt.drafts.context.reach import beyond, still_open
from symlt.drafts.context.sentences import SLOT

HYPOTHESES = ("let", "where", "for", "if")


def _cues(**roles: tuple[str, str]) -> re.Pattern[str]:
    """Each role has whole words, and strings of a language that is written without spaces."""
    parts = [rf"(?P<{role}>\b(?:{words})\b|{strings})" for role, (words, strings) in roles.items()]
    return re.compile("|".join(parts), re.I)


_BEFORE = _cues(
    mention=(
        "if and only if|iff|equivalent(?:ly)? to|want|wish|needs?|seek|solve|whether|suffices?|sufficient|enough|"
        "requires?|required|ensures?|guarantee that|unless|until|the (?:event|equation|line|plane|set|null|test)|"
        "constraints?|conditions?|exists?|for some|solutions? (?:of|to)|roots? of|to (?:make|have)|case|either|or",
        f"当且仅当|等价于|存在|方程|求解|要使|为使|只需|需要|希望|条件|约束|是否|事件|⇐|情[况形](?= *(?:\\d|{SLOT}))",
    ),
    where=(
        "where|here|such that|so that(?= *$)|satisf(?:y|ies|ying)|subject to|s\\.t",
        "其中|式中|这里|此处|满足|使得|ただし|但し|ここで",
    ),
    let=(
        "let|lets|letting|suppose|supposing|assume|assuming|(?<!under )assumption|assumption(?! \\W?\\d)|"
        "denot(?:e|es|ed|ing)|"
        "defin(?:e|es|ing)|(?<!well.)(?<!so )defined(?! (?:above|earlier|before|in \\W))",
        "假[设定](?!下[^面式述列])|(?<!假)设|令|记(?!住)|(?<!由)(?<!根据)定义(?!可)|已知",
    ),
    weak=(
        "set|setting|put|putting|fix|take|taking|choose|choosing|pick|given|"
        "(?<! up )(?<!left )(?<!us )(?<!^together )(?<!this )with|substituting|plugging|"
        "write|writing|consider|(?<!arrive )(?<!arrives )at(?! (?:most|least))",
        "给定|取|代入|考虑",
    ),
    if_=(
        "if|when|whenever|once(?= *$)|provided|[as][so] long as|in the case|under the conditions?",
        "若|如果|当(?!然|前)|只要",
    ),
    for_=("for", "对于|对任|对所有|对每|任意|对(?= *$)|任意の|すべての"),
    then=(
        "then|so|thus|hence|therefore|consequently|ha(?:ve|s)|gets?|obtains?|finds?|see|gives?|yields?|impl(?:y|ies)|"
        "follows?|holds?|becomes?|equals?|shows?|not(?:ic)?e|noted|observe|conclude|deduce|leads?|arrive|reduces|simplifies|"
        "is|are|as(?= *:? *$)|means|states?|says|prove|clearly|trivially|finally|"
        "(?<=, )(?:giving|yielding|implying|noting|observing|obtaining|leading to|showing|proving)|"
        "whence|thereby|accordingly|in particular|(?<=, )in which case|in (?:this|that|any|either|each) case|reveals|"
        "(?:check(?:s|ed)?|verif(?:y|ies|ied)) that|(?:identity|this) reads|"
        "(?:(?<=and )|(?<=we )|(?<=one )|(?<=us )|(?<='s ))"
        "(?:compute|calculate|estimate|bound|expand|simplify|rewrite)s?(?=\\W*$)",
        "则|那么|(?<![具所含没拥])有(?![限关])|可得|得|因此|所以|故|即|从而|于是|可知|可以|综上|よって|したがって|"
        "[易可求试]证|[易推便]知|[易可]见|显然|必然|[进因]而|(?:不难|容易)(?:验证|看出|证明|知道)|(?:展开|整理|化简)后|经计算|此时|这样(?!的)|推出|"
        "式可?改?[化变写][为成]|意味着|说明|表明|发现|従って|ゆえに|すなわち|⇒|⇔",
    ),
    since=(
        "since|because|using|use[ds]?|by|from|recall(?:ing)?|know",
        "由于|因为|根据|[利使应运]用|借助|用到|由|注意到?",
    ),
)
_AFTER = re.compile(
    "(?P<mention>と?同値|を解|必要|十分|には|を示せば|であればよい|かどうか|を要求|とな(?:る|らない)(?!ため[、,])(?=[\\s]*"
    + SLOT
    + "|[よた\u4e00-\u9fff])|ではな|とは限ら|が存在|以[上下])"
    "|(?P<if_>を?満たす(?:なら|とき)|なら|の?とき|の場合|の範囲で|の(?:下|もと)で|では(?![^、]*ない)|であれば|"
    "であるとき|とした場合|が成り立[つて](?:とき|なら|ば))"
    "|(?P<let>が?成り立[つっ](?:ている)?(?:もの)?と(?:す|し|仮定)|"
    "[とに](?:す[るれ]|し(?!たが)|お[くきけい]|置|定[め義]|仮定|表[すし]|書[くき])|で定[め義]|を満たす|を仮定|を代入)"
    "|(?P<for_>について|に対し|において)"
    "|(?P<since>である(?:ことから|ことに注意|から|ので|ため)|に注意|より|なので|だから|から|ので|を使|を用い|に使|"
    "を[利適]用|による(?= *$)|"
    "という)"
    "|(?P<then>であ[るり]|とな[るり]|成り立|を得|得られ|が従|が[わ分]か|と書け|で[、,]|です|"
    "(?:と(?:展開|変形|計算)し|と評価でき|と表され|が(?:言え|導かれ|示され)|ゆえ|だが)[、,])"
)
_EXPLAINS = re.compile(
    rf"(?:(?:即|有界(?=:)|\bbounded(?: \w+)?(?=:)|"
    rf"\bi\.e\.|\bthat is|\bin the sense that|\bmeaning that)[\s,:]*(?:{FOR_ALL})?|"
    rf"(?:且|\band(?: that)?)\s*{FOR_ALL}){LEADS_ON}",
    re.I,
)
_FIXES = re.compile(
    r"(\b(let|fix|consider|pick|take|choose|exists?|some|there is|suppose|assume|if)( [a-z-]+){0,3}|"
    r"\b(stops?|halts?|terminates?) (at|in|after)( \w+)?|[设令]|固定|存在)\s*$",
    re.I,
)
_WEAK_VERB = re.compile("is|are|ha(s|ve)|holds?|as", re.I)
_CHOICE = re.compile(
    r"(?:\b(if|when|whenever|once) (?:we|you|one) |\b)(?:choos(?:e|es|ing)|tak(?:e|es|ing)|"
    r"pick(?:s|ing)?|set(?:ting)?|取)"
    r"(?: any)?\s*:?\s*$",
    re.I,
)
_NOUN = re.compile(
    r"(?:\b(?:size|rate|parameter|constant|number|integer|scalar|level|radius|margin|weight|threshold|factor|variance|"
    r"probability|horizon|accuracy|confidence|tolerance|coefficient|bound|gap|reward|loss(?:es)?|label|"
    r"p\.?[md]\.?f\.?)s?|"
    r"[率数长径差度量值値幅重]|パラメータ)\s*$",
    re.I,
)
_INDEFINITE = re.compile(r"\b(?:an?|another|with|given)(?: [a-z.-]+){0,2}? " + _NOUN.pattern, re.I)
_IS_SET_TO = re.compile(r"\b(?:size|rate|parameter|factor|horizon|level|radius) (?:is|be)\s*$", re.I)
_ONLY_RANGES = re.compile(
    rf"\s*(?:for|if|when)\b(?:[\s,;:]|{SLOT}|\b(?:for|all|any|every|each|and|with)\b|{NOUNS[:-1]})*", re.I
)
_CONSEQUENCE = re.compile(r"\b(then|so|thus|hence|therefore|impl(y|ies)|note|particular)\b|则|因此|よって", re.I)
_SUPPOSES = re.compile(
    r"^\W*((now|next|first|also|again|further|we),? )*(let|suppose|assume|fix|consider|take|pick|choose)\b(?! us)|"
    r"^\W*(假[设定]|设|给定)|(とする|とし|とおく|を[と取]る|を考える|と仮定する)\W*$",
    re.I,
)
_UNSURE = re.compile(
    r"(\b((show|prove|check|verify|claim|see|conjecture|hope) (that|if)|whether|unless|iff|only if|want|wish|"
    r"typically|usually|often|sometimes)|(not |never |n't )(assume|require|know|need))\b.{0,30}$|"
    r"证明|验证|是否",
    re.I,
)
_GOES_ON = re.compile(
    r"\s*(?:(?:then|hence|thus|therefore|so|consequently|it follows|this (?:gives|implies|yields|shows|means)|"
    r"indeed|this is because|to see (?:this|why)|"
    r"in (?:this|that) case|if,? (?:moreover|further(?:more)?|in addition|additionally|also))\b|"
    r"事实上|这是因为|実際|なぜなら|于是|因此|所以|从而|此时|这时|このとき|よって|したがって|ゆえに)",
    re.I,
)
_GIVES_REASON = re.compile(r"を用い|を[利適]用|を使っ|に注意|による\s*$")
_KANA = re.compile("[\u3040-\u30ff]")
_CONCLUDES = re.compile(r"\b(then|we|it follows|implies|gives|yields)\b|则|那么|有|得", re.I)


def _role(found: re.Match[str]) -> str:
    return (found.lastgroup or "").rstrip("_")


def role(before: str, after: str, lead: str, *, is_short: bool, is_display: bool) -> str:
    """The role of a statement between `before` and `after`, or "" if nothing tells.

    `is_short` says that it is a range of a symbol or could define one.
    """
    if re.search("[⇒⇔] *$", before):
        return "then"
    if _KANA.search(after + before) and (
        not re.search("(ただし|但し|ここで)[^。]{0,12}$", before) or _GIVES_REASON.search(after)
    ):
        in_brackets = before.count("(") > before.count(")")
        ahead = after.partition(")")[0] if in_brackets else re.sub(r"\([^()]*\)", "", after)
        if found := _AFTER.search(ahead):
            if not is_short and re.match("と(書|表)", found[0]):
                return "then"  # another way to write it
            if not is_short and re.fullmatch(r"を満たす\s*", ahead[found.start() :]):
                return "then"
            return (
                "for"
                if is_short and re.match(r"\s*で", ahead) and re.search("(任意|すべて)の *$", before)
                else _role(found)
            )
    if re.match(r"\s*时", after):
        return "if"
    if re.match(
        r"\s*(suffices|is (needed|required|enough|sufficient|equivalent)|samples|if and only if|iff\b|⇐)", after
    ):
        return "mention"
    if is_short and re.fullmatch(r"\s*As\s*", before):
        return "since"
    if is_short and re.search(rf"{SLOT}\s*\(\s*$", before) and re.match(r"\s*\)", after):
        return "for"
    if is_display and not is_short and re.fullmatch(r"\s*Here[\s,:]*", before):
        return ""
    cues = list(_BEFORE.finditer(before))
    is_said = bool(cues) and (_role(cues[-1]) in ("then", "since", "weak", "for") or cues[-1][0] == "where")
    if supposed := _supposed(before, cues, is_short) or (still_open(before, after) if is_said and not is_short else ""):
        return supposed
    if cues and re.fullmatch("satisf(y|ies)|满足", cues[-1][0]):
        if is_display and not is_short and re.search("(?i)condition|called|said to|条件|称|定义", before):
            return "let"
        if _is_main_verb(before, cues, is_short):
            return "then"
    while len(cues) > 1 and _is_within_clause(before, cues[-2], cues[-1]):
        cues.pop()
    if not cues:
        defines = is_display and not before.strip() and re.search(r"defin|定義|定义|とおく|定める", lead, re.I)
        return "let" if defines and is_short else ""
    kind, gap = _role(cues[-1]), before[cues[-1].end() :]
    is_adjacent = not gap.strip() or gap.strip() in ("that", ":")
    if kind == "if" and re.search(rf"{SLOT}\s*时[^,且或]*$", gap):  # the condition has ended
        return "then"
    if kind in ("let", "where", "if") and not is_short and (other := beyond(cues[-1][0], gap, after)) is not None:
        return other
    if kind == "weak":
        if is_short and re.search(rf"{SLOT}\s*,?\s*with\s*$", before):
            return "where"
        if is_short and re.fullmatch(rf"((?!{SLOT}).)*[a-z\d)]\s*,\s*", gap) and not supposes(before):
            return "then"  # "comparing with an integral, …"
        follows = re.search(rf"({SLOT}\s*,?\s*and|^)\s*$", gap) and not is_display
        if is_short and (follows or len(gap) < 30):
            return "let"
        return "where" if follows and cues[-1][0].lower() in ("with", "given") else ""
    if kind == "for":
        is_last = re.search(rf"{SLOT},? and\s*$", gap) and re.match(r"\W*(we|it holds|one has|there)\b", after)
        is_range = is_short or (not is_display and (is_last or re.fullmatch(r"\s*(all|any|every|each)?\s*", gap)))
        return kind if is_range and not (is_display and re.search(rf"([,:]|{SLOT})\s*$", gap)) else "then"
    if (
        is_display
        and not is_short
        and kind in (*HYPOTHESES, "mention")
        and len(re.sub(f".*{SLOT}", "", gap) if kind == "let" else gap) > 45
        and not _CONCLUDES.search(after)
    ):
        return ""  # the cue is too far away to be about this formula
    if kind == "mention" and not is_adjacent and re.search(r",\s*$", gap):
        return ""
    if kind in HYPOTHESES and not is_adjacent and re.search(r"[,:;]\s*$", gap) and not _CONCLUDES.search(after):
        is_listed = re.search(rf"{SLOT}\s*[,;]\s*((in addition|moreover|further(more)?),\s*)?$", gap) and (
            (is_short and kind != "if") or ";" in gap or re.match(r"\s*,?\s*(and|且)", after)
        )
        return (
            kind
            if is_listed or (kind == "let" and (is_short or gap.strip()[-1] == ":") and not re.search(SLOT, gap))
            else "then"
        )
    return kind


def _supposed(text: str, cues: list[re.Match[str]], is_short: bool) -> str:
    """The role that an earlier word still gives, as "if" does in "if for every i we have …"."""
    if found := SUPPOSED_FOR_ALL.search(text):
        return "if" if re.fullmatch("(?i)if|若|如果", found[1]) else "let"
    if _EXPLAINS.search(text) and not _CONCLUDES.search(
        re.sub("有界|we (assume|suppose)|" + _EXPLAINS.pattern, "", text, flags=re.I)
    ):
        opener = next((cue for cue in cues if _role(cue) in ("let", "if") or cue[0] == "考虑"), None)
        if opener and not opener[0].endswith("ing") and not has_concluded(text):
            return "if" if _role(opener) == "if" else "let"
    last = cues[-1] if cues else None
    is_listed = bool(re.search(r"(,|\band|且)\s*(that\s*)?$", text[last.end() :])) if last else False
    if not last or not (_WEAK_VERB.fullmatch(last[0]) or re.fullmatch("exists?|for some|存在", last[0])):
        return ""
    for cue in reversed(cues):
        word = cue[0].lower()
        if _role(cue) in ("let", "where", "if") and not word.endswith("ing"):
            is_open = word in ("suppose", "assume") and not re.search(r"\bwe (have|are)|\bit holds", text[cue.end() :])
            if (is_short and (is_listed or _role(last) == "mention")) or (
                is_open and not re.search(r"(?i)\bif\b", text)
            ):
                return _role(cue)
            return ""
        if _role(cue) in ("then", "since") and not _WEAK_VERB.fullmatch(word):
            return ""
    return ""


def _is_main_verb(text: str, cues: list[re.Match[str]], is_short: bool) -> bool:
    """Whether "satisfies" asserts, as it does unless a word such as "let" or "that" governs it."""
    governing = [
        cue for cue in cues[:-1] if _role(cue) not in ("weak", "for", "since") and not _WEAK_VERB.fullmatch(cue[0])
    ]
    if re.search(r"\b(that|which|who|must|should|to)\s*$", text[: cues[-1].start()]):
        return False
    return _role(governing[-1]) == "then" if governing else not is_short


def ends_in_satisfies(before: str) -> bool:
    return bool(re.search(r"(satisfies|满足)\W*$", before))


def choice(before: str) -> str:
    """The role of a bound on one symbol after "choose" or "take"."""
    found = _CHOICE.search(before)
    return "" if not found else "if" if found[1] else "let"


def fixes(before: str) -> bool:
    """Whether the words before a letter single out one value of it."""
    return bool(_FIXES.search(before))


def merely_states(before: str) -> bool:
    """Whether a sentence tells a fact, and does not conclude it."""
    is_told = re.search(r"(?i)\b(that is|i\.e\.|namely|recall(ing)? that|remember that)[\s,]*$", before)
    return bool(is_told) and not has_concluded(before) and not has_condition(before)


def declares(before: str, role: str) -> bool:
    """Whether a range stands beside a noun that introduces its symbol, as in "a step size η > 0"."""
    return bool(
        (_INDEFINITE if role else _NOUN).search(before) or (_IS_SET_TO.search(before) and not has_concluded(before))
    )


def has_condition(sentence: str) -> bool:
    return bool(re.search(r"(?i)\b(if|when|whenever|provided)\b|若|如果|当|なら|とき", sentence))


def opens_with_condition(sentence: str) -> bool:
    return bool(re.match(r"(?i)\s*(given|for|if|when)\b", sentence))


def has_only_ranges(sentence: str) -> bool:
    """Whether a sentence opens with "for" or "if", and has no verb."""
    return bool(_ONLY_RANGES.fullmatch(sentence))


def has_concluded(before: str) -> bool:
    return bool(_CONSEQUENCE.search(before))


def supposes(sentence: str) -> bool:
    return bool(_SUPPOSES.search(sentence))


def goes_on_supposing(before: str) -> bool:
    """Whether a statement is one more item of what a sentence supposes."""
    since = before[found.end() :] if (found := _SUPPOSES.match(before)) else "then"
    strong = [cue for cue in _BEFORE.finditer(since) if not _WEAK_VERB.fullmatch(cue[0]) and cue[0] != "from"]
    is_concluded = any(_role(cue) in ("then", "since") for cue in strong)
    return (
        not is_concluded
        and not re.search(r"\b(we|one|it) (ha|hold)", since)
        and bool(re.search(r"(,|\band|且)\s*([\u4e00-\u9fff]{2,4}\s*)?$", since))
    )


def before_conclusion(sentence: str) -> str:
    return re.split(r"(?i)\b(?:then|so|thus|hence|therefore)\b|则|因此|よって", sentence)[0]


def only_claims(before: str, after: str, is_theorem: bool) -> bool:
    """Whether words such as "is convex" conclude, ask or announce, and so are no hypothesis."""
    if _UNSURE.search(re.split("[,;:]", before)[-1]) or re.search("を(示[すせそ]|証明|確かめ|調べ)|かどうか", after):
        return True
    roles = [_role(cue) for cue in _BEFORE.finditer(before) if not _WEAK_VERB.fullmatch(cue[0])]
    is_told = bool(re.match(r"\s*(is|are|has|have|follows?)\b", after))
    return is_told and (roles[-1] == "then" and has_concluded(before) if roles else is_theorem)


def is_special_case(sentence: str) -> bool:
    return bool(re.match(r"(?i)\s*(in particular|as a special case|for (example|instance)|特に|とくに|特别)", sentence))


def goes_on(sentence: str) -> bool:
    """Whether a sentence is still under the conditions of the one before."""
    return bool(_GOES_ON.match(sentence))


def _is_within_clause(text: str, first: re.Match[str], second: re.Match[str]) -> bool:
    """In "if X is bounded and …" and "define f by …", the later word starts no clause of its own."""
    between, word = text[first.end() : second.start()], second[0].lower()
    if re.search(rf"we $|{SLOT}\s*(we|one) (must|can|may|will) $", between) or re.search(
        r"[,;:]", between + text[second.end() :].rstrip(": ")
    ):
        return False
    if _role(first) in ("then", "since"):
        return False
    return word in ("is", "are", "has", "have", "as", "by", "holds", "有", "from") and _role(first) != "for"
