"""What a text has said so far, and the shapes of statement that say it."""

import re
from dataclasses import dataclass, field
from functools import cache, cached_property

from symlt.drafts.context.sentences import Sentence, Statement
from symlt.drafts.files.tokens import expanded
from symlt.drafts.formulas.names import INDICES, is_label, subscripts
from symlt.drafts.formulas.nodes import Node, Row, has_sign, lone, rewritten, show, split, symbols, walk
from symlt.drafts.formulas.scope import VARIANCE, Definition
from symlt.drafts.formulas.spelling import words
from symlt.drafts.formulas.statements import ORDER, Chain, chain
from symlt.drafts.formulas.syntax import parse

REVALUED = "its symbols may have taken other values"
MIN_ENERGY = 5  # signs and symbols in the formula of a function E(w)
_UNIT_RANGE = re.compile(r"[01]|0\.\d+|1/\d+|frac\(1, \d+\)")
_OWN_PI = re.compile(r"(?<![\w.])1-pi(?![\w/])|(?<!\w)pi(_|\([a-z]+∣)")
_OWN_E = re.compile(r"^e=(\d+|-[\d.]+)$|(\b|bb_)(E|V|[Vv]ar|[Cc]ov)[(\[](\w+,)?(\w+ )?e(\^2)?[)\],∣]")
_REAL_PARAMETERS = words("a b c p q alpha beta gamma delta epsilon eta lambda pi rho sigma tau")
_NOT_DEFINABLE = words("E bb_E bf_E P bb_P Pr Var var Cov cov bb_V det Tr tr trace Trace rank")


@dataclass(eq=False)
class Fact:
    """`kind` is one of:

    hypothesis, definition; trait, shape, range (of a symbol); span (of an index); claim (an earlier step);
    lapsed (a condition of an earlier sentence); aside (said in words that are not understood).
    """

    kind: str
    names: frozenset[str]
    origin: Statement
    chain: Chain | None = None
    definition: Definition | None = None
    trait: str = ""
    key: str = ""
    rows: tuple[Row, ...] = ()
    over: list[Chain] = field(default_factory=list)  # "for all" ranges that belong to this hypothesis
    domain: Chain | None = None  # where a property of a function is said to hold, as a condition on "point X"
    is_general: bool = True  # whether what it says of x_i, with i left open, may be meant of every i
    is_rule: bool = False  # whether it surely is
    is_special: bool = False  # whether it is the condition of a special case
    is_told: bool = False  # whether a letter's value is only spoken of, as in "near x = 0", and not supposed
    has_unit: bool = False  # whether words after a defined value give it a unit or a scale, as in "7 billion"
    is_lasting: bool = False  # a definition with a name that is not likely to be reused, or the trace of old facts
    cue: str = ""  # the role of the statement that gave it
    life: str = "block"  # or paragraph, or sentence
    paragraph: int = 0
    link: "Link | None" = None  # the step that stated it, where its verdict matters

    @cached_property
    def signature(self) -> tuple[str, ...]:
        """The same for facts that give one trait, shape or range."""
        return self.kind, self.trait, self.key, *map(show, self.rows)

    @property
    def is_condition(self) -> bool:
        """Whether it is a hypothesis, a value, or that a letter is whole: what a case may suppose."""
        if self.definition:
            return is_closed(self.definition.body)
        return self.kind == "hypothesis" or (self.trait == "integer" and self.key in self.names)

    @property
    def is_assumed(self) -> bool:
        return self.kind == "definition" or self.is_condition

    @property
    def line(self) -> int:
        row = self.origin.chain.row
        return self.origin.formula.source.place(row[0].start)[0] if row else 1


@dataclass
class Objective:
    """A formula that is said to be least, greatest, flat or zero at some value of a letter."""

    formula: Row
    letter: Row
    aim: str  # min, max, flat or zero
    within: Row = ()  # the range under an argmin, or in the words
    is_named: bool = True  # whether the text says which formula it means


