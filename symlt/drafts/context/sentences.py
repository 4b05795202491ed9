"""Pieces → sentences, in which each statement of a formula stands among the words."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from symlt.drafts.files.pieces import BLOCKS, BOXES, Formula, Mark, Piece, names_in
from symlt.drafts.formulas.nodes import Node, Unread, show
from symlt.drafts.formulas.spelling import respell
from symlt.drafts.formulas.statements import COMPARISONS, Chain, statements
from symlt.drafts.formulas.syntax import parse

FIRST_SLOT = 0xF0000  # statement k of a sentence is the private character FIRST_SLOT + k in its text
SLOT = "[\U000f0000-\U000ffffd]"
MAX_STATEMENTS = 400  # in one sentence
MAX_SENTENCE, _RUN = 4_000, 200  # characters of its prose, and how often they are counted

_END = re.compile(
    r"(?<!\b[A-Za-z])(?<!\b(?:eq|cf|vs|al))(?<!\b(?:fig|thm|sec|eqs))(?<!\bresp)[.?!](?=\s|$|\) (?-i:[A-Z]))|。", re.I
)
_GOES_ON = re.compile(
    r"\s*([a-z,;)]|Here\b(?![^.$]*\b(?:however|instead|though|contrast|rather|restrict|speciali[sz]e)\b)|"
    r"(?:This|The(?: \w+)? (?:in)?equality) (?:follows from|holds (?:because|since|as|for|if|when)|uses)\b|这是因为|"
    r"Where\b|其中|这里|式中|此处|则|成立|时|ただし|但し|ここで|[でとをがになのはも]|より|から)"
)
_SUPPOSES = re.compile(
    r"(?:(?:suppose|assume|such that)(?: that)?|(?:suppose|assume|assumptions?)\b(?:(?!then).)*following.*|"
    r"following assumptions?|(?:假设|[以如]下(?:假设|条件))\S{0,6}|以下を仮定.*)[\s:]*$",
    re.I,
)
_PROOF_OF = re.compile(
    r"[\s*_>\[【]*(Proof of (the )?(main )?(?i:theorem|lemma|prop|cor|claim)|\w{1,2}\s*[\d.]+\s*(の証明|的证明))"
)
_BOX = re.compile(rf"({BOXES}|abstract|quote|quotation|table|figure)\b", re.I)
_FRAME = re.compile(r"(\w*box(ed)?|\w*framed|\w*shaded?|\w*block)\b", re.I)
_TITLE = re.compile(r"[\s*_>\[【]*([A-Za-z]+|[\u4e00-\u9fff]{1,2})[\s*_]*(\d[\d.]*|[.:(】\]]|\*\*|$)")


@dataclass(eq=False)
class Statement:
    chain: Chain
    formula: Formula
    problem: Unread | None = None  # why its formula could not be laid out
    labels: list[str] = field(default_factory=list)


@dataclass
class Sentence:
    text: str = ""
    statements: list[Statement] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    lead: str = ""  # the sentence before
    mark: str = ""  # that ends it
    paragraph: int = 0
    is_item: bool = False  # the first of an item of a list
    is_supposed: bool = False  # as an item after "Suppose that"
    is_title: bool = False  # of a section or a block

    def add(self, statement: Statement) -> None:
        self.text += chr(FIRST_SLOT + len(self.statements))
        self.statements.append(statement)

    @property
    def spelled(self) -> str:
        """The text with its formulas in place."""
        return re.sub(SLOT, lambda slot: show(self.at(slot[0]).chain.row), self.text)

    def at(self, slot: str) -> Statement:
        return self.statements[ord(slot) - FIRST_SLOT]

    def beside(self, statement: Statement) -> tuple[str, str]:
        return self.around(self.statements.index(statement))

    def around(self, number: int) -> tuple[str, str]:
        before, _, after = self.text.partition(chr(FIRST_SLOT + number))
        return before, after


def any_of(english: str, unspaced: str) -> re.Pattern[str]:
    """Whole words, and strings of the languages that are written without spaces."""
    return re.compile(rf"\b(?:{english})\b|{unspaced}", re.I)


def gist(words: str) -> str:
    """Part of a sentence, as a message quotes it."""
    return " ".join(re.sub(SLOT, "…", words).split()).strip("… ")[:60]


def title(text: str) -> str:
    """The kind of block that a paragraph such as "Theorem 2." or "証明." opens."""
    if _PROOF_OF.match(text):
        return "proof"
    found = _TITLE.match(text)
    return BLOCKS.get(found[1].lower(), "") if found and (len(found[1]) > 4 or not found[1].isascii()) else ""


def _opening(text: str) -> Mark:
    is_named = title(text) == "theorem" or _PROOF_OF.match(text)
    return Mark("open", title(text), level=1, names=names_in(text[:40]) if is_named else ())


def items(formula: Formula) -> list[Statement | str]:
    """A formula's statements and words. One that cannot be laid out keeps its relation signs, to be reported."""
    try:
        if formula.problem:
            raise Unread(formula.problem)
        return [
            Statement(item, formula) if isinstance(item, Chain) else item for item in statements(parse(formula.tokens))
        ]
    except Unread as error:
        signs = [Node("sign", *token) for token in respell(formula.tokens) if token.text in COMPARISONS]
        return [Statement(Chain([()] * (len(signs) + 1), signs), formula, error)]


