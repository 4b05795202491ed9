"""Markdown and its kin: blank out what is not writing, and find the structure. Every position stays as it was."""

import re
from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING

from symlt.drafts.files.pieces import BLOCKS, BOXES, Mark
from symlt.drafts.files.source import Source

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

FRONT_MATTER = re.compile(r"\A---[ \t]*\n(\w[^\n]*:.*?)\n(---|\.\.\.)[ \t]*$", re.S | re.M)
_BOX = re.compile(rf"\W*({BOXES})\b(?! that)", re.I)
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_NUMBERED = re.compile(r"(\d+(?:\.\d+)+|第\s*\d+\s*[章節节])\.?\s+([^$。]{1,60})$")
_DIVISION = re.compile(r"\s*:{3,}(.*)")
_RULE = re.compile(r" {0,3}(([-*_]) *(\2 *){2,}|<hr */?>\s*)")
_RUN_IN = re.compile(r"(\*\*|__)([^*_$]{1,60}?)(?:[.:。：]\1|\1(?:[.:。：]|\s*$))")
_MAX_NESTING = 8


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).disable(["inline", "lheading", "reference"])


def _block(info: str) -> str:
    words = re.findall(r"[a-z]+", re.sub(r'"[^"]*"', "", info.lower()))
    return next((BLOCKS[word] for word in words[:3] if word in BLOCKS), "")