@dataclass(eq=False)
class Link:
    """One relation sign with its two sides, and all that the text has said before it."""

    statement: Statement
    at: int
    role: str  # given, claim, or tentative: a claim if it is proved, and otherwise given
    cue: str = ""
    facts: tuple[Fact, ...] = ()
    premise: Chain | None = None  # what it follows from, by ⇒, ⇔ or in words
    premise_in: Statement | None = None
    both_ways: bool = False
    objective: Objective | None = None  # what the value that it gives is said to achieve
    is_worded: bool = False  # whether words, and no arrow, tie it to its premise or objective
    caution: str = ""  # why it is not to be refuted
    indirect: str = ""  # words that put it in a proof by contradiction
    hidden: tuple[str, ...] = ()  # words of its passage that may carry a hypothesis which was not understood
    some: frozenset[str] = frozenset()  # its letters that "for some" binds
    between: tuple[Row, ...] = ()  # the ends, if its sentence says "between a and b"
    words: str = ""  # its sentence and the one before
    prose: list[Sentence] = field(default_factory=list)  # its section's; its verdict may rest on those up to the next
    place: int = 0  # that of its own among them
    provisos: tuple[Statement, ...] = ()  # conditions that are mentioned around it
    uses: tuple[str, ...] = ()  # lemmas named in comments
    rounded: frozenset[str] = frozenset()  # the numbers that the text has given as rounded
    paragraph: int = 0
    section: int = 0
    haste: int = 0  # the higher, the shorter the search for its proof

    @cached_property
    def chain(self) -> Chain:
        return self.statement.chain.link(self.at)

    @property
    def sign(self) -> Node:
        return self.statement.chain.signs[self.at]


@cache
def _pattern(latex: str) -> Row:
    return parse(expanded(latex, {}))


def put(row: Row, values: dict[str, Row]) -> Row:
    """The row with rows for some of its letters."""

    def change(node: Node) -> Row:
        if (value := values.get(node.text)) is None:
            return (node,)
        return value if node.plain else (node._replace(kind="group", text="()", parts=(value,)),)

    return rewritten(row, change)


def template(latex: str, **values: Row) -> Chain:
    """The statement `latex`, with rows put for some of its letters."""
    return chain(put(_pattern(latex), values))


def _shifted(index: Row) -> tuple[str, int]:
    """`t + 1` as t and 1."""
    if len(index) == 3 and index[1].sign in ("+", "-") and index[2].text.isdigit() and index[2].plain:
        return show(index[:1]), int(index[1].sign + index[2].text)
    return show(index), 0


def index_rows(node: Node, above: bool = False) -> list[Row]:
    """What stands below a symbol, and in brackets above it; if `above`, without brackets too."""
    group = lone(node.sup, "group")
    upper = group.inside if group and group.text == "()" else node.sup if above else ()
    return [*(subscripts(node.sub) if node.sub else []), *([upper] if upper else [])]


def counts_above(node: Node, body: Row) -> bool:
    """Whether x^{k+1} = … numbers iterates: its right side has x^k."""
    letter, shift = _shifted(node.sup)
    return shift == 1 and letter in INDICES and any(n.text == node.text and show(n.sup) == letter for n in walk(body))


def _is_parameter(letter: str, body: Row, has_others: bool) -> bool:
    """Whether a subscript on the left of a definition stands for any index, as a does in Δ_a = μ* − μ_a."""
    if letter in INDICES or (has_others and letter in {*"abch"} & symbols(body)):
        return True
    places = (node.sub + node.sup * (node.kind == "name") for node in walk(body))
    uses = [node for node in walk(body) if node.text == letter]
    is_arm = letter == "a" and len(uses) == sum(n.text == "()" and show(n.inside) == letter for n in walk(body)) > 0
    return is_arm or (bool(re.fullmatch("[a-hpquvxyTNKM]", letter)) and letter in symbols(*places))


def _is_energy(node: Node, group: Node, body: Row) -> bool:
    """Whether E(w) = … defines a function. An expectation would not depend on what it averages over."""
    letter = show(group.inside)
    averaged = {"E", "sum", "int", *_NOT_DEFINABLE} & {
        n.text for n in walk(body) if not n.sub or letter in symbols(n.sub)
    }
    is_used = letter.removeprefix("bf_") in ("a", "theta", "beta") and letter in symbols(body)
    is_free = (is_used or letter in ("w", "bf_w")) and not averaged and len(walk(body)) > MIN_ENERGY
    return node.text == "E" and (is_free or show(node.sub).isdigit())