def _merged(pieces: list[Piece]) -> Iterator[Piece]:
    run: list[str] = []
    for piece in [*pieces, Mark("paragraph")]:
        if isinstance(piece, Mark) and piece.kind == "prose":
            run.append(piece.text)
            continue
        if run:
            yield Mark("prose", re.sub(SLOT, "", unicodedata.normalize("NFKC", "".join(run).replace("．", "。"))))
            run = []
        yield piece


class _Splitter:
    def __init__(self) -> None:
        self.out: list[Sentence | Mark] = []
        self.current = Sentence()
        self.broken = True  # a blank line has been passed, and nothing after it
        self.after_display = False
        self.last: Statement | None = None  # the chain that a display which starts with a relation would continue
        self.labels: list[str] = []
        self.supposes = False  # whether the items of this list are hypotheses
        self.since_item = MAX_STATEMENTS  # how many sentences have ended since one

    def end(self) -> None:
        if self.current.text.strip():
            self.current.is_item = not self.since_item
            self.current.is_supposed = self.supposes and self.current.is_item
            self.since_item += 1
            self.out.append(self.current)
            self.current = Sentence(lead=self.current.text)

    def structure(self, mark: Mark) -> None:
        self.end()
        if mark.kind == "item":
            if self.since_item > 1 or _SUPPOSES.search(self.current.lead):
                self.supposes = bool(_SUPPOSES.search(self.current.lead))
            self.since_item = 0
        elif mark.kind != "paragraph":
            self.since_item = MAX_STATEMENTS
        self.out.append(mark)
        self.after_display = False
        if mark.kind in ("heading", "open", "close"):
            self.current, self.last, self.broken = Sentence(), None, mark.kind != "open"

    def paragraph(self) -> None:
        if self.current.is_title:  # which is no part of what follows
            self.out.append(self.current)
            self.current, self.after_display = Sentence(references=self.current.references), False
        else:
            self.broken = True

    def label(self, mark: Mark) -> None:
        self.labels.append(mark.text)
        before = [part for part in self.out[-2:] if not (isinstance(part, Sentence) and part.is_title)]
        if not self.current.text.strip() and before and getattr(before[-1], "kind", "") == "open":
            self.out.append(mark)  # that of the block

    def _extend(self, text: str) -> None:
        for start in range(0, len(text), _RUN):
            if len(self.current.text) > MAX_SENTENCE:
                self.end()
            self.current.text += text[start : start + _RUN]

    def prose(self, text: str) -> None:
        if not text.strip() or self.current.is_title:
            self.current.text += text if text.strip() else " "
            return
        if self.after_display and _GOES_ON.match(text):
            if not self.current.text.strip() and self.out and isinstance(previous := self.out[-1], Sentence):
                self.current = previous
                self.out.pop()
        elif self.broken and title(text):
            self.structure(_opening(text))
        elif self.broken and not self.after_display:
            self.structure(Mark("paragraph"))
        elif self.after_display and (self.broken or re.match(r"\s*[A-Z]", text)):
            self.end()
        self.broken = self.after_display = False
        *whole, rest = _END.split(text := re.sub(r"[\s*]+", " ", text))
        for part, mark in zip(whole, _END.findall(text), strict=True):
            self._extend(part)
            self.current.mark = mark
            self.end()
        self._extend(rest)
        if re.search("[□∎■]|Q\\.?E\\.?D|証明終|证毕", text):
            self.structure(Mark("qed"))

    def formula(self, formula: Formula) -> None:
        if self.broken and not formula.display:
            self.structure(Mark("paragraph"))
        found = items(formula)
        for at, item in enumerate(found):
            if item == "□":
                self.structure(Mark("qed"))
            elif item == "." or len(self.current.statements) > MAX_STATEMENTS:
                self.end()
            if isinstance(item, Statement):
                self.statement(item, at == 0)
            elif item not in (".", "□"):
                self.current.text += f" {re.sub(SLOT, '', item)} "
            if isinstance(item, Statement) and at + 1 < len(found) and isinstance(found[at + 1], Statement):
                self.current.text += " ; "
        self.broken, self.after_display = False, formula.display

    def statement(self, new: Statement, is_first: bool) -> None:
        last, chain = self.last, new.chain
        if is_first and last and not new.problem and last.formula.source is new.formula.source:
            if last.chain.signs and not last.chain.sides[-1] and self.after_display:
                chain.signs[:0], chain.sides[:0] = [last.chain.signs.pop()], [last.chain.sides[-2]]
                last.chain.sides.pop()
            elif not chain.sides[0] and chain.signs and new.formula.display:
                chain.sides[0] = last.chain.sides[-1]
            last.chain.changed()
            chain.changed()
        if new.formula.display and not new.problem and (chain.signs or is_first):
            self.last = new if is_first or not last or len(chain.row) > 5 else last
            new.labels, self.labels = self.labels, []
        self.current.add(new)


