"""The words that describe symbols, in English, Japanese and Chinese, each with what it states of its subject S."""

import re

from symlt.drafts.context.sentences import SLOT
from symlt.drafts.formulas.spelling import words

FIRST_MODIFIER = 0x100000  # the L of "L-smooth" is kept among the words as this character plus its slot's number
MODIFIER = "[\U00100000-\U0010fffd]"


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)


LIST = rf"{SLOT}(?:\s*(?:,|and|, and|、|と|和|与|及び|および)\s*{SLOT})*"
TRAITS = {
    "random": _any(
        r"random (variable|quantit|sample|sign)|\br\.?v\b|\bi\.?i\.?d\b|identically|確率変数|随机变量|同分布|"
        r"(gaussian|white|random) noise(?! (level|var|scale|rate|prec|cov|stand|param))"
    ),
    "integer": _any(r"(?<![\w-])integer(?! (multiple|power|plus|minus))|natural number|whole number|整数|自然数"),
    "event": _any(r"\bevents?\b|事象|事件"),
    "function": _any(r"function|\bp\.?d\.?f|\bmap(ping)?\b|densit(y|ies)|関数|函数|写像"),
    "foreign": _any(
        r"complex( (number|valued|scalar|vector|matri)|\s*$)|"
        r"\boperators?\b|bellman (update|backup)|quaternion|複素|复数|作用素|算子|\bcardinals?\b"
    ),
    "set": _any(r"\b(sub)?sets?\b(?! *$)|\b(be|are|is an?|be an?) (\w+ )?(sub)?sets? *$|convex bod|\bclass\b|集合"),
    "real": _any(r"\breals?\b|numbers?\b|constants?\b|scalars?\b|coefficients?\b|実数|实数|定数|常数|正数"),
}
RANDOM_VECTOR = _any(r"(random|normal|gaussian) (column )?vector|確率ベクトル|随机向量")
OF_SIZE = _any(rf"\b(?:sample|(?:data|sub)?set|batch|class) of (?:size|cardinality)\s*({SLOT})")
FINITE = _any(r"\bfinite\b(?![ -]dim| vc)|有限(?!次元|维| ?の? ?VC)")
_OF_NUMBER = (
    r"(?=\s*(?:$|[,.;:]|(?:and|or|with|such|for|real|num|int|const|scalar|random|r\.v|param|weight|seq|coef|"
    r"valu|term|step|learn|fun|discr|contin|finite|bounded|indep|i\.?i|non|incr|decr|comp|quant|var|prob|thresh|dens)))"
)
_POSITIVE_NOUNS = (
    r"step[ -]?(size|length)|learning[ -]rate|(inverse )?temperature|bandwidth|学习率|步长|学習率|ステップ(幅|サイズ)"
)
_THINGS = "samples|examples|observations|points|rounds|arms|experts|iterations|actions|classes"
COUNTED = _any(rf"\s*(i\.?i\.?d\.? |independent |training |data |random )*({_THINGS}|variables|copies|draws|trials)\b")
IS = _any(r"\s*,? ?((be|is|denotes?|an?)\b|[をはが为是]|表示)")
LAW_NAME = re.compile(
    r"(cal_N|N|Normal|Bern?|Bernoulli|Bin|Binomial|Pois?|Poisson|Exp|U|Unif|Uniform|Beta|Lap|Laplace|Exponential|Gamma|Geometric)[(\[].*"
)
FOLLOWS = _any(
    rf"(?:i\.?i\.?d\.?|follows?|distributed as|from|according to|服从)"
    rf"(?: an?| the)?\s*({SLOT})|({SLOT})\s*に(?:独立に)?従"
)
OF_LAW = _any(rf"{FOLLOWS.pattern}|^\s*(?:be|is|are)(?: independent| an?)?\s*{SLOT}(?!\s*matri)")
COUNTS = _any(
    r"sample size|batch size|horizon|(?<!effective )(?<!fractal )\bdimension\b(?!al)|"
    rf"(?<!average )(?<!expected )(?<!effective )number of (training |data )?({_THINGS})[\s,]*$|"
    r"样本(数|容量|个数|量)|迭代(次|轮)数|サンプル(数|サイズ)|標本(数|サイズ)|データ数"
)
PROPERTIES = [
    (
        _any(
            rf"(?<!non-)(?<!non)(?<!non )positive(?! (and|or) neg){_OF_NUMBER}|"
            rf"正の(?![例クラ相])|正数|正整数|正实数|正実数|"
            rf"为正(?![样例类则态交定])|[はがを]正(?![例則規定解し方])|{_POSITIVE_NOUNS}"
        ),
        "S > 0",
    ),
    (_any(r"non-? ?negative(?![ -]def)|非負|非负|natural number|自然数"), r"S \ge 0"),
    (
        _any(
            rf"(?<!non-)(?<!non)(?<!non )(?<!and )(?<!or )negative{_OF_NUMBER}|"
            r"(?<!非)負の(?![例クラ相対二])|(?<!非)负数"
        ),
        "S < 0",
    ),
    (_any(r"non-?positive|非正(?![则則规規])"), r"S \le 0"),
    (_any(r"non-?zero|非零|0 でない"), r"S \ne 0"),
    (_any(r"(\b(an?|the) |^\s*)condition number|[はをが为是]条件数"), r"S \ge 1"),
    (_any(r"correlation coefficient|相関係数|相关系数"), r"-1 \le S \le 1"),
    (_any(r"discount (factor|rate)|割引率|折扣因子"), r"0 \le S \le 1"),
    (_any(r"probabilities|(is|be) (a|the) probability(?! (dens|dist|meas|mass|space|vec|ratio))"), r"0 \le S \le 1"),
]
SUM_IS_ONE = _any(r"(sum|add)\w* (up )?to (one|1|unity)\b(?![./]\d)|和[はがを为是] ?[1一](?![\d./])")
TO_ONE = _any(
    rf"{SUM_IS_ONE.pattern}|probability (vector|distribution|mass|simplex)|\bp\.?m\.?f|one-?hot|"
    r"\bdistributions? (over|on)\b|\bdistributions?\s*$|"
    r"確率(分布|ベクトル|質量)|概率(分布|向量|质量)|独热"
)
DENSITY = _any(r"densit(y|ies)|\bp\.?d\.?f|密度")
ENTRIES = _any(r"(with|has|have) (strictly )?(positive|non-?negative) (entries|components|coordinates)|full support")
OF_SAMPLE = _any(r"[\s,(]*(\w+ ){0,2}\(?(random variables|i\.?i\.?d)")
UNNAMED = _any(
    rf"\b(?<!is )(?<!be )(?:a|an|any|all|every) (non-?negative|positive) random variables?(?!\s*{SLOT})|"
    rf"(?<![是为])非负随机变量(?!\s*{SLOT})"
)
_ENDS = rf"(?=\s*(?:$|[,;):]|and\b(?!\s*{SLOT}\s*$)|{SLOT}))"
_TOTAL = r"(?:(?:sample|empirical|arithmetic) )?(?:(?P<mean>mean|average)|sum|total)"
THEIRS = _any(rf"\btheir {_TOTAL}\s*$")
IS_THEIRS = _any(
    rf"\s*(?:be|is|denotes?|as) (?:their|the(?= (?:\w+ ){{1,2}}of\s*{SLOT})) {_TOTAL}(?: of\s*(?P<of>{SLOT}))?{_ENDS}"
)
MOMENT_OF = _any(
    rf"\s*(?:be|is|denotes?) the (?:(?P<mean>mean|expectation|expected value)|variance) of (?P<x>{SLOT}){_ENDS}|"
    rf"\s*[はを为是]\s*(?P<y>{SLOT})\s*[の的](?:(?P<average>期待値|平均|均值|期望)|分散|方差)"
)
VALUES = _any(rf"(?:values in|bounded in|takes values on|into|取值于)\s*({SLOT})|({MODIFIER})-valued")
MEASURES = {
    "probability": _any(r"probability (measure|distribution)|確率測度|概率测度"),
    "measure": _any("(?<!signed )(?<!outer )(?<!complex )measure(?!d|ment)|測度|测度"),
}
SIGNS = _any(r"\buniform|equal probabilit|equally likely|等概率|等確率|一様")
MONOTONE = {
    "increasing": _any(r"(?<!non)(?<!non-)increasing|non-?decreasing|単調(増加|非減少)|单调(递?增|不减)"),
    "decreasing": _any(r"(?<!non)(?<!non-)decreasing|non-?increasing|単調(減少|非増加)|单调(递?减|不增)"),
}
MINIMISER = _any(
    rf"(?:(?P<least>minimi[sz]e[rs]?|minimum point)|maximi[sz]e[rs]?) (?:of )?(?:the (?:\w+ ){{1,2}})?\s*(?P<f>{SLOT})"
    rf"(?:\s*(?:over|on|in|among) (?:the \w+ )?\s*(?P<set>{SLOT}))?|"
    rf"(?P<h>{SLOT})\s*[的の](?:全局|大域的)?(?P<small>最小|最优|最適)(?:值点|点|解)"
)
ITS_MINIMISER = _any(rf"\b(?:with|has) (?:an? |the )?(?:unique |global )?minimi[sz]er\s*({SLOT})")
DENIAL = _any(
    r"\b(?:not|never|no longer|fails? to)\b|n't|possibly|"
    r"un-?normali[sz]ed|\b(?:locally|conditionally|pairwise(?! co[rv])|approximately|asymptotically|"
    r"piecewise|nearly)\b|局部|局所|条件(?:独立|付き)|"
    r"(?<=[はが])[^、]*(?:ではない|とは限らない|でない)|不是|不一定|未必|不必"
)
APART = _any(
    rf"\s*(?:is|be|,)(?: [\w-]+){{0,4}} independent of ({SLOT})|"
    rf"[はが]\s*({SLOT})\s*と独立|与\s*({SLOT})\s*(?:相互)?独立"
)
INDEPENDENT = _any(r"(?<!linearly )independent(?! of (?!each other|one another))|\bi\.?i\.?d|(?<![次不])(?<!线性)独立")
COPY = _any(rf"(?:independent|i\.?i\.?d\.?) cop(?:y|ies) of ({SLOT})")
_ITEMS = rf"{LIST}(?: ; {LIST})*"  # one formula may have been parted at its commas
TABLE = _any(
    rf"\bvalues?\s*(?P<values>{_ITEMS}),?(?: each)? with "
    rf"(?:(?:respective )?probabilit(?:y|ies)\s*(?P<masses>{_ITEMS})"
    r"(?: and the rest)?|"
    r"equal probabilit(?:y|ies))(?:,? (?:respectively|each))?\s*(?:[,;]|$)"
)
CHANCE = _any(rf"probability (at most|at least|equal to|of at most|of at least)?\s*({SLOT})")
ANY_MATRICES = _any(r"^\s*for (\w+ ){0,2}(matrices|operators),|^\s*行列(について|に対して|では)|^\s*对于?矩阵,")
COMPLEX_SPACE = _any(r"(?<!or )complex (hilbert|inner.product) space|複素(ヒルベルト|内積)空間|复(希尔伯特|内积)空间")
ANY_NORM = _any(
    r"\b(any|arbitrary|general|some|a|fixed|dual|use the (?!euclid|frob|usual)\w+) norm\b|"
    r"\b(normed|banach) (\w+ )?space|赋范|ノルム空間|任意の?(范数|ノルム)|对偶范数|双対ノルム"
)
SUB_GAUSSIAN = r"sub-?\s?gaussian|劣ガウス|サブガウス|[次亚]高斯"
_SMOOTH, _STRONGLY = "smooth|光滑|平滑", "strongly[ -]convex|[强強]凸"
_LIPSCHITZ = "lipschitz|リプシッツ|利普希茨"
MODIFIED = _any(rf"\s*[-–]\s*(?=\w)|\s*(?=(?:{SUB_GAUSSIAN}|{_SMOOTH}|{_STRONGLY}|{_LIPSCHITZ}))")
OF_GRADIENT = _any(r"(lipschitz)(?:[ -]continuous)? gradients?|(?:梯度|勾配)[がは是]?(?=.{0,4}(?:lipschitz|リプ|利普))")
_TANGENT = r"S(X) + \langle \nabla S(X), Y - X \rangle"
TANGENT = {"convex": rf"S(Y) \ge {_TANGENT}", "concave": rf"S(Y) \le {_TANGENT}"}
# What a property of a function with the constant T states of any points X and Y.
CONSTANTS = {
    _SMOOTH: [
        "T > 0",
        rf"S(Y) \le {_TANGENT} + \frac{{T}}{{2}} |Y - X|^2",
        r"|\nabla S(X) - \nabla S(Y)| \le T \cdot |X - Y|",
    ],
    _STRONGLY: ["T > 0", rf"S(Y) \ge {_TANGENT} + \frac{{T}}{{2}} |Y - X|^2", r"S \sim \mathrm{convex}"],
    _LIPSCHITZ: [r"T \ge 0", r"|S(X) - S(Y)| \le T \cdot |X - Y|", r"|\nabla S(X)| \le T"],
}
CENTRED = _any(r"(?<!non)(?<!non[- ])zero[- ]mean|mean[- ](zero|0)|cent(er|r)ed|平均 ?0|(?<!非)零均值|均值为 ?(零|0)")
UNIT = _any(r"unit[- ]variance|variance (one|1)\b|分散 ?1|方差为 ?1")
_LINK = r"\s*(?:of|is|equal to|[がはを为是]|均为|都是)?\s*"
PARAMETERS = [
    (_any(rf"(?:means?|expectations?|expected values?|平均|期待値|均值|期望){_LINK}({SLOT})"), r"\mathbb{E}[S] = T"),
    (_any(rf"(?:(?<!co)variances?|(?<!共)分散|(?<!协)方差){_LINK}({SLOT})"), r"\mathrm{Var}(S) = T"),
    (_any(rf"(?:variances? at most|variances? bounded by)\s*({SLOT})"), r"\mathrm{Var}(S) \le T"),
    (_any(rf"(?:standard deviations?|標準偏差|标准差){_LINK}({SLOT})"), r"\sqrt{\mathrm{Var}(S)} = T"),
]
BOUNDS = [
    (
        _any(
            r"(?:integers?|numbers?|is|are|be|and) "
            rf"(?:at least|not? (?:less|smaller) than|bounded (?:from )?below by)\s*({SLOT})|"
            rf"({SLOT})\s*以上(?:の|で|(?=\s*{SLOT}))|(?:不小于|"
            rf"大于等于)\s*({SLOT})"
        ),
        r"S \ge T",
    ),
    (
        _any(
            r"(?:integers?|numbers?|is|are|be|and) "
            rf"(?:at most|not? (?:more|larger|greater) than|not exceeding|bounded (?:from )?above by)\s*({SLOT})|"
            rf"({SLOT})\s*以下[のでと]|(?:不大于|"
            rf"小于等于)\s*({SLOT})"
        ),
        r"S \le T",
    ),
    (
        _any(rf"(?<!no )(?<!not )(?:greater|larger) than\s*({SLOT})|({SLOT})\s*より大きい|(?<!不)大于\s*({SLOT})"),
        "S > T",
    ),
    (
        _any(rf"(?<!no )(?<!not )(?:less|smaller) than\s*({SLOT})|({SLOT})\s*未満[のでと]|(?<!不)小于\s*({SLOT})"),
        "S < T",
    ),
    (_any(rf"(?<!variance )(?<!variances )bounded by\s*({SLOT}) in absolute value"), r"|S| \le T"),
    (
        _any(rf"(?<!strictly )between\s*({SLOT})\s*and\s*({SLOT})|({SLOT})\s*[と和与到]\s*({SLOT})\s*(?:と?の間|之间)"),
        r"T \le S \le U",
    ),
    (_any(rf"strictly between\s*({SLOT})\s*and\s*({SLOT})"), "T < S < U"),
    (_any(rf"\bvalues\s*({SLOT})\s*(?:and|or)\s*({SLOT})"), r"S \in \{T, U\}"),
]
INTERVAL = _any(
    rf"(?:\b(?:in|on|within|interval)|取值于|取值在|区间|属于)\s*({SLOT})|({SLOT})\s*(?:に値|の値|-valued|上取值|"
    rf"中取值)"
)
DOMAIN = _any(rf"\b(is|are|continuous|differentiable|convex|concave|\w+creasing) on( the)?( \w+)?( interval)?\s*{SLOT}")
WHERE = _any(rf"\b(?:on|over|for)(?: the)?(?: \w+)?(?: interval)?\s*({SLOT})|({SLOT})\s*上")
LAWS = {
    "Bernoulli": "bernoulli|ベルヌーイ|伯努利",
    "Rademacher": "rademacher|ラデマッハ",
    "Poisson": "poisson(?! process)|ポアソン|泊松",
    "Normal": "standard (normal|gaussian)|標準正規|标准正态",
    "Binomial": "binomial(ly)? (random|distr|with|r\\.v)|二項分布|二项分布",
    "Beta": r"\bbeta (random|distr|with|r\.v)|ベータ分布|贝塔分布",
    "Geometric": "geometric(ally)? (random|distr|with|r\\.v)|幾何分布|几何分布",
    "Gaussian": r"(?<!sub-)(?<!sub)(?<!log-)(?<!log)(normal|gaussian)(ly)? (random|distr|with|r\.v|var)|"
    "正規分布|正态分布|高斯分布",
    "Exponential": "exponential(ly)? (random|distr|with)|指数分布",
    "Uniform": "uniform(ly distributed)? (random variable )?(on|over)|一様分布|均匀分布",
}
MASSES = {  # a law by its probabilities, as `show` spells them
    r"(?P<p>\w+)\(1-(?P=p)\)\^\{(?P<k>\w)-1\}|\(1-(?P<q>\w+)\)\^\{(?P<j>\w)-1\} ?(?P=q)": "Trials",
    r"e\^\{-(?P<p>\w+)\} ?frac\((?P=p)\^(?P<k>\w), (?P=k)!\)|"
    r"frac\((?P<q>\w+)\^(?P<j>\w) e\^\{-(?P=q)\}, (?P=j)!\)": "Poisson",
}
MATRICES = {
    "symmetric": r"symmetric|対称|对称|definite|正定",
    "definite": r"positive[ -]definite|(?<!半)正定",
    "semidefinite": r"semi-?definite|\bpsd\b|半正定",
    "invertible": r"invertible|non-?singular|正則|可逆",
    "orthogonal": r"(?<![\w-])orthogonal matri|(is|be|are) orthogonal *$|直交行列|正交矩阵",
    "diagonal": r"(?<!block[ -])(?<![\w-])diagonal\b|(?<!ブロック)(?<![三重块可])[対对]角(?![化占優])",
}
CURVES = {
    "convex": _any(
        r"(?<!non-)(?<!non )(?<!quasi-)(?<!weakly )(?<!strongly )\bconvex(?! (set|comb|conj|hull))|"
        r"(?<![非拟準に上])凸[関函]数"
    ),
    "concave": _any(r"(?<!log-)\bconcave|凹関数|凹函数"),
}
SPECIAL = _any(
    r"^\W*(be|is|are|denotes?) the\b(?! (real|positive|number of))|optim|m(in|ax)imi[sz]|solution|\broot|eigen|"
    r"singular v|(strictly|strongly|non|log|quasi)[ -]?con(vex|cave)|"
    r"lipschitz|smooth|monoton|increasing|decreasing|sub-?gaussian|martingale|\bunit\b(?![- ]var)|orthonormal|"
    r"normali[sz]ed|"
    r"\b(even|odd|prime|binary|large|small|largest|smallest|sorted|ordered|distinct|conjugate|stochastic|"
    r"uncorrelated)\b|"
    r"projection|idempotent|unbiased|indicator|labels?\b|distributed(?<!identically distributed)|gaussian|normal|"
    r"uniform|binomial|\b(among|out of)\b|"
    r"geometric|exponential|symmetric (random|about|around)|bounded by|最適|最小|最大|固有|(狭義|強|严格|强)凸|単調|"
    r"最优|特征值|单调|偶数|奇数|従う|服从|ラベル|标签"
)
PLAIN_CHARACTERS = re.compile(  # what is left of Japanese or Chinese words without these is not understood
    r"任意|非負|非负|実数|实数|整数|自然数|定数|常数|正数|正|確率変数|随机变量|独立|同分布|同一|分布|事象|事件|関数|"
    r"函数|正方|行列|[矩方]阵|向量|"
    r"対称|对称|半?正定値?|正則|可逆|直交|正交|対角|对角|凸|凹|平均|期待値|分散|均值|期望|方差|以上|以下|未満|値|取值|"
    r"区间|区間|"
    r"相互|互|均为|都是|为|是|的|个|個|一|两|设|令|记|若|如果|假设|对于?|所有|给定|且|和|与|有|则|满足|満|仮定|定义|"
    r"服从|参数|パラメータ|従う|定義|其中|于|在|中|上|各"
)
PLAIN_WORDS = words(
    """let suppose assume consider take given fix for any all every each some two three the and are has have having with
    whose both that such which where then when denote denotes follow follows taking takes take values value valued real
    random variable variables event events vector vectors matrix matrices square column symmetric positive negative
    definite semidefinite semi invertible nonsingular singular orthogonal diagonal non nonnegative nonzero finite mean
    means expectation expected variance variances standard deviation independent mutually identically distributed iid
    copies bounded integrable interval almost surely zero unit one second moment moments arbitrary fixed common same
    parameter parameters rate probability success distribution size dimension integer most centred centered number
    numbers sample samples discrete continuous defined space respectively this from data convex concave function
    functions sequence drawn sampled observe draw deterministic"""
)
IDLE_WORDS = PLAIN_WORDS | words(  # which say nothing more of a symbol
    """a an be is if in on of to at as by or we us it its so now also again first next here there our these those but
    further moreover finally let's whenever provided holds hold satisfy satisfies satisfying define defined put set
    pick choose chosen write called three four several other another new known unknown free general over respect
    theorem lemma proposition corollary example exercise definition remark proof recall note considering assuming
    point points scalar scalars input inputs output outputs target targets observation observations feature features
    example examples training test dataset measurement measurements element elements entry entries component
    components coordinate coordinates term terms index indices time times step steps round rounds iteration iterations
    iterate iterates initial current model hypothesis hypotheses arm arms action actions state states reward rewards
    loss losses score scores logit logits weight weights bias threshold margin radius scale shape location level
    accuracy confidence tolerance precision precisions noise regularisation regularization strength penalty
    hyperparameter hyperparameters differentiable continuously twice measurable
    follows claimed required desired shown proves completes get obtain find see thus hence therefore everywhere always
    well"""
)
JOINED = re.compile(LIST)
DESCRIBES = _any(
    r"\s*(,? ?(be|is|are|denotes?|has|have|takes?|follows?|an?|both|all|each|from|drawn|sampled|"
    r"(positive |non-?negative |real )+(numbers|integers|constants|reals)|(constants|scalars|reals)(?=\s*(,|$))|"
    r"(sum|add)s? (up )?to|to be|strictly|between|lies?|ranges?|greater|larger|"
    r"i\.?i\.?d|independent|taking|m(in|ax)imi[sz]es?|training|data|samples|examples|observations|rounds|arms|experts|"
    r"iterations)\b|"
    r"[の的](期待値|平均|分散|均值|期望|方差|値|取值|符号)[はがを为是]|[の之的]?[総总]?和[はがを为是]|[をはが为是]|均为|都是|表示|"
    r"服从|"
    r"(strictly )?(positive( (semi-?)?definite)?|(non-?)?negative|non-?zero|real|symmetric|invertible|convex|"
    r"concave|diagonal|cent(er|r)ed|standard normal)\b(?=\s*(,|we|and|$))|another\b|"
    r"可逆|对称|半?正定|相互|独立|不相关|互斥|非[零负]|[大小介]于|在(?=[^,]*之间))"
)
OF_VECTOR = [
    (
        _any(r"\bunit (column )?vectors?|unit (euclidean )?(norm|length)|orthonormal|単位ベクトル|单位向量"),
        r"\|S\| = 1",
    ),
    (_any(rf"\b(?:norms?|lengths?) (?:at most|bounded by)\s*({SLOT})"), r"\|S\| \le T"),
]
OF_MATRIX = [
    (
        _any(r"idempotent|\b(an?|the|orthogonal) projection matri|(is|be) an orthogonal project|[冪べ]き?等|幂等"),
        "S S = S",
    ),
    (_any("rotation"), r"\det(S) = 1"),
    (_any(r"full column rank|linearly independent columns|列满秩|列フルランク"), r"S^\top S \sim \mathrm{invertible}"),
    (_any(r"full row rank|linearly independent rows|行满秩|行フルランク"), r"S S^\top \sim \mathrm{invertible}"),
    (_any(r"orthonormal columns"), r"S^\top S = \mathbf{I}"),
    (_any(r"orthogonal project"), r"S \sim \mathrm{symmetric}"),
]
COVARIANCE = _any(rf"\b(?:with|and|have) (?:an? )?(pairwise )?(?:(covariance)|correlation(?: coefficient)?)\s*({SLOT})")
PAIRWISE = _any(r"uncorrelated|無相関|不相关")
NAMED_FUNCTIONS = {
    "logistic( sigmoid)?|sigmoid|シグモイド": r"\frac{1}{1 + \exp(-X)}",
    "softplus": r"\log(1 + \exp(X))",
    r"relu|rectifier": r"\max(X, 0)",
    r"standard (normal|gaussian) (cumulative )?(distribution function|c\.?d\.?f)": r"\frac{1 + \erf(X/\sqrt{2})}{2}",
    r"standard (normal|gaussian) ((probability )?density|p\.?d\.?f)": r"\frac{\exp(-X^2/2)}{\sqrt{2\pi}}",
}
EIGENVECTOR = _any(rf"^\s*(?:be|is) an? (?:unit )?eigenvector of\s*({SLOT})\s*(?:with|for the) eigenvalue\s*({SLOT})")
UNBIASED = _any(rf"^\s*(?:be|is) an unbiased estimat(?:e|or) (?:of|for)\s*({SLOT})\s*(?:$|,|and\b|with\b)")
TOGETHER = {
    r"S^\top T = 0": r"(are|be) (mutually )?ortho(gonal|normal)( vectors)?\s*$|perpendicular\s*$",
    r"\frac{1}{S} + \frac{1}{T} = 1": "conjugate exponents|lder conjugates|共役指数|共轭指数",
    r"\mathrm{Cov}(S, T) = 0": "uncorrelated|無相関|不相关",
    r"\Pr(S \cap T) = 0": "disjoint events|exclusive|排反|互斥",
}
GLOSSES = {
    **dict.fromkeys(("iid", "independent"), "independent 独立"),
    **dict.fromkeys(("symmetric", "definite", "semidefinite"), "symmetric 対称 对称"),
    "orthogonal": "orthogonal 直交 正交",
    "0": "centred centered zero-mean zero mean mean-zero mean zero uncorrelated disjoint exclusive "
    "無相関 不相关 排反 互斥",
    "convex": "convex",
    "concave": "concave",
}
