"""Which words of a description can be taken as said of the symbol itself.

"A difference of convex functions" and "almost convex" must not state that a function is convex. So a property counts
only if every word that leads to it from the symbol is known.
"""

import re

from symlt.drafts.context.extents import before_other_symbol
from symlt.drafts.context.sentences import SLOT
from symlt.drafts.context.vocabulary import IDLE_WORDS
from symlt.drafts.formulas.spelling import words

_KNOWN = IDLE_WORDS | words(
    """strictly strongly smooth lipschitz closed proper lower semicontinuous increasing decreasing monotone
    monotonically nondecreasing nonincreasing nonpositive unit euclidean norm norms length orthonormal perpendicular
    uncorrelated disjoint exclusive unbiased estimator estimate fair uniform uniformly normal normally gaussian
    exponential exponentially poisson beta bernoulli binomial rademacher geometric geometrically jointly statistically
    independently equally likely equal sub subgaussian proxy factor modulus gradient gradients natural whole sum sums
    add adds up unity mass simplex hot density densities measure support supported full minimiser minimizer maximiser
    maximizer minimise minimize minimises minimizes maximises maximizes minimum unique global eigenvector eigenvalue
    idempotent projection columns conjugate conjugates exponents hölder condition correlation coefficient coefficients
    discount learning temperature bandwidth batch horizon least less more greater larger smaller than no not exceeding
    between above below absolute lie lies range ranges according distributions probabilities respective copy pair list
    family collection only psd pmf pdf pdfs iid reals integers constant constants deviations expectations deterministic
    dimensional label labels metric joint marginal empirical assumed stepsize error errors prior posterior rest
    covariance correlation pairwise rotation"""
)
_OWN_OF = words(  # a sequence of positive numbers is positive
    """sequence sequences family collection set list sample pair vector copy copies independent each all both number
    eigenvector estimator estimate minimiser minimizer maximiser maximizer point variable variables event events mean
    variance expectation deviation probability rate numbers integers"""
)
_VOID = re.compile(  # nothing that comes before can be trusted either
    r"(?i)\b(?:either|given|near|except|outside|conditioned|up to(?! (?:one|1|unity)))\b|(?<!\bthan)\s+or\s+(?=[a-z])|"
    r"\bwith probability at least|\bnorms?\b.*\bnorm\b|\bin the \S+ norm|\btwice an?\b|"
    r"[の之的](?:差|[積积商逆比]|導関数|导数|平方|[二2]乗|混合|合成|复合|絶対値|绝对值|成分|分量)|"
    r"(?:関数|函数|変数|变量)[の之的]和|正の?[实実整]?数上[の的]|"
    rf"(?:tive|zero|(?:than|least|most)\s*{SLOT})\s*(?:with (?:high )?probability(?! one| 1\b)|on average|for large|"
    rf"in (?:expectation|absolute value|magnitude|modulus))|{SLOT}\s*(?:more|less|larger|smaller) than|"
    rf"\b(?:mean|variance)\s*{SLOT}\s*(?:or|when|if)\b|\bfails?\b|\bsubspace|"
    rf"\b(?:uncorrelated|one) with\s*{SLOT}|\bcent(?:er|r)ed (?:at|around|about|on)\b|{SLOT}\s*(?:と|相互)?独立|"
    r"symmetric bernoulli|bernoulli.*\bvalues\b|"
    r"または|或|ほとんど|几乎(?!必然|处处)|打ち切|切断|截断"
)
_PROPERTY_UNSPACED = (
    "[対对][称角]|可逆|正[則定交]|直交|[凸凹]|独立|ポアソン|泊松|(?:正[規态]|高斯|二[項项]|指数|[幾几]何|一様|均匀)分布"
)
_KNOWN_UNSPACED = (  # the last characters of known words
    "为是个個组的实実称定値值半从準准立互相此阶階次维維格強强義续続微导能滑均都且和与有逆則设令记取给虑意若果知于在"
)
_ALTERED = re.compile(  # words that mean something else together
    r"\bnegative[ -](?:binomial|(?:semi-?)?definite)|\bnon[- ]?(?!neg|pos|zero|sing|decr|incr)\w+|"
    r"\b(?:geometric|sample|exponential|empirical|prior|posterior) (?:mean|variance)|"
    r"\b(?:mean|variance|expectation) (?=in|between|less|greater)|"
    rf"\balmost(?! sure| every)|\b(?:most|least) unit|{SLOT}\s*norms?\b|{SLOT}\s*(?:squared|cubed|times|plus|minus)\b|"
    r"\bthe negative\b(?= *$)|\bconvex.concave|\bconcave.convex|\babsolute value (?=\w)|[負负]の?二[項项]|次[指高]|"
    rf"(?![{_KNOWN_UNSPACED}])[\u4e00-\u9fff\u30a1-\u30fc](?:{_PROPERTY_UNSPACED})",
    re.I,
)
_ATTRIBUTE = re.compile(  # what a symbol has, and not something else that comes with it
    r"\s*(?:(?:an?|the|finite|common|same|equal|known|unknown|fixed|zero|unit|strictly|positive|non-?negative|success|"
    r"expected|independent|pairwise|standard|lipschitz|continuous|euclidean|"
    r"unique|global|full|respective|second|bounded|orthonormal|real|"
    r"normal|gaussian|uniform|poisson|bernoulli|binomial|exponential|geometric|rademacher|probability|scale|"
    rf"[^\x00-\x7f]-\w+)[ -]\s*)*(?:{SLOT}|$|(?:(?:mean|(?:co)?variance|correlation|deviation|expectation|"
    r"value|parameter|rate|"
    r"gradient|norm|length|column|constant|minimi[sz]er|eigenvalue|moment|distribution|component|coordinate)s?|"
    r"probabilit(?:y|ies)|entries|modulus|size|support|density|mass function|p\.?[dm]\.?f\.?)\b"
    r"(?! (?:error|loss|noise|square|between)))",
    re.I,
)
_LINK = re.compile(r"(\b(?:of|with|having|has|have|whose|on|by|to)\b|,|\band\b)", re.I)
_WORD = re.compile(r"[^\W\d_\u2e80-\U0010ffff][^\W\d_\u2e80-\U0010ffff-]*")