class Layout:
    """`text` is the source with code blanked out, and `marks` holds the structure that starts at a line's offset."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.marks: dict[int, list[Mark]] = defaultdict(list)
        self._lines = FRONT_MATTER.sub(lambda found: re.sub(".", " ", found[0]), source.text).split("\n")
        self._code(0, len(self._lines), 0)
        self._structure()
        self.text = "\n".join(self._lines)

    def _put(self, line: int, text: str = "") -> None:
        self._lines[line] = text.ljust(len(self._lines[line]))

    def _mark(self, line: int, mark: Mark) -> None:
        self.marks[self._source.starts[line]].append(mark)

    def _box(self, start: int, end: int, name: str = "aside") -> None:
        """`end` is the line after it."""
        self._mark(start, Mark("begin", name))
        if end < len(self._lines):
            self._mark(end, Mark("end", name))

    def _indented_end(self, start: int) -> int:
        lines = range(start + 1, len(self._lines))
        return next((line for line in lines if self._lines[line][:1].strip()), len(self._lines))

    def _code(self, first: int, last: int, depth: int) -> None:
        for token in _parser().parse("\n".join(self._lines[first:last]).replace("\0", " ")):
            if token.map is None or token.type not in ("fence", "code_block", "blockquote_open"):
                continue
            start, end = first + token.map[0], min(first + token.map[1], last)
            if token.type == "fence":
                self._fence(token.info.strip(), start, end, depth)
            elif start and self._lines[start - 1].strip() and not self._lines[start].startswith("> "):
                continue
            elif token.type == "blockquote_open" and not self._inside_formula(start):
                self._box(start, end, "aside" if _BOX.match(self._lines[start]) else "box")
                for line in range(start, end):
                    self._lines[line] = re.sub(r"^(\s*>)+", lambda found: " " * len(found[0]), self._lines[line])
            elif (
                token.type == "code_block"
                and self._source.dialect == "markdown"
                and self._is_code(start, token.content)
            ):
                for line in range(start, end):
                    self._put(line)

    def _inside_formula(self, line: int) -> bool:
        before = "\n".join(self._lines[max(line - 60, 0) : line])
        before = re.split(r"\n\s*\n", before + "\n.")[-1]
        return before.count("$$") % 2 == 1 or before.count("\\begin{") > before.count("\\end{")

    def _is_code(self, line: int, content: str) -> bool:
        """Indented text is code, unless it is the body of a formula or of an admonition."""
        before = next((text for text in reversed(self._lines[max(line - 3, 0) : line]) if text.strip()), "")
        return not (re.search(r"\\[A-Za-z]{2}|\$\$", content) or re.match(r"\s*(!!!|\?\?\?|\$\$|:::)", before))

    def _fence(self, info: str, start: int, end: int, depth: int) -> None:
        closed = end - 1 > start and re.fullmatch(r"[\s>]*(`{3,}|~{3,})\s*", self._lines[end - 1])
        kind = _block(info) if info.startswith("{") and not re.match(r"\{(r|python|code|julia)\b", info) else ""
        is_math = re.match(r"\{?math\b", info)
        is_box = info.startswith("{") and bool(_BOX.match(info))
        if not (kind or is_math or is_box or re.match(r"\{=?latex", info)) or depth > _MAX_NESTING:
            for line in range(start, end):
                self._put(line)
            return
        for line in (start, end - 1) if closed else (start,):
            self._put(line, "$$" if is_math else "")
        for line in range(start + 1, end):
            if not re.match(r"\s*:[\w-]+:", self._lines[line]):
                break
            self._put(line, "{}" if is_math else "")
        if kind:
            self._mark(start, Mark("open", kind))
            self._mark(end - 1, Mark("close"))
        elif is_box:
            self._box(start, end)
        if not is_math:
            self._code(start + 1, end - bool(closed), depth + 1)

    def _close(self, start: int, info: str, line: int) -> None:
        if _block(info):
            self._mark(line, Mark("close"))
        elif _BOX.match(info) or "box" in info:
            self._box(start, line, "aside" if _BOX.match(info) else "box")

    def _structure(self) -> None:
        divisions: list[tuple[int, str]] = []
        for number, line in enumerate(self._lines):
            if found := _DIVISION.match(line):
                if found[1].strip():
                    divisions.append((number, found[1]))
                    if kind := _block(found[1]):
                        self._mark(number, Mark("open", kind))
                elif divisions:
                    self._close(*divisions.pop(), number)
                callout = re.search(r'callout.*title="([\w ]+)"', line)
                self._put(number, f"{callout[1]}." if callout else "")
            elif found := _HEADING.match(line):
                self._mark(number, Mark("heading", found[2], len(found[1])))
                self._put(number)
                if found[2].count("$") > 1 and not found[2].count("$") % 2 and number + 1 < len(self._lines):
                    self._put(number, found[2].rjust(len(line)))
                    self._mark(number, Mark("title"))
                    self._mark(number + 1, Mark("paragraph"))
            elif self._source.dialect == "text" and (found := _NUMBERED.match(line)) and not is_bare_formula(line):
                self._mark(number, Mark("heading", found[2], found[1].count(".") + 1))
                self._put(number)
            elif _RULE.fullmatch(line) and not self._lines[number - 1].strip():
                self._mark(number, Mark("break"))
                self._put(number)
            elif (found := _RUN_IN.match(line)) and not (number and self._lines[number - 1].strip()):
                self._mark(number, Mark("run-in", found[2]))
            elif line.startswith(("!!!", "???")):
                self._box(number, self._indented_end(number), "aside" if _BOX.match(line) else "box")
            elif found := re.match(r"\s*([-*+]|\d{1,2}[.)]|\|)\s", line):
                self._mark(number, Mark("item", found[1]))
            elif found := re.match(r"\s*<(/?)(details|aside)\b", line):
                self._mark(number, Mark("end" if found[1] else "begin", "aside"))


def is_bare_formula(line: str) -> bool:
    """Whether a line of plain text is LaTeX with no dollar signs around it."""
    if "$" in line or re.search(r"\\(begin\{(eq|align[*}]|gather|multline)|end\{(eq|align[*}])|[\[\]()])", line):
        return False
    if not re.search(r"[=<>≤≥≈]|\\(leq?|geq?|leqslant|geqslant|approx|neq?|lt|gt)(?![a-z])", line):
        return False
    bare = re.sub(r"\\(text|math|operatorname|begin|end|mbox|label|tag)[a-z]*\*?\{[^}]*\}|\\[A-Za-z]+", " ", line)
    has_words = re.search(r"[A-Za-z]{5}|\b(is|if|so|and|the|for|let|then|we|with)\b|[\u3040-\u9fff]|://|==", bare, re.I)
    return bool(re.search(r"[\\^_≤≥²]", line)) and not has_words
