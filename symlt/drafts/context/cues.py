"""The words that give a statement its role: before it in English and Chinese, after it in Japanese.

let, where: a hypothesis or definition that lasts. for: a range. if: a condition on its sentence only.
then: a claim. since: a fact that is recalled. mention: spoken of, but neither assumed nor asserted.
"""

import re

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
        "当且仅当|等价于|存在|方程|求解|要使|为使|只需|需要|希望|条件|约束|是否|事件|⇐",
    ),
    where=(
        "where|here|such that|so that(?= *$)|satisf(?:y|ies|ying)|subject to|s\\.t",
        "其中|式中|这里|此处|满足|使得|ただし|但し|ここで",
    ),
    let=(
        "let|lets|letting|suppose|supposing|assume|assuming|assumption|defin(?:e|es|ed|ing)|denot(?:e|es|ed|ing)",
        "假设|假定|设|令|记|(?<!由)(?<!根据)定义(?!可)|已知",
    ),
    weak=(
        "set|setting|put|putting|fix|take|taking|choose|choosing|pick|given|with|substituting|plugging|write|writing|consider|at",
        "给定|取|代入|考虑",
    ),
    if_=("if|when|whenever|provided|as long as|in the case", "若|如果|当(?!然|前)|只要"),
    for_=("for", "对于|对任|对所有|对每|任意|对(?= *$)|任意の|すべての"),
    then=(
        "then|so|thus|hence|therefore|consequently|ha(?:ve|s)|gets?|obtains?|finds?|see|gives?|yields?|impl(?:y|ies)|"
        "follows?|holds?|becomes?|equals?|shows?|notic?e|observe|conclude|deduce|leads?|arrive|reduces|simplifies|"
        "is|are|as(?= *:? *$)|means|states?|says|prove|clearly|trivially|finally|know",
        "则|那么|有|可得|得|因此|所以|故|即|从而|于是|可知|可以|综上|よって|したがって|従って|ゆえに|すなわち|⇒|⇔",
    ),
    since=("since|because|using|use|by|from|recall(?:ing)?", "由于|因为|根据|利用|由|注意到"),
)
_AFTER = re.compile(
    "(?P<mention>と?同値|を解|必要|十分|には|を示せば|であればよい|かどうか|を要求|とな(?:る|らない)(?=[\\s]*"
    + SLOT
    + "|[よた\u4e00-\u9fff])|ではな|とは限ら|が存在|以[上下])"
    "|(?P<if_>を?満たす(?:なら|とき)|なら|の?とき|の場合|であれば|であるとき|とした場合|が成り立[つて](?:とき|なら|ば))"
    "|(?P<let>[とに](?:す[るれ]|し(?!たが)|お[くきけい]|置|定[め義]|仮定|表[すし]|書[くき])|で定[め義]|を満たす|を仮定|を代入)"
    "|(?P<for_>について|に対し|において)"
    "|(?P<since>より|なので|だから|から|ので|を使|を用い|に使|という)"
    "|(?P<then>であ[るり]|とな[るり]|成り立|を得|得られ|が従|が[わ分]か|と書け|で[、,]|です)"
)
_KANA = re.compile("[\u3040-\u30ff]")
_CONCLUDES = re.compile(r"\b(then|we|it follows|implies|gives|yields)\b|则|那么|有|得", re.I)
_SOME = re.compile(
    rf"(?:\b(?:for|at|with) (?:some|a suitable|a certain)(?: point| number| real| value)?"
    rf"|(?<!で)ある|適当な|某一?个|存在)\s*({SLOT})",
    re.I,
)
_BETWEEN = re.compile(rf"between\s*({SLOT})\s*and\s*({SLOT})|({SLOT})\s*[と与和]\s*({SLOT})\s*(?:と?の間|之间)")
_OTHER_WORLD = re.compile(
    r"contradict|absurd|\bmod\b|finite field|boolean|"
    r"\bbinary (notation|expansion)|in base|quaternion|\bcommutator|矛盾|背理法|反证|排他的|异或",
    re.I,
)
_HIDDEN = re.compile(
    r"\b(independen\w*|uncorrelated|disjoint|exclusive|cent(er|r)ed|zero.mean|mean.zero|symmetr\w+|generality|"
    r"w\.?l\.?o\.?g|"
    r"binary|orthogonal\w*|orthonormal|unbiased\w*|normali[sz]ed|standardi[sz]ed|vanish\w*|cancel\w*|idempotent|"
    r"commute\w*|"
    r"martingale|sub-?gaussian|markov (chain|property)|exchangeable|stationar\w+|convex\w*|concav\w+|lipschitz|sorted|"
    r"by (assumption|hypothesis|construction|(the )?(choice|induct\w+|optimality))|(they|these|it) (are|"
    r"is)(?! (easy|clear)))\b"
    r"|独立|無相関|排反|対称|直交|不偏|仮定(より|から)|帰納法|不相关|互斥|对称|正交|无偏|鞅|由假设|归纳|不妨",
    re.I,
)
_UNIT = re.compile(
    r"\s*(%|(percent|per cent|hours?|min(ute)?s?|sec(ond)?s?|ms|days?|weeks?|years?|[KMGT]i?B|bytes?|[kcm]m|kg|[KMB]|"
    r"thousand|million|billion|dB|degrees?)\b|[万億亿千分秒割度]|時間|小时|パーセント|ポイント)"
)