def head(side: Row, body: Row = ()) -> Definition | None:
    """What `side = body` would define: a symbol, perhaps with indices and parameters."""
    if not side or len(side) > 2 or side[0].kind not in ("symbol", "name", "accent", "text"):
        return None
    node = side[0]
    key = node.text if node.kind != "accent" else show((node.bare(),))
    above = index_rows(node._replace(sub=()), counts_above(node, body))
    if is_label(node.sup):
        key, above = f"{key}^{show(node.sup)}", []
    elif above and show(above[0]).isdigit() and not node.sub:  # x^{(0)} is x_0
        node, above = node._replace(sub=above[0]), []
    elif node.sup and not (above and _shifted(above[0])[0] in INDICES):
        return None
    places = [_shifted(index) for index in index_rows(node._replace(sup=()))]
    is_real = (
        len(side) == 2
        and show(node.sub) in _REAL_PARAMETERS & symbols(body)
        and not _is_parameter(show(node.sub), body, False)
    )
    is_last = len(places) == 1 and places[0][0] in ("m", "n") and is_closed(body)  # F_m = 1 gives one value
    is_general = all(_is_parameter(letter, body, len(places) > 1) and shift >= 0 for letter, shift in places)
    if is_last or not (is_real or is_general):
        key, places = f"{key}_{show(node.sub)}", []
    places += map(_shifted, above)
    indices = tuple(letter for letter, _ in places)
    if len(set(indices)) < len(indices) or sum(bool(shift) for _, shift in places) > 1:
        key, places, indices = f"{key}_{show(node.sub)}", [], ()
    clock, shift = next(((at, shift) for at, (_, shift) in enumerate(places) if shift), (None, 0))
    found = Definition(
        node.text, key + "_" * bool(indices) + "'" * node.primes, indices, None, clock=clock, shift=shift
    )
    if len(side) == 1:
        return found
    found = found._replace(is_real=is_real)
    group = side[1]
    is_mass = show(side) in ("P(k)", "P(n)") and symbols(side) & symbols(body) == symbols(side[1:])
    if (
        group.text != "()"
        or not group.plain
        or (node.text in _NOT_DEFINABLE and not _is_energy(node, group, body) and not is_mass)
        or (node.text == "Gamma" and any(n.sign == "!" for n in walk(body)))
        or (
            node.kind == "name"
            and node.text.islower()
            and len(node.text) < 5
            and node.text not in ("kl", "err", "loss", "relu")
            and not (node.text in ("sign", "sgn") and any(n.kind == "table" for n in walk(body)))
        )
    ):
        return None
    if node.text in ("D", "V", "SD") and show(group.inside) in {*"XYZ"} - symbols(body) and body:  # a variance
        return None
    parameters = split(group.inside, (",", ";", "∣", "‖"))
    if not all(((p := lone(row)) and not p.sup) or show(row) == VARIANCE for row in parameters):
        return None
    names = tuple(map(show, parameters))
    return found._replace(parameters=names) if len(set(names)) == len(names) else None


def _clock(found: Definition, earlier: list[list[Row]]) -> int | None:
    """The place of the index in which each member of the family that the body uses comes before the one defined."""
    for at, letter in enumerate(found.indices):
        steps = [_shifted(indices[at]) for indices in earlier if len(indices) == len(found.indices)]
        is_before = all(other == letter and shift < found.shift for other, shift in steps)
        if found.clock in (None, at) and len(steps) == len(earlier) and is_before:
            return at
    return None


def fixes_a_part(left: Row, right: Row) -> bool:
    """Whether an equation gives only some members of a family, as w_{1,i} = 1, w_ii = 0 and x_{n+1} = x_1 do."""
    place = show(left[0].sub).replace(" ", "") if len(left) == 1 and left[0].kind == "symbol" else ""
    if re.fullmatch(r"[nm]\+1", place):
        return place[0] not in symbols(right)
    is_first = is_closed(right) and re.fullmatch("[01],[ijk]|[ijk],?[01]", place)
    return bool(is_first or re.fullmatch(r"([ijk]),?\1", place))


