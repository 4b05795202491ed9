"""Other ways to describe a symbol, each put into the words that `vocabulary` has."""

import re
from functools import cache, partial

from symlt.drafts.context.facts import template
from symlt.drafts.context.sentences import FIRST_SLOT, SLOT, Sentence, Statement
from symlt.drafts.context.vocabulary import LIST
from symlt.drafts.formulas.nodes import has_sign, show, unwrap

_IT = "\U000ffffd"  # the random variable that was last spoken of
_MOMENT, _ENDS = "(mean|expectation|expected value|variance)", r"(?=\s*(?:,|and\b|we\b|$))"
_BY = r"\b(?:by|from|using|uses|used|due to|thanks to)\s+(?:the\b)?\s*"
_YORI, _YOU = "(?=より|から|によ|を用い|を使)", "(?:由于?|根据|利用)"
_TOTAL = re.compile(rf"((?:(?:sum|add)\w* (?:up )?to|和[はがを为是]) ?)({SLOT})")
_TAKES = r"\b(?:with|(?:that |which )?(?:takes?|taking)) (?:only )?"
_COUNT = r"\bthe number of (?:heads|tails|successes) in@(?:independent )?(?:bernoulli )?"
_BINOMIAL = "a binomial random variable with parameters"
_SIZED = re.compile(rf"({SLOT})\s*((?:[a-z-]+ ){{0,3}}?matri(?:x|ces)\b|の?\w{{0,4}}行列|的?\w{{0,4}}矩阵)\s*({LIST})")
LAW_IN_TEXT = re.compile(
    r"(?:(?<=\bbe )|(?<=\bis )|(?<=\bare )|(?<=\biid )|(?<=i\.d\. )|(?<=independent ))(?:an? )?"
    r"(Bernoulli|Binomial|Poisson|Uniform|Normal|Beta|Laplace|Exponential|Gamma|Geometric)"
    rf"(?:\(\s*({SLOT})\s*\)|\s*({SLOT}))"
)
# Each is a word without which its pattern cannot match, the pattern, and its new words.
# In a pattern, @ is a formula and # a list of them. In the new words, ⟦…⟧ is a formula.
_TABLE = [
    ("convexity", rf"{_BY}convexity of@{_ENDS}", r", \1 is convex,"),
    ("concavity", rf"{_BY}concavity of@{_ENDS}", r", \1 is concave,"),
    ("positivity", rf"{_BY}positivity of@{_ENDS}", r", \1 is non-negative,"),
    ("negativity", rf"{_BY}non-?negativity of@{_ENDS}", r", \1 is non-negative,"),
    ("ness", f"{_BY}@- ?(smooth|lipschitz)ness of@", r", \3 is \1-\2,"),
    ("convexity", f"{_BY}@- ?strong convexity of@", r", \2 is \1-strongly convex,"),
    ("independence", rf"{_BY}independence of#{_ENDS}", r", \1 are independent,"),
    ("凸性", f"@の凸性{_YORI}", r", \1 is convex,"),
    ("凸性", f"{_YOU}@的凸性", r", \1 is convex,"),
    ("独立性", f"#の独立性{_YORI}", r", \1 are independent,"),
    ("独立性", f"{_YOU}#的独立性", r", \1 are independent,"),
    ("gradient", r"\bthe gradient of@is@- ?lipschitz(?: continuous)?", r"\1 is \2-smooth"),
    ("constant", r"\b(?:has|have) lipschitz constant", "is Lipschitz with constant"),
    ("contraction", r"\ba contraction with (?:modulus|factor|constant)", "Lipschitz with constant"),
    ("expansive", r"\bnon-?expansive", "1-Lipschitz"),
    (
        "independent of",
        r"@(?:be|is) independent of@,? ?(?:with|and ha(?:s|ve)) (?=(?:zero |unit )?(?:mean|variance))",
        r" \1 is independent of \2; \1 has ",
    ),
    ("its", rf"@(?:be |denotes? |is |for )?its {_MOMENT}{_ENDS}", rf" \1 is the \2 of {_IT}; "),
    ("copy", rf"\b(an (?:independent|i\.?i\.?d\.?) copy)(?: of it)?{_ENDS}", rf"\1 of {_IT}"),
    ("their", r"\bwrite@for their\b", r"\1 is their"),
    ("its", rf"\bdenote its {_MOMENT} by@", rf"\2 is the \1 of {_IT}; "),
    ("variance", "@and@(?:be|are|denote) the mean and (?:the )?variance of@", r" \3 has mean \1 and variance \2"),
    ("variance", r"\bmean and variance@and@", r"mean \1 and variance \2"),
    ("分散", r"(平均@[、,]?\s*分散@)(?:を[も持]つ|の)確率変数@", r"\4 は\1の確率変数、"),
    ("方差", r"((?:均值|期望)为@[、,]?\s*方差为@)的随机变量@", r"\4 是\1的随机变量,"),
    ("values", f"{_TAKES}non-?negative values", r"with values in ⟦[0, \\infty)⟧"),
    ("values", f"{_TAKES}(?:strictly )?positive values", r"with values in ⟦(0, \\infty)⟧"),
    ("valued", "@- ?valued (random variables?)(?!@)", r" \2 with values in \1"),
    ("range", r"\bwith range@", r"with values in \1"),
    ("indicator", r"\ban indicator (random variable)(?!@)", r"a \1 with values in ⟦\\{0, 1\\}⟧"),
    (" or", r"\b(be|is) (?:either)?@or@(?=,|$)", r"\1 a number with values \2 or \3"),
    (
        "probability",
        r"\b(?:be|is|equals?)@with probability@,? ?and@with probability@",
        r"takes the values \1, \3 with probabilities \2, \4",
    ),
    (
        "probability",
        r"\b(?:be|is|equals?)@with probability@,? ?and@otherwise",
        r"takes the values \1, \3 with probabilities \2 and the rest",
    ),
    ("fair", rf"{_COUNT}(?:tosses|flips) of a fair coin", rf"{_BINOMIAL} \1 and ⟦1/2⟧"),
    ("success", rf"{_COUNT}trials,? (?:each )?with success probability@", rf"{_BINOMIAL} \1 and \2"),
    ("sign", r"\b(?:uniform(?:ly)? )?random signs?\b", "Rademacher random variable"),
    ("sample", r"\b(?:an? )?(?:simple )?random sample (?=from|of size)(?!.*(?:replacement|urn|finite pop))", "i.i.d. "),
    ("weights", r"\b(?:the )?(?:mixing|mixture|convex) weights", "a probability distribution"),
    ("vector", r"(\b(?:random|normal|gaussian) vector\b.*\b(?:with|and) covariance) matrix", r"\1"),
    ("matri", r"(?<![\w-])(?:covariance|gram) (matri(?:x|ces))", r"positive semidefinite \1"),
    ("random", r"\b(?:constant|non-?random) (vectors?|matri(?:x|ces))", r"fixed \1"),
    ("rotation", r"\brotation (matri(?:x|ces))", r"rotation orthogonal \1"),
    ("from", r"\bfor@from@to@", r"for \1 an integer between \2 and \3"),
    ("equal", r"\b(?:less|smaller) than or equal to\b", "at most"),
    ("equal", r"\b(?:greater|larger) than or equal to\b", "at least"),
    ("interval", r"\bthe unit interval\b", "⟦[0, 1]⟧"),
    ("区", "単位区間|单位区间", "⟦[0, 1]⟧"),
    ("one", r"\b(than|most|least|and) one(?=\s*(?:$|[,;]))", r"\1 ⟦1⟧"),
    ("zero", r"\bzero (?=otherwise|elsewhere)", "⟦0⟧ "),
    ("zero", r"\b(than|least|between) zero\b", r"\1 ⟦0⟧"),
    ("于一", r"([大小]于)一(?=\s*(?:$|,))", r"\1⟦1⟧"),
    ("于零", "([大小]于)零", r"\1⟦0⟧"),
    (
        "",
        r"(\b(?:mean|variance|deviation|between|least|most|than|parameter|rate|probability|average)(?: of| is)? |"
        r"(?:(?<=\d )|(?<=\d))and |(?:平均|分散|均值|方差|期望)[がはを为是]? ?)(\d+(?:\.\d+)?)(?![\d%/-]|\.\d)",
        r"\1⟦\2⟧",
    ),
]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace("@", rf"\s*({SLOT})\s*").replace("#", rf"\s*({LIST})\s*"), re.I)