def _known_part(phrase: str) -> str:
    """Up to its first word that is unknown, and so may alter those after it."""
    stops = [word.start() for word in _WORD.finditer(phrase) if len(word[0]) > 1 and word[0].lower() not in _KNOWN]
    stops += [found.start() for found in _ALTERED.finditer(phrase)]
    return phrase[: min(stops, default=len(phrase))]


def own_noun(before: str) -> str:
    """Of the words before a symbol."""
    return own_words(re.split(r"\b(?=(?:an?|the|any|all|some|each|every)\b)", before)[-1])


def own_words(description: str) -> str:
    if _VOID.search(description):
        return ""
    first, *rest = _LINK.split(before_other_symbol(description))
    kept, last = _known_part(first), first
    for link, phrase in zip(rest[::2], rest[1::2], strict=True):
        noun = "".join(_WORD.findall(last)[-1:]).lower()
        known, word = _known_part(phrase), link.lower()
        is_another = word in ("by", "to") and bool(re.match(r"\s*(an?|the(?! interval)|some)\b", phrase))
        is_own = bool(re.match(r"\s*(mean|variance|expectation|gradient|entries|components)\b", phrase))
        if is_another or (word == "of" and noun not in _OWN_OF) or (word == "whose" and not is_own):
            break
        is_attribute = word not in ("with", "having", "has", "have") or _ATTRIBUTE.match(phrase)
        if not is_attribute or (known != phrase and word not in (",", "and", "of")):
            kept, last = f"{kept} ", phrase  # as in "with convex level sets"
        else:
            kept, last = kept + link + known, phrase
    return kept