def definition(left: Row, right: Row) -> Definition | None:
    found = head(left, right)
    if found is None or not right or has_sign(right, (",",)) or (found.parameters and is_closed(right)):
        return None
    if (is_closed(right) and found.clock is not None) or fixes_a_part(left, right):
        return None
    marked = [n.text for side in left[1:] for n in side.inside if n.sub or re.match("(hat|bar|tilde)_", n.text)]
    if not {*marked} <= symbols(right) or any(name.endswith("_star") for name in found.parameters or ()):
        return None  # F(x_1) = c gives one value, and so does f(x*) = …
    node = left[0]
    own = [
        n
        for n in walk(right)
        if (n.kind, n.text) == (node.kind, node.text)
        and (n.sub != () or not node.sub)
        and (n.primes == node.primes or len(left) > 1)
        and n.primes >= node.primes
        and (show(n.sub) == show(node.sub) or (found.indices and not show(n.sub).isdigit()))
        and not (len(found.indices) == 1 and found.clock is None and len(index_rows(n)) == 2 > len(index_rows(node)))
    ]
    clock = _clock(found, [index_rows(n, counts_above(node, right)) for n in own]) if own else found.clock
    uses = symbols(right) - {*found.indices, *(name.removesuffix("^2") for name in found.parameters or ())}
    return None if own and clock is None else found._replace(body=right, uses=uses, clock=clock)


def subjects(side: Row) -> list[Node]:
    """The symbols of `a, b` or of `x_1, …, x_n`; none if the side is anything else."""
    items = [item for item in split(side, (",", "…")) if item]
    nodes = [
        node
        for item in items
        if (node := lone(item)) and (not node.sup or is_label(node.sup) or show(node.sup)[0] == "(")
    ]
    return nodes if len(nodes) == len(items) else []


def defines(stated: Chain) -> bool:
    return bool(stated.signs) and stated.signs[0].text in "=≡≔" and definition(*stated.sides[:2]) is not None


def is_range(statement: Chain) -> bool:
    """Whether a statement only places symbols: `0 < p < 1`, `x ∈ [a, b]`, `i = 1, …, n`, `m ≥ d ≥ 1`."""
    if statement.is_range is None:
        statement.is_range = _is_range(statement)
    return statement.is_range


def _is_range(statement: Chain) -> bool:
    signs = {sign.text for sign in statement.signs}
    if signs & {"∈", "∼", "⊂", "∉", "≻", "⪰", "≺", "⪯", "→"}:
        items = split(statement.sides[0], (",",))
        is_plain = all(subjects(item) or called(item) for item in items) or subjects(statement.sides[0])
        return bool(is_plain) or signs <= {"⊂", "∼", "→"} or len(statement.sides[0]) == 1
    if signs == {"="}:
        return bool(subjects(statement.sides[0])) and has_sign(statement.sides[-1], (",",))
    small = all(len(list(walk(side))) <= 4 or subjects(side) for side in statement.sides)
    is_placed = any(subjects(side) or show(side) == "sigma^2" for side in statement.sides)
    return bool(signs) and signs <= ORDER | {"≠"} and small and is_placed


def called(side: Row) -> Node | None:
    """The p of p(x)."""
    is_call = len(side) == 2 and side[0].kind == "symbol" and side[1].text == "()" and side[1].plain
    return side[0] if is_call and subjects(side[1].inside) and side[0].text not in _NOT_DEFINABLE - {"P"} else None


def bounds_call(statement: Chain) -> bool:
    """Whether a statement only places the values of a function, as `p(x) > 0` does."""
    sides = [(node,) if (node := called(side)) else side for side in statement.sides]
    return (
        sides != statement.sides
        and is_range(Chain(sides, statement.signs))
        and sum(map(bool, map(called, statement.sides))) == 1
    )


def own_constants(statement: Chain) -> set[str]:
    """Which of π and e a statement shows to be variables, as π ≤ 1/2, e = 1, E[e], 1 − π, π(a | s) and π_θ do."""
    shown = [show(side) for side in statement.sides]
    is_placed = any(sign.text in "∈∼" for sign in statement.signs) or any(_UNIT_RANGE.fullmatch(s) for s in shown)
    found: set[str] = {name for name in ("pi", "e") if name in shown and is_placed}
    found |= {"pi"} if re.search(r"∼(Be|Bin|Cat|Geo|Mult)\w*\((\w+,)?pi\)", show(statement.row)) else set()
    found |= {"e"} if _OWN_E.search(show(statement.row)) else set()
    return found | {"pi"} if any(map(_OWN_PI.search, shown)) else found


def is_closed(*rows: Row) -> bool:
    """Whether only numbers occur, apart from e, π and the indices of sums."""
    bound = {
        n.sub[0].text for row in rows for n in walk(row) if n.kind == "name" and n.text in ("sum", "prod") and n.sub
    }
    named = any(node.kind == "text" for row in rows for node in walk(row))
    return all(rows) and not named and symbols(*rows) <= {"e", "pi", *bound}