def _role(found: re.Match[str]) -> str:
    return (found.lastgroup or "").rstrip("_")


def role(before: str, after: str, lead: str, *, is_short: bool, is_display: bool) -> str:
    """The role of a statement between `before` and `after`, or "" if nothing tells.

    `is_short` says that it is a range of a symbol or could define one.
    """
    if re.search("[⇒⇔] *$", before):
        return "then"
    if _KANA.search(after + before) and not re.search("(ただし|但し|ここで)[^。]{0,12}$", before):
        in_brackets = before.count("(") > before.count(")")
        ahead = after.partition(")")[0] if in_brackets else re.sub(r"\([^()]*\)", "", after)
        if found := _AFTER.search(ahead):
            if not is_short and re.match("と(書|表)", found[0]):
                return "then"  # another way to write it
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
    cues = list(_BEFORE.finditer(before))
    if _is_quantified_hypothesis(before, cues):
        return _role(cues[-3])
    while len(cues) > 1 and _is_within_clause(before, cues[-2], cues[-1]):
        cues.pop()
    if not cues:
        defines = is_display and not before.strip() and re.search(r"defin|定義|定义|とおく|定める", lead, re.I)
        return "let" if defines and is_short else ""
    kind, gap = _role(cues[-1]), before[cues[-1].end() :]
    is_adjacent = not gap.strip() or gap.strip() in ("that", ":")
    if kind == "weak":
        follows = re.search(rf"({SLOT}\s*,?\s*and|^)\s*$", gap) and not is_display
        if is_short and (follows or len(gap) < 30):
            return "let"
        return "where" if follows and cues[-1][0].lower() in ("with", "given") else ""
    if kind == "for":
        is_range = is_short or (not is_display and re.fullmatch(r"\s*(all|any|every|each)?\s*", gap))
        return kind if is_range and not (is_display and gap.strip()[-1:] in (",", ":")) else "then"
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
        is_listed = re.search(rf"{SLOT}\s*[,;]\s*$", gap) and (
            (is_short and kind != "if") or ";" in gap or re.match(r"\s*,?\s*(and|且)", after)
        )
        return (
            kind
            if is_listed or (kind == "let" and (is_short or gap.strip()[-1] == ":") and not re.search(SLOT, gap))
            else "then"
        )
    return kind


def _is_quantified_hypothesis(text: str, cues: list[re.Match[str]]) -> bool:
    """In "if for every i we have …", what follows "have" is still assumed."""
    if len(cues) < 3 or _role(cues[-3]) not in ("if", "let") or _role(cues[-2]) != "for":
        return False
    is_adjacent = text[cues[-3].end() : cues[-2].start()].strip() in ("", "that")
    is_one_range = len(re.findall(SLOT, text[cues[-2].end() :])) == 1
    return is_adjacent and is_one_range and cues[-1][0].lower() in ("have", "has", "有")


def _is_within_clause(text: str, first: re.Match[str], second: re.Match[str]) -> bool:
    """In "if X is bounded and …" and "define f by …", the later word starts no clause of its own."""
    between, word = text[first.end() : second.start()], second[0].lower()
    if re.search(r"[,;:]", between + text[second.end() :].rstrip(": ")):
        return False
    if _role(first) in ("then", "since"):
        return False
    return word in ("is", "are", "has", "have", "as", "by", "holds", "有", "from") and _role(first) != "for"


def without_some(sentence: str) -> str:
    """The sentence less its "for some c"."""
    return _SOME.sub(" ", sentence)


def chosen(sentence: str) -> list[str]:
    """The slots of the statements that stand right after "for some"."""
    return _SOME.findall(sentence)


def between(sentence: str) -> list[str]:
    """The slots of the two ends in "between a and b"."""
    found = _BETWEEN.search(sentence)
    return [slot for slot in found.groups() if slot] if found else []


def other_world(passage: str) -> str:
    """The words that show a proof by contradiction, or arithmetic that is not that of the reals."""
    found = _OTHER_WORLD.search(passage)
    return found[0] if found else ""


def hidden(sentence: str) -> list[str]:
    """Words that may carry a hypothesis."""
    return [found[0].lower() for found in _HIDDEN.finditer(sentence)]


def has_unit(after: str) -> bool:
    return bool(_UNIT.match(after))


def log_base(sentence: str) -> str:
    if re.search(r"log|対数|对数", sentence, re.I) and (
        found := re.search(r"base[- ](2|two|10)\b|底[はを为]?\s*(2|10)|以\s*(2|10)\s*为底", sentence)
    ):
        return "10" if "10" in found[0] else "2"
    return ""