def is_aside(mark: Mark) -> bool:
    """Whether an environment stands beside the text."""
    return bool(_BOX.match(mark.text))


def is_box(mark: Mark) -> bool:
    """Whether it does so, or is only framed, as the text's own assumptions may be."""
    return is_aside(mark) or bool(_FRAME.match(mark.text))


def sentences(pieces: list[Piece]) -> list[Sentence | Mark]:
    """The sentences, among the marks that give the structure."""
    splitter = _Splitter()
    for piece in _merged(pieces):
        if isinstance(piece, Formula):
            splitter.formula(piece)
        elif piece.kind == "prose":
            splitter.prose(piece.text)
        elif piece.kind == "paragraph":
            splitter.paragraph()
        elif piece.kind == "title":
            splitter.current.is_title, splitter.broken = True, False
        elif piece.kind == "reference":
            splitter.current.references += piece.text.split(",")
        elif piece.kind == "label":
            splitter.label(piece)
        elif piece.kind in ("directive", "begin", "end", "break", "run-in"):
            if piece.kind == "end" and is_aside(piece):
                splitter.end()
            splitter.out.append(piece)
        elif piece.kind == "heading" and title(piece.text):
            splitter.structure(_opening(piece.text))
            splitter.broken = False
        else:
            splitter.structure(piece)
    splitter.end()
    return splitter.out
