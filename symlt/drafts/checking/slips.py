"""The slips that authors make, undone: each is a small edit of the step's own source text."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise, permutations, product

from symlt.drafts.checking.quoting import Edit
from symlt.drafts.context.facts import called
from symlt.drafts.formulas.binders import term_length
from symlt.drafts.formulas.nodes import Node, Row, lone, rows_in, show, span, split, walk
from symlt.drafts.formulas.statements import Chain

_REVERSED = {
    "<": ">", "≤": "≥", "≦": "≧", "⩽": "⩾", "<=": ">=", "\\lt": "\\gt", "\\le": "\\ge", "\\leq": "\\geq",
    "\\leqslant": "\\geqslant", "\\leqq": "\\geqq",
}  # fmt: skip
_REVERSED |= {new: old for old, new in _REVERSED.items()}
_PAIRS = (("sin", "cos"), ("sinh", "cosh"), ("max", "min"), ("sum", "prod"), ("cup", "cap"))
_OPPOSITES = {f"\\{old}": f"\\{new}" for pair in _PAIRS for old, new in (pair, pair[::-1])}
_CHANCES = ("p", "q", "\\theta", "\\mu")
_COUNTS = ("n", "m", "k", "N", "K", "T")
_CONSTANTS = ("e", "pi", "d")


def _values(row: Row) -> Iterator[Row]:
    """The rows in which a factor may be missing: no index, no limit of a sum, and no bare power."""
    yield row
    for node in row:
        is_power = node.kind != "name" and not node.sign and not lone(node.sup, "number")
        for part in (*node.parts, node.sup * is_power):
            yield from _values(part) if part else ()


def _terms(row: Row) -> Iterator[Row]:
    while row:
        length = term_length(row)
        yield row[:length]
        row = row[length:]


def _kind(factor: str) -> str:
    """Of the edit that puts in this factor, or takes it out."""
    return "factor" if re.fullmatch(r"[nmNTKe\W\d]*", re.sub(r"\\([dt]?frac|sqrt|left|right)", "", factor)) else "scale"


def _unsigned(term: Row) -> Row:
    return term[1:] if term[0].sign in ("+", "-") else term


class Slips:
    """`beside` is what else the author had before them, in the same source: the rest of a chain, and definitions."""

    def __init__(self, step: Chain, source: str, beside: Row = ()) -> None:
        self.step, self.source, self.beside = step, source, beside

    def text(self, row: Row) -> str:
        return self.source[slice(*span(row))]

    def _put(self, kind: str, row: Row, text: str) -> Edit:
        """Where TeX takes a single token, the new text needs braces."""
        start, end = span(row)
        is_single = re.search(
            r"([\^_]|\\[dt]?frac\s*(\d|\{[^{}]*\})?|\\sqrt)\s*$", self.source[max(start - 20, 0) : start]
        )
        if is_single and len(text) > 1 and not re.fullmatch(r"\\[A-Za-z]+", text):
            text = f"{{{text}}}"
        before = " " * bool(re.search(r"\\[A-Za-z]+$", self.source[max(start - 20, 0) : start]) and text[:1].isalpha())
        after = " " * bool(re.search(r"\\[A-Za-z]+$", text) and self.source[end : end + 1].isalpha())
        return Edit(kind, start, end, before + text + after)

    def _together(self, edits: list[Edit]) -> Iterator[Edit]:
        """Several, in the order of the text, as one."""
        if len(edits) > 1 and all(a.end <= b.start for a, b in pairwise(edits)):
            gaps = [self.source[a.end : b.start] for a, b in pairwise(edits)]
            text = "".join(edit.text + gap for edit, gap in zip(edits, [*gaps, ""], strict=True))
            yield Edit(edits[0].kind, edits[0].start, edits[-1].end, text)

    def _bracketed(self, row: Row) -> str:
        return (
            self.text(row)
            if term_length(row) == len(row) and row[0].sign != "-"
            else f"\\left({self.text(row)}\\right)"
        )

    def of_side(self, side: Row) -> Iterator[Edit]:
        """The likeliest first. Turning an inequality round counts as a change of sign on the right."""
        yield from self._signs(side)
        yield from self.of_sign("direction") if side is self.step.sides[1] else ()
        small = (self._constants, self._factors, self._exponents, self._indices, self._counts, self._symbols)
        for kind in (*small, self._complements, self._shifts, self._twins, self._shapes, self._letters_as_factors):
            yield from kind(side)

    def of_sign(self, kind: str) -> Iterator[Edit]:
        return (edit for edit in self._relation() if edit.kind == kind)

    def _relation(self) -> Iterator[Edit]:
        sign = self.step.signs[0]
        written = self.text((sign,))
        if sign.text in "<>":
            yield self._put("strictness", (sign,), "\\le" if sign.text == "<" else "\\ge")
        if sign.text in "<>≤≥":
            yield self._put("direction", (sign,), _REVERSED.get(written, "\\ge" if sign.text in "<≤" else "\\le"))

    def scaled(self, row: Row, factor: str) -> Edit:
        joint = " \\cdot " if self._bracketed(row)[0].isdigit() else " "
        return self._put(_kind(factor), row, factor + joint + self._bracketed(row))

    def weakenings(self) -> Iterator[Edit]:
        """A term more or less, and an equation that holds as an inequality."""
        for side in self.step.sides[::-1]:
            yield from self._terms_left_out(side)
        if self.step.signs[0].text == "=":
            yield from (self._put("relation", (self.step.signs[0],), sign) for sign in ("\\le", "\\ge"))

    def _letters(self) -> list[str]:
        """The step's quantities, without their powers."""
        nodes = [n for n in walk(self.step.row) if n.kind == "symbol" and n.text not in _CONSTANTS and not n.primes]
        bare = {show((n._replace(sup=()),)): self.text((n,)).partition("^")[0] for n in nodes if n.text[:3] != "bb_"}
        return list(dict.fromkeys(bare.values()))[:6]

    def _letters_as_factors(self, side: Row) -> Iterator[Edit]:
        """A letter or numeral of the step is missing as a factor, or is above the line, or in the wrong term."""
        for letter in self._letters():
            yield from [self.scaled(side, letter)] * (self.text(side) != letter)
            if letter in _CHANCES:
                yield self._put("factor", side, f"{self._bracketed(side)}(1-{letter})")
            yield self._put(_kind(letter), side, f"\\frac{{{self.text(side)}}}{{{letter}}}")
        counts = [letter for letter in self._letters() if letter in _COUNTS]
        numerals = sorted({n.text for n in walk(self.step.row) if n.kind == "number" and n.text.isdigit()} - {*"012"})[
            :2
        ]
        for row in _values(side):
            bodies = [body for term in _terms(row) if (body := _unsigned(term)) and body[0].kind != "sign"]
            if row is not side or len(bodies) > 1:
                yield from (
                    self.scaled(body, factor)
                    for body in bodies
                    for factor in [*self._letters(), *numerals, "e"]
                    if factor != self.text(body)
                )
            for body, count in product(bodies, counts) if row is side and len(bodies) > 1 else ():
                yield self._put("factor", body, f"\\frac{{{self.text(body)}}}{{{count}}}")
            for body in (body for body in bodies if len(body) > 1 and not any(node.sign for node in body)):
                for node in (node for node in body if node.kind == "symbol"):
                    rest = " ".join(self.text((other,)) for other in body if other is not node)
                    yield self._put("reciprocal", body, f"\\frac{{{rest}}}{{{self.text((node,))}}}")
            for a, b in pairwise(bodies):
                gap = self.source[a[-1].end : b[0].start]
                yield Edit("order", a[0].start, b[-1].end, f" {self.text(b)} {gap} {self.text(a)}")
                if len(a) > 1:
                    yield Edit("order", a[0].start, b[0].start, f" {self.text(a[1:])}{gap} {self.text(a[:1])} ")
                if len(b) > 1:
                    yield Edit("order", a[0].start, b[1].start, f" {self.text(b[:1])} {self.text(a)}{gap} ")

    def _terms_left_out(self, side: Row) -> Iterator[Edit]:
        """Or put in."""
        for extra, sign in product(["1", *self._letters()], "-+"):
            yield self._put("term", side, f"{self.text(side)} {sign} {extra}")
        for row in rows_in(side):
            yield from (Edit("term", *span(term), "") for term in list(_terms(row))[1:])

    def _signs(self, side: Row) -> Iterator[Edit]:
        ends = [node.sup for node in walk(side) if node.text in ("sum", "prod") and len(node.sup) == 1]
        for row in (cell for whole in rows_in(side) if whole not in ends for cell in split(whole, ("&", "\\\\"))):
            flips = []
            for at, term in enumerate(_terms(row)):
                if term[0].sign in ("+", "-"):
                    flips.append(self._put("sign", term[:1], "-" if term[0].sign == "+" else "+" * bool(at)))
                elif not at and not any(node.sign in ("=", ",", "∈", "→") for node in row):
                    flips.append(self._put("sign", term, "-" + self.text(term)))
            yield from flips
            yield from self._together(flips)

    def numerals(self) -> Iterator[tuple[int, Row]]:
        """The whole numbers that are no index or power, from the right."""
        scripts = {n.start for node in walk(self.step.row) for n in walk(node.sub + node.sup * (len(node.sup) == 1))}
        for node in sorted(walk(self.step.row), key=lambda node: -node.start):
            if (own := self._numeral(node)) and node.start not in scripts:
                yield int(node.text), own

    def _numeral(self, node: Node) -> Row:
        """A whole number that is typed in this place, without its scripts."""
        is_typed = node.kind == "number" and node.text.isdigit() and self.source.startswith(node.text, node.start)
        return (node._replace(end=node.start + len(node.text)),) * is_typed

    def renumbered(self, numeral: Row, value: int) -> Edit:
        return self._put("constant", numeral, str(value))

    def _constants(self, side: Row) -> Iterator[Edit]:
        chosen = {node.start for binom in walk(side) if binom.kind == "binom" for node in binom.parts[1]}
        powers = {node.sup[0].start for node in walk(side) if len(node.sup) == 1 and node.kind in ("symbol", "group")}
        for node in walk(side):
            if own := self._numeral(node):
                n = int(node.text)
                before, after = (
                    self.source[max(node.start - 4, 0) : node.start],
                    self.source[own[0].end : own[0].end + 8],
                )
                if n == 2 and node.sup:
                    yield self._put("constant", own, "e")
                elif n in (2, 4) and re.match(r"\s*[A-Za-z(\\]", after):
                    yield self._put("constant", own, f"\\frac{{1}}{{{n}}}")
                is_factor = re.match(r"\s*([A-Za-z(]|\\(?!right|cdot|times|\\))", after)
                is_limit = re.search(r"=\s*$", before) and len(side) > 1 and node.start > side[0].start
                is_divisor = re.search(r"(/|\}\s*\{)\s*$", before) and node.start not in chosen
                is_whole = not is_factor and not re.match(r"\s*[-+]", after)
                is_high = re.search(r"\^\s*$", before) or (is_whole and (is_divisor or re.search(r"\^\s*\{$", before)))
                kind = "exponent" if node.start in powers else "constant"
                least = 2 if is_high else 0 if is_limit or (node is side[0] and not is_factor) else 1
                is_droppable = is_factor and not before.endswith(("^", "_", "frac"))
                near = [2 * n, n if n % 2 else n // 2, n + 1, n - 1, 4 * n, n if n % 4 else n // 4, n + 2, n - 2]
                near += [n * n] * (n < 10)
                for other in (other for other in dict.fromkeys(near) if other != n and other >= least):
                    yield self._put(kind, own, "" if other == 1 and is_droppable else str(other))

    def _factors(self, side: Row) -> Iterator[Edit]:
        for row in _values(side):
            for term in _terms(row):
                body = _unsigned(term)
                if (
                    body
                    and body[0].kind not in ("number", "sign")
                    and not any(node.sign in ("=", "∈", "→") for node in body)
                ):
                    yield self._put("factor", body, "2" + self.text(body))
                    yield self._put("factor", body, "\\frac{1}{2}" + self.text(body))
                if len(body) > 2 and body[-2].sign == "/":
                    yield self._put(_kind(self.text(body[-1:])), body, self.text(body[:-2]))
                if len(body) == 1 and body[0].kind == "frac" and body[0].plain and all(body[0].parts):
                    yield self._put(_kind(self.text(body[0].parts[1])), body, self._bracketed(body[0].parts[0]))
                if len(body) > 1 and body[0].kind in ("frac", "symbol") and body[1].kind != "sign":
                    yield self._put(_kind(self.text(body[:1])), body, self.text(body[1:]))

    def _exponents(self, side: Row) -> Iterator[Edit]:
        for node in walk(side):
            written = self.text((node,))
            if (
                node.sup
                and (found := re.fullmatch(r"(.*)\^\s*(\{.*\}|\w|\\\w+)", written, re.S))
                and node.kind != "name"
            ):
                yield self._put("exponent", (node,), found[1])
                others = self._letters() if node.kind == "symbol" and show(node.sup) == "2" else []
                yield from (
                    self._put("symbol", (node,), f"{found[1]} {x}") for x in others if x != found[1] and "_" not in x
                )  # a² for ab
            elif node.kind in ("symbol", "group") and not node.sup and node.text not in ("{}", *_CONSTANTS):
                yield self._put("exponent", (node,), written + "^2")
                if node.text == "()":
                    yield from (self._put("exponent", (node,), f"{written}^{{{power}}}") for power in self._letters())
                if node.text[0].isupper() or node.text.startswith("bf_"):
                    yield from (self._put("exponent", (node,), written + mark) for mark in ("^\\top", "^{-1}"))
        yield from self._moved_powers(side)
        yield from self._running_powers(side)
        for row in rows_in(side):
            if row is side or any(node.kind == "frac" and row in node.parts for node in walk(side)):
                yield self._put("scale" if row is side else "exponent", row, f"\\sqrt{{{self.text(row)}}}")
        yield from (
            self._put("exponent", (n,), self._bracketed(n.inside)) for n in walk(side) if n.kind == "sqrt" and n.inside
        )

    def _running_powers(self, side: Row) -> Iterator[Edit]:
        """A letter of a series has lost its power: the index, or what stands in a factorial."""
        nodes = walk(side)
        indices = [node.sub[0] for node in nodes if node.text == "sum" and node.sub]
        powers = [self.text((index,)) for index in indices]
        powers += [self.text(a.inside) for row in rows_in(side) for a, b in pairwise(row) if a.text + b.sign == "()!"]
        for node in (node for node in nodes if indices and node.start > indices[0].start and node.kind == "symbol"):
            if node.plain and all(node.text != index.text for index in indices):
                yield from (self._put("exponent", (node,), f"{self.text((node,))}^{{{power}}}") for power in powers)

    def _moved_powers(self, side: Row) -> Iterator[Edit]:
        """A power on the wrong side of a closing bracket, as in E[X²] for E[X]²."""
        power, bracket = r"(\^\s*(?:\{[^{}]*\}|\w))", r"((?:\\right|\\[bB]igg?r?)?\s*[)\]])"
        for node in (node for node in walk(side) if node.kind == "group"):
            for first, second in ((power, bracket), (bracket, power)):
                if found := re.search(rf"{first}\s*{second}$", self.text((node,))):
                    yield Edit("exponent", node.start + found.start(), node.end, found[2] + found[1])

    def _indices(self, side: Row) -> Iterator[Edit]:
        for node in walk(side):
            rows = [node.sup, node.sub] if node.kind in ("name", "symbol", "group") else node.parts
            rows = [*rows, *node.parts] if node.text == "()" else rows
            for row in rows:
                if len(row) > 2 and row[-2].sign in ("+", "-") and row[-1].text == "1":
                    yield self._put("index", row, self.text(row[:-2]))
                elif row and row[-1].kind == "symbol" and len(row) <= 3 and (len(row) == 1 or node.kind != "frac"):
                    yield from (self._put("index", row, self.text(row) + shift) for shift in ("-1", "+1"))

    def _counts(self, side: Row) -> Iterator[Edit]:
        """A factor n for n − 1 or n + 1."""
        for body in (_unsigned(term) for row in _values(side) for term in _terms(row)):
            for node in (node for node in body if len(body) > 1 and node.text in _COUNTS and node.plain):
                yield from (self._put("index", (node,), f"({self.text((node,))}{shift})") for shift in ("-1", "+1"))

    def _shifts(self, side: Row) -> Iterator[Edit]:
        """A term n for the n − 2 that stands nearby."""
        near = [row[at : at + 3] for row in rows_in((*self.step.row, *self.beside)) for at in range(len(row) - 2)]
        shifts = {(n.text, sign.text + c.text) for n, sign, c in near if sign.sign in ("+", "-") and c.text.isdigit()}
        for body in (_unsigned(term) for row in _values(side) for term in _terms(row) if term[0].sign != "-"):
            own = [shift for name, shift in sorted(shifts) if name in _COUNTS and show(body) == name]
            yield from (self._put("index", body, self.text(body) + shift) for shift in own)

    def _complements(self, side: Row) -> Iterator[Edit]:
        """p for 1 − p, and the other way round. So for any other letter of which the step has the complement."""
        groups = [node.inside for node in walk((*self.step.row, *self.beside)) if node.text == "()"]
        shares = {*_CHANCES, *(self.text(row[2:]) for row in groups if len(row) == 3 and show(row[:2]) == "1-")}
        if called(side):
            yield self._put("symbol", side, f"1-{self.text(side)}")
        elif show(side[:2]) == "1-" and called(side[2:]):
            yield self._put("symbol", side, self.text(side[2:]))
        for node in walk(side):
            if node.kind == "symbol" and (letter := self.text((node,)).partition("^")[0]) in shares:
                yield self._put("symbol", (node._replace(end=node.start + len(letter)),), f"(1-{letter})")
            if node.text == "()" and show(node.inside[:2]) == "1-" and self.text(node.inside[2:] or side) in shares:
                power = re.sub(r"^.*?\)", "", self.text((node,)), flags=re.S)
                yield self._put("symbol", (node,), self.text(node.inside[2:]) + power)

    def _symbols(self, side: Row) -> Iterator[Edit]:
        def letter(node: Node) -> Row:
            found = re.match(r"\\(math\w\w+|bm|boldsymbol|vec)\s+\w|\\[A-Za-z]+(\s*\{[^{}]*\})?|.", self.text((node,)))
            return (node._replace(end=node.start + len(found[0] if found else "")),)

        nodes = [node for node in walk(self.step.row) if node.kind == "symbol" and node.text not in ("e", "pi")]
        letters = {node.text: self.text(letter(node)) for node in nodes if not node.text.startswith("bb_")}
        own = [node for node in walk(side) if node.kind == "symbol" and node.text in letters]
        nearby = {n.text: self.text(letter(n)) for n in walk(self.beside) if n.kind == "symbol" and n.text[:3] != "bb_"}
        for node in own:
            others = [text for name, text in (letters | nearby).items() if name not in (node.text, "e", "pi")]
            yield from (self._put("symbol", letter(node), text) for text in others[:8])
        for row, (old, new) in product(rows_in(side), permutations(list(letters)[:4], 2)):  # throughout a part
            places = sorted((letter(n) for n in walk(row) if n.text == old and n in own), key=span)
            if len(places) < sum(n.text == old for n in nodes):  # to replace it everywhere is to give it a value
                yield from self._together([self._put("symbol", place, letters[new]) for place in places])
        for row in rows_in(side):
            for a, b in pairwise(row):
                if {a.kind, b.kind} <= {"symbol", "group"} and a.end <= b.start:
                    yield self._put("order", (a, b), f"{self.text((b,))} {self.text((a,))}")
        for first, second in combinations(own[:9], 2):
            (a,), (b,) = letter(first), letter(second)
            if a.text != b.text and a.end <= b.start:
                yield Edit(
                    "symbol", a.start, b.end, f"{self.text((b,))} {self.source[a.end : b.start]} {self.text((a,))}"
                )
        for node in walk(side):
            for old, new in _OPPOSITES.items():
                if node.kind in ("name", "sign") and re.match(re.escape(old) + "(?![a-z])", self.text((node,))):
                    yield Edit("function", node.start, node.start + len(old), new)

    def _twins(self, side: Row) -> Iterator[Edit]:
        """A base with the marks of another place nearby, or with none: B for Bᶜ, x̂ for x, w_t for w_{t+1}."""

        def marked(row: Row) -> list[tuple[str, Node]]:
            accents = [n for n in walk(row) if n.kind == "accent" and lone(n.inside)]
            inner = {n.inside[0].start for n in accents}
            letters = [(n.text, n) for n in walk(row) if n.kind == "symbol" and n.start not in inner]
            letters += [(show((n.bare(),)), n) for n in walk(row) if n.kind in ("number", "group")]
            return letters + [(n.inside[0].text, n) for n in accents]

        forms = {(name, show((node,))): self.text((node,)) for name, node in marked((*self.step.row, *self.beside))}
        for (name, node), ((other, shown), text) in product(marked(side), forms.items()):
            if name == other and name != "e" and shown != show((node,)):
                yield self._put("symbol", (node,), text)

    def _shapes(self, side: Row) -> Iterator[Edit]:
        if not lone(side, "frac"):
            yield self._put("reciprocal", side, f"\\frac{{1}}{{{self.text(side)}}}")
        for node in walk(side):
            if node.kind == "frac" and all(node.parts) and node.plain:
                above, below = map(self.text, node.parts)
                yield self._put(
                    "reciprocal",
                    (node,),
                    f"\\frac{{{below}}}{{{above}}}" if above != "1" else self._bracketed(node.parts[1]),
                )
                yield self._put("function", (node,), "\\log" + self.text((node,)))
        for node in (node for node in side if node.kind == "symbol" and node.plain and len(side) > 1):
            yield self._put("bars", (node,), f"|{self.text((node,))}|")
        for row in rows_in(side):
            for at, node in enumerate(row):
                if at and node.sign == "+":
                    yield self._put("operator", (node,), " ")
                if node.text in ("log", "ln") and row[at + 1 :]:
                    yield self._put("function", (node,), "")
