"""What a text has said so far, and the shapes of statement that say it."""

import re
from dataclasses import dataclass, field
from functools import cache

from symlt.drafts.context.sentences import Sentence, Statement
from symlt.drafts.files.tokens import expanded
from symlt.drafts.formulas.names import INDICES, is_label, subscripts
from symlt.drafts.formulas.nodes import Node, Row, has_sign, lone, show, split, symbols, walk
from symlt.drafts.formulas.scope import Definition
from symlt.drafts.formulas.spelling import words
from symlt.drafts.formulas.statements import ORDER, Chain, chain
from symlt.drafts.formulas.syntax import parse

_UNIT_RANGE = re.compile(r"[01]|0\.\d+|1/\d+|frac\(1, \d+\)")
_OWN_PI = re.compile(r"(?<![\w.])1-pi(?![\w/])|(?<!\w)pi(_|\([a-z]+∣)")
_NOT_DEFINABLE = words("E bb_E bf_E P bb_P Pr Var var Cov cov bb_V det Tr tr")


@dataclass(eq=False)
class Fact:
    """`kind` is one of:

    hypothesis, definition; trait, shape, range (of a symbol); claim (an earlier step);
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
    cue: str = ""  # the role of the statement that gave it
    life: str = "block"  # or paragraph, or sentence
    paragraph: int = 0
    link: "Link | None" = None  # the step that stated it, where its verdict matters

    @property
    def line(self) -> int:
        row = self.origin.chain.row
        return self.origin.formula.source.place(row[0].start)[0] if row else 1


@dataclass(eq=False)
class Link:
    """One relation sign with its two sides, and all that the text has said before it."""

    statement: Statement
    at: int
    role: str  # given, claim, or tentative: a claim if it is proved, and otherwise given
    cue: str = ""
    facts: tuple[Fact, ...] = ()
    premise: Chain | None = None  # what it follows from by ⇒ or ⇔
    both_ways: bool = False
    caution: str = ""  # why it is not to be refuted
    hidden: tuple[str, ...] = ()  # words of its passage that may carry a hypothesis which was not understood
    some: frozenset[str] = frozenset()  # its letters that "for some" binds
    between: tuple[Row, ...] = ()  # the ends, if its sentence says "between a and b"
    words: str = ""  # its sentence and the one before
    prose: list[Sentence] = field(default_factory=list)  # the sentences of its section
    place: int = 0  # that of its own among them
    uses: tuple[str, ...] = ()  # lemmas named in comments
    rounded: frozenset[str] = frozenset()  # the numbers that the text has given as rounded
    paragraph: int = 0
    section: int = 0
    effort: tuple[int, int] = (0, 0)  # the depth and work that its proof search may have

    @property
    def chain(self) -> Chain:
        return self.statement.chain.link(self.at)

    @property
    def sign(self) -> Node:
        return self.statement.chain.signs[self.at]


@cache
def _pattern(latex: str) -> Row:
    return parse(expanded(latex, {}))


def _put(row: Row, values: dict[str, Row]) -> Row:
    result: list[Node] = []
    for node in row:
        if node.kind == "symbol" and node.text in values:
            result += values[node.text]
        else:
            parts = tuple(_put(part, values) for part in node.parts)
            result.append(node._replace(parts=parts, sub=_put(node.sub, values), sup=_put(node.sup, values)))
    return tuple(result)


def template(latex: str, **values: Row) -> Chain:
    """The statement `latex`, with rows put for some of its letters."""
    return chain(_put(_pattern(latex), values))


def head(side: Row) -> Definition | None:
    """What `side = …` would define: a symbol, perhaps with indices and parameters."""
    if not side or len(side) > 2 or side[0].kind not in ("symbol", "name", "accent", "text"):
        return None
    node, indices = side[0], list[str]()
    key = node.text if node.kind != "accent" else show((node.bare(),))
    above = lone(node.sup, "group")
    if is_label(node.sup):
        key += f"^{show(node.sup)}"
    elif above and above.text == "()" and show(above.inside) in INDICES:
        indices = [show(above.inside)]
    elif node.sup:
        return None
    below = [show(index) for index in subscripts(node.sub)] if node.sub else []
    if below and set(below) <= INDICES:
        indices = below + indices
    elif node.sub:
        key += f"_{show(node.sub)}"
    key += "_" * bool(indices) + "'" * node.primes
    if len(side) == 1:
        return Definition(key, tuple(indices), None, ())
    group = side[1]
    if (
        group.text != "()"
        or not group.plain
        or node.text in _NOT_DEFINABLE
        or (
            node.kind == "name"
            and node.text.islower()
            and len(node.text) < 5
            and node.text not in ("kl", "err", "loss", "relu")
        )
    ):
        return None
    parameters = split(group.inside, (",", ";", "∣", "‖"))
    if not all((p := lone(row)) and not p.sup and not p.primes for row in parameters):
        return None
    names = tuple(map(show, parameters))
    return Definition(key, tuple(indices), names, ()) if len(set(names)) == len(names) else None


def definition(left: Row, right: Row) -> Definition | None:
    found = head(left)
    if found is None or not right or has_sign(right, (",",)) or (found.parameters and is_closed(right)):
        return None
    is_recursive = any(
        n.text == left[0].text
        and (n.sub != () or not left[0].sub)
        and (n.primes == left[0].primes or len(left) > 1)
        and n.primes >= left[0].primes
        and (show(n.sub) == show(left[0].sub) or found.indices)
        for n in walk(right)
        if n.kind == left[0].kind
    )
    return None if is_recursive else found._replace(body=right)


def subjects(side: Row) -> list[Node]:
    """The symbols of `a, b` or of `x_1, …, x_n`; none if the side is anything else."""
    items = [item for item in split(side, (",", "…")) if item]
    nodes = [
        node
        for item in items
        if (node := lone(item)) and (not node.sup or is_label(node.sup) or show(node.sup)[0] == "(")
    ]
    return nodes if len(nodes) == len(items) else []


def is_range(statement: Chain) -> bool:
    """Whether a statement only places symbols: `0 < p < 1`, `x ∈ [a, b]`, `i = 1, …, n`, `m ≥ d ≥ 1`."""
    signs = {sign.text for sign in statement.signs}
    if signs & {"∈", "∼", "⊂", "∉", "≻", "⪰", "→"}:
        return bool(subjects(statement.sides[0])) or signs <= {"⊂", "∼", "→"} or len(statement.sides[0]) == 1
    if signs == {"="}:
        return bool(subjects(statement.sides[0])) and has_sign(statement.sides[-1], (",",))
    small = all(len(list(walk(side))) <= 4 or subjects(side) for side in statement.sides)
    return bool(signs) and signs <= ORDER | {"≠"} and small and any(map(subjects, statement.sides))


def own_constants(statement: Chain) -> set[str]:
    """Which of π and e a statement shows to be variables, as π ≤ 1/2, e ∈ E, 1 − π, π(a | s) and π_θ do."""
    shown = [show(side) for side in statement.sides]
    is_placed = any(sign.text in "∈∼" for sign in statement.signs) or any(_UNIT_RANGE.fullmatch(s) for s in shown)
    found: set[str] = {name for name in ("pi", "e") if name in shown and is_placed}
    return found | {"pi"} if any(map(_OWN_PI.search, shown)) else found


def is_closed(*rows: Row) -> bool:
    """Whether only numbers occur, apart from e, π and the indices of sums."""
    bound = {
        n.sub[0].text for row in rows for n in walk(row) if n.kind == "name" and n.text in ("sum", "prod") and n.sub
    }
    named = any(node.kind == "text" for row in rows for node in walk(row))
    return all(rows) and not named and symbols(*rows) <= {"e", "pi", *bound}
