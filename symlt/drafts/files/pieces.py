"""What a draft is made of, whatever its format."""

import re
from typing import NamedTuple

from symlt.drafts.files.source import Source
from symlt.drafts.files.tokens import Macros, Token


class Formula(NamedTuple):
    """The tokens of one formula, with macros expanded. `problem` says why they are incomplete."""

    source: Source
    tokens: list[Token]
    display: bool
    macros: Macros
    problem: str = ""
    is_aside: bool = False  # whether it stands in a footnote or a caption


class Mark(NamedTuple):
    """Structure. `kind` is one of:

    prose; paragraph; item; heading (`level` from 1); open and close (of a theorem, proof, definition or example);
    break (a rule or a new slide) and run-in (the title of a paragraph), which end a train of thought;
    title (what follows, up to a paragraph, is the text of a heading or block that has formulas in it);
    begin and end (of any environment: its name and title); qed; label; reference; directive (the words after `symlt:`).
    """

    kind: str
    text: str = ""
    level: int = 0
    source: Source | None = None
    offset: int = 0
    names: tuple[str, ...] = ()  # of a theorem, or of the one that a proof is said to be of; the most exact first


Piece = Formula | Mark

_BLOCKS = {
    "theorem": "theorem thm lemma lem proposition prop prp corollary cor claim fact conjecture cnj property "
    "定理 補題 命題 系 引理 命题 推论 性质",
    "proof": "proof pf solution sol answer 証明 证明 解答 解",
    "definition": "definition defn def dfn defi notation 定義 定义",
    "assumption": "assumption assump asm 仮定 假设",
    "example": "example exm ex eg exercise exr problem question q remark rem rmk 例 例題 例题 問題 问题 演習 习题 注意",
}
BOXES = "note|tip|hint|important|warning|caution|admonition|callout|margin|sidebar|dropdown|card|aside"
BLOCKS = {word: kind for kind, words in _BLOCKS.items() for word in words.split()}


def names_in(title: str) -> tuple[str, ...]:
    """What tells a theorem apart in "Lemma 2", "thm" or "Proof of Theorem \\ref{main}"."""
    words = re.findall(
        r"([a-z]+|定理|補題|引理|命[題题]|推论)[\s~*]*(\d+(?:\.\d+)*)?", re.sub(r"\\\w+\{.*?\}", "", title.lower())
    )
    named = [(word[:2], number) for word, number in words if BLOCKS.get(word) == "theorem"][:1]
    return (*re.findall(r"ref\{([^}]*)\}", title), *(name for word, number in named for name in (word + number, word)))