def _size_last(sentence: Sentence, found: re.Match[str]) -> str:
    """For "an m × n matrix A"."""
    is_size = has_sign(sentence.at(found[1]).chain.row, ("×",))
    return f"{found[2]} {found[3]} with size {found[1]}" if is_size else found[0]


def plainly(sentence: Sentence, it: Statement | None) -> Sentence:
    """A copy, with any new formulas after its own. "Its mean" is that of its first symbol, or else of `it`."""
    copy, text = Sentence(statements=list(sentence.statements)), re.sub("[⟦⟧]", "", sentence.text)
    text = _TOTAL.sub(
        lambda found: found[1] + ("1" if show(sentence.at(found[2]).chain.row) == "1" else found[2]), text
    )
    text = _SIZED.sub(partial(_size_last, sentence), text)
    lowered = text.lower()
    for word, pattern, plain in _TABLE:
        text = _compiled(pattern).sub(plain, text) if word in lowered else text

    def slot(statement: Statement) -> str:
        copy.statements.append(statement)
        return chr(FIRST_SLOT + len(copy.statements) - 1)

    def law(found: re.Match[str]) -> str:
        """For a name in the text with its parameters in a formula."""
        origin = sentence.at(found[2] or found[3])
        row = origin.chain.row if found[2] else unwrap(origin.chain.row, ("()", "[]"))
        if origin.chain.signs or (found[3] and row == origin.chain.row):
            return found[0]
        return " distributed as " + slot(Statement(template(rf"\mathrm{{{found[1]}}}(T)", T=row), origin.formula))

    text = LAW_IN_TEXT.sub(law, text)
    if _IT in text:
        own = re.search(rf"({SLOT})\s*(?:be|is) an? (?:\w+ )?random variable", text)
        text = text.replace(_IT, own[1] if own else slot(it) if it else "")
    formula = sentence.statements[0].formula
    copy.text = re.sub("⟦(.*?)⟧", lambda found: slot(Statement(template(found[1]), formula)), text)
    return copy
