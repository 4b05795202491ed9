"""Tokens → rows of nodes: arguments, scripts, brackets and bars."""

import itertools
import re
from functools import cached_property

from symlt.drafts.files.tokens import Token
from symlt.drafts.formulas.nodes import Node, Row, Unread, lone, rewritten, show, split, unwrap, walk
from symlt.drafts.formulas.spelling import GREEK, commands, respell, words

MAX_NESTING = 40
MAX_DIGITS = 300

FUNCTIONS = words(
    "log ln lg exp sin cos tan cot sec csc sinh cosh tanh coth sech arctan arcsin arccos erf erfc sign sgn"
)
OPERATORS = words("sum prod int lim max min sup inf det Pr bigcup bigcap arg argmax argmin limsup liminf dim iint oint")
# 10,240,000 and 0,05 are no lists, as an item would not start with 0.
_COMMAS = re.compile(r"[1-9]\d{0,2}(,\d{3})*,0\d\d(,\d{3})*(?!\d)|0,0\d*[1-9]\d*")
_BARE = re.compile(
    r"(?!cost\(|cosine|logit|logist|logloss|expit|expect|m(?:in|ax)im[iu]|sinc\()"
    r"(arg(max|min)|arc(?:sin|cos|tan)|sinh|cosh|tanh|sqrt|log|exp|sin|cos|tan|max|min|det|ln)|"
    r"(Var|var|Cov|cov|Corr|corr|SD|R?MSE|SE|Bias|bias|Pr|Tr|tr|diag|KL|sign|sgn)(?=[(\[_])|"
    r"(se|CE|Re|[A-Za-z][a-z]{2,5}e)(?=\()"  # whose last letter would be taken for Euler's number, or a mean
)
_ACCENTS = commands("hat bar tilde dot ddot check breve underline mathbf mathbb mathcal mathscr mathfrak")
_SWITCHES = {"\\cal": "\\mathcal", "\\bf": "\\mathbf", "\\rm": "\\mathrm", "\\sf": "\\mathrm"}
_CLOSERS = {"(": ")]", "[": "])", "\\{": ("\\}",), "⟨": "⟩", "⌊": "⌋", "⌈": "⌉"}
_FLAT = re.compile(
    r"\\(begin|end)\{(aligned|alignedat|split|gathered|multlined|subequations|align|equation|eqnarray)\*?\}"
)
_SET_UPRIGHT = "deiEPTV"  # as operators and constants, and not always
_OPERANDS = ("symbol", "number", "group", "frac", "binom", "sqrt", "accent", "table")
_TEX_SIGN = re.compile(
    "^(o(times|plus|minus|dot|slash)|circ|bullet|diamond|dagger|over|choose|quad|not|wr|amalg|cong|models|vdash|ni)$"
    "|^(big|box|sq|tri|prec|succ|sub|sup|n[lgs])|mod|arrow|times|plus|dots|eq|sim|approx|perp|indep|cup|cap|star|prod"
)
_VALUES = words("V Q A J v q d")  # of a policy, which may stand above them
_LETTER = re.compile("[A-Za-z]")
_BOLD_PRODUCT = re.compile("(?!NP|KL|OPT|MSE|ERM|Pr|Tr|Id)([A-Z]{1,3}[A-Zabehuvwxyz]|[uvwxyz]{2})")
_ACRONYM = re.compile(r"(?<![A-Z])(?:[TF][PN]R?|[TER]SS|SS[TER]|R?MSE|MAE|[AB]IC|SNR|OPT|ELBO)(?![A-Z]|(?<=MSE)[(\[])")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9-]*")
_LINKS = words(
    "if for and or with where when otherwise else as so then since because by all in is on iff subject to thus hence"
)


def parse(tokens: list[Token]) -> Row:
    """A whole formula. Where brackets do not match, the stray ones stay as signs."""
    parser = _Parser(_intervals(respell(tokens)))
    row = parser.row("", 0)
    return _apart(row, parser.upright) if parser.upright else row


def _apart(row: Row, upright: set[int]) -> Row:
    """An upright letter is the plain one, unless the formula has both, as P(x = 𝑥) does."""
    plain = {node.text for node in walk(row) if node.kind == "symbol" and node.start not in upright} - {*_SET_UPRIGHT}
    return rewritten(row, lambda n: (n._replace(text=f"rm_{n.text}") if n.start in upright and n.text in plain else n,))


def _intervals(tokens: list[Token]) -> list[Token]:
    """After ∈, ]a, b[ is (a, b), and [a; b] is [a, b]. ⟦a, b⟧ is {a, …, b}."""
    for at in [at for at, token in enumerate(tokens[:-1]) if token.text == "∈" and tokens[at + 1].text in ("[", "]")]:
        marks = [k for k in range(at + 1, min(at + 40, len(tokens))) if tokens[k].text in ("[", "]", ",", ";")][:3]
        if re.fullmatch(r"[\[\]][,;][\[\]]", written := "".join(tokens[k].text for k in marks)):
            plain = ("[" if written[0] == "[" else "(", ",", "]" if written[2] == "]" else ")")
            for k, text in zip(marks, plain, strict=True):
                tokens[k] = tokens[k]._replace(text=text)
    for at in [at for at, token in enumerate(tokens) if token.text == "⟦"][::-1]:
        marks = [k for k in range(at, min(at + 40, len(tokens))) if tokens[k].text in ("⟦", ",", "⟧")][:3]
        if "".join(tokens[k].text for k in marks) == "⟦,⟧":
            for k, texts in zip(marks[::-1], (["\\}"], [",", "…", ","], ["\\{"]), strict=True):
                tokens[k : k + 1] = [tokens[k]._replace(text=text) for text in texts]
    return [token._replace(text={"⟦": "[", "⟧": "]"}[token.text]) if token.text in "⟦⟧" else token for token in tokens]


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.at = tokens, 0
        self.upright: set[int] = set()  # where a letter is set in roman or sans serif

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead].text if self.at + ahead < len(self.tokens) else ""

    @property
    def end(self) -> int:
        return self.tokens[self.at - 1].end

    def row(self, closer: str, depth: int) -> Row:
        nodes: list[Node] = []
        while self.peek() and self.peek() != closer:
            text = self.peek()
            if text in ("^", "_") or (text == "'" and nodes and nodes[-1].sign != "'"):
                token = self.tokens[self.at]
                base = nodes.pop() if nodes else Node("group", "{}", token.start, token.end, ((),))
                nodes.append(self.script(base, depth))
            elif _FLAT.fullmatch(text) or text == "\\,":
                self.at += 1
                if "begin{alignedat" in text:
                    self.argument(depth)
            else:
                nodes += self.atom(depth, whole=True)
        self.at += bool(self.peek())
        for kind, sign in (("frac", "\\over"), ("binom", "\\choose")):
            if len(halves := split(tuple(nodes), (sign,))) == 2:
                return (Node(kind, kind, nodes[0].start, nodes[-1].end, tuple(map(_grouped, halves))),)
        return _grouped(_slashed(_chosen(nodes)))

    def script(self, base: Node, depth: int) -> Node:
        mark = self.peek()
        self.at += 1
        if mark == "'":
            return base._replace(primes=base.primes + 1, end=self.end)
        is_limit = base.kind == "name" and base.text in ("sum", "prod") and self.peek().isdigit()  # ^12 means ^{12}
        script = (
            self.atom(depth, whole=True)
            if is_limit
            and not self.peek(1).isalpha()
            and self.tokens[self.at].end == self.tokens[min(self.at + 1, len(self.tokens) - 1)].start
            else unwrap(self.argument(depth))
        )
        if mark == "^" and script and all(node.sign == "'" for node in script):
            return base._replace(primes=base.primes + len(script), end=self.end)
        if mark == "_" and base.text in _VALUES and "pi" in re.split("[_']", show(base.sub)):
            return base._replace(sub=_listed(script, base.sub), end=self.end)
        if base.sup if mark == "^" else base.sub:
            if base.kind == "group" and (inner := lone(base.inside, "group")) and inner.start == base.start:
                raise Unread("scripts are stacked more than three deep", base)
            base = Node("group", "()", base.start, base.end, ((base,),))
        if mark == "^" and base.kind == "symbol" and show(script) == "*":
            return base._replace(text=base.text + "_star", end=self.end)
        if mark == "^" and base.text in _VALUES and len(script) == 1 and "pi" in script[0].text.split("_"):  # a policy
            return base._replace(sub=_listed(base.sub, script), end=self.end)
        if mark == "_" and base.text in ("Sigma", "Pi") and len(script) > 2 and script[1].sign == "=":
            base = base._replace(kind="name", text="sum" if base.text == "Sigma" else "prod")
        return base._replace(sup=script, end=self.end) if mark == "^" else base._replace(sub=script, end=self.end)

    def argument(self, depth: int) -> Row:
        if not self.peek():
            raise Unread("an argument is missing", self.tokens[-1].start)
        if self.peek() == "{":
            self.at += 1
            if self.peek() not in _SWITCHES:
                return self.row("}", depth + 1)
            self.at -= 1
        return self.atom(depth + 1, whole=False)

    def atom(self, depth: int, whole: bool) -> Row:
        """`whole` is false where TeX takes one token only, as in `\\frac12`."""
        token = self.tokens[self.at]
        text, start = token.text, token.start
        if depth > MAX_NESTING:
            raise Unread(f"the formula is nested more than {MAX_NESTING} deep", start)
        if whole and text.isupper() and (acronym := self.acronym()):
            self.at += len(acronym)
            return (Node("symbol", acronym, start, self.end),)
        if whole and text.isalpha() and (found := _BARE.match("".join(self.peek(n)[:1] for n in range(8)))):
            self.at += len(found[0]) - 1
            text = "\\" + found[0] if found[1] else "\\text " + found[0]
        self.at += 1
        if text in "0123456789" or (text == "." and self.peek().isdigit() and whole):
            return (Node("number", self.digits(text) if whole else text, start, self.end),)
        if (text.isascii() and text.isalpha()) or (text[0] == "\\" and text[1:] in GREEK):
            return (Node("symbol", text.lstrip("\\"), start, token.end),)
        if text == "{":
            if self.peek() in _SWITCHES and self.peek(1) != "{":
                self.at += 1
                return self.styled(_SWITCHES[self.peek(-1)], self.row("}", depth + 1), start)
            inside = self.row("}", depth + 1)
            if len(inside) == 1 and not (inside[0].sup and self.peek() == "^"):
                return (inside[0]._replace(start=start, end=self.end) if inside[0].sign in "+-" else inside[0],)
            if any(node.sign in ("=", "≤", "≥", "<", ">", "&") for node in inside) and whole:
                return inside
            return (Node("group", "{}", start, self.end, (inside,)),) if inside or not whole else ()
        if text.startswith("\\text "):
            word = text[6:]
            is_name = _NAME.fullmatch(word) and (word not in _LINKS or self.peek() in "([")
            return (_named(word, start, self.end) if is_name else Node("text", word, start, self.end),)
        if text.startswith("\\begin{"):
            return (self.table(token, depth),)
        return self.command(text, start, depth) if text[0] == "\\" else (Node("sign", text, start, token.end),)

    def acronym(self) -> str:
        """Such as RSS. TN is a product, unless the formula has another count of a confusion matrix."""
        found = _ACRONYM.match(self.letters, self.at)
        return found[0] if found and (len(found[0]) > 2 or len({*_ACRONYM.findall(self.letters)}) > 1) else ""

    @cached_property
    def letters(self) -> str:
        """A character for each token."""
        return "".join(token.text if len(token.text) == 1 else " " for token in self.tokens)

    def digits(self, text: str) -> str:
        while True:
            if self.peek() == "," and (run := _COMMAS.match(text + "".join(self.peek(n) or " " for n in range(20)))):
                self.at += len(run[0]) - len(text)
                text = run[0].replace(",", "." * (text == "0"))
            ahead = "".join(self.peek(n) or " " for n in range(8))
            if self.peek().isdigit() or (re.match(r"\.\d", ahead) and "." not in text):
                text += self.peek()
                self.at += 1
            elif "." not in text and re.match(r"\{,\}\d" + r"\d?(?!\d)" * (text != "0"), ahead):  # a decimal comma
                text += "."
                self.at += 3
            elif thousands := re.match(r"(\{,\}|\\,)\d{3}(?!\d)", ahead):
                self.at += 3 if thousands[1] == "{,}" else 1
            elif len(text) > MAX_DIGITS:
                raise Unread(f"a number has more than {MAX_DIGITS} digits", self.end)
            else:
                return text

    def command(self, text: str, start: int, depth: int) -> Row:
        name = text[1:]
        if name in FUNCTIONS or name in OPERATORS:
            return (Node("name", name, start, self.end),)
        if name in ("frac", "binom"):
            parts = (self.argument(depth), self.argument(depth))
            return (Node(name, name, start, self.end, parts),)
        if name == "sqrt":
            index: tuple[Row, ...] = ()
            if self.peek() in ("[", "("):
                self.at += 1
                index = (self.row("]" if self.peek(-1) == "[" else ")", depth + 1),)
            parts_ = index if self.peek(-1) == ")" else (self.argument(depth), *index)
            return (Node("sqrt", name, start, self.end, parts_),)
        if text in _ACCENTS or text in _SWITCHES or name == "mathrm":
            self.at += self.peek() == "*"
            return self.styled(_SWITCHES.get(text, text), self.word() or self.argument(depth), start)
        if name in ("overset", "underset"):
            note, base = self.argument(depth), self.argument(depth)
            if show(base) == "=" and re.fullmatch("def\\.?|Delta|\\\\triangle|d e f", show(note)):
                return (base[0]._replace(text="≔", start=start),)
            if base and base[-1].kind == "name" and name == "underset":
                return (*base[:-1], base[-1]._replace(sub=note, start=start, end=self.end))
            if show(base) == "∼" and re.fullmatch(r"a|·|app.*|asy.*", show(note).replace(" ", "")):
                return (base[0]._replace(text="≲", start=start),)  # approximately, or in the limit
            if show(base) == "=" and show(note) in ("d", "D", "!", "?", "cal_D", "cal_L"):
                return (base[0]._replace(text="≟", start=start),)
            if (node := lone(base)) and (mark := lone(note, "sign")):
                return self.styled("\\" + mark.text.lstrip("\\"), (node,), start)
            return (base[0]._replace(label=note),) if show(base) in ("∼", "→") else base
        if name == "xrightarrow":
            self.at += (has_below := self.peek() == "[")
            below = self.row("]", depth + 1) if has_below else ()
            note = self.argument(depth)
            return (Node("sign", "→", start, self.end, label=(*below, *note)),)
        if name in ("underbrace", "overbrace"):
            inside, is_labelled = self.argument(depth), self.peek() in ("_", "^")
            self.at += is_labelled
            label = self.argument(depth) if is_labelled else ()
            label = tuple(itertools.dropwhile(lambda node: node.sign in ("≕", "≔", ":", "="), label))
            return (Node("group", "{}", start, self.end, (inside,), label=label),)
        if name == "substack":
            return tuple(node._replace(text=",") if node.sign == "\\\\" else node for node in self.argument(depth))
        if name.isalpha() and self.peek() in ("(", "[", "_") and not _TEX_SIGN.search(name):
            return (Node("name", name, start, self.end),)  # a macro that is defined elsewhere, used as a function
        return (Node("sign", text, start, self.end),)

    def word(self) -> Row:
        """An argument of several letters. It is one name, although it may start like a function, as "cost" does."""
        letters = [*itertools.takewhile(lambda t: _LETTER.fullmatch(t.text), self.tokens[self.at + 1 : self.at + 40])]
        if self.peek() != "{" or len(letters) < 2 or self.peek(len(letters) + 1) != "}":
            return ()
        self.at += len(letters) + 2
        return tuple(Node("symbol", *token) for token in letters)

    def styled(self, style: str, inside: Row, start: int) -> Row:
        """Fonts and accents make new symbols."""
        prefix = style[1:].removeprefix("math").replace("scr", "cal")
        letters = all(node.kind in ("symbol", "number") and node.plain for node in inside)
        word = "".join(node.text for node in inside)
        is_word = len(inside) > 1 and letters and all(len(node.text) == 1 for node in inside)
        is_product = prefix == "bf" and _BOLD_PRODUCT.fullmatch(word) and self.peek() not in ("(", "[")
        if prefix in ("rm", "bf") and is_word and not is_product:
            return (_named(word, start, self.end),) if word not in _LINKS else (Node("text", word, start, self.end),)
        if prefix == "rm":
            self.upright |= {start} if lone(inside) else set()
            return (inside[0]._replace(start=start, end=self.end),) if len(inside) == 1 else inside
        node = lone(inside) or lone(inside, "number") or lone(inside, "name")
        if node and not (prefix == "bar" and lone(node.sup, "number")):  # the mean of x² is no square
            return (node._replace(kind="symbol", text=f"{prefix}_{node.text}", start=start, end=self.end),)
        if prefix == "bf":
            return tuple(n._replace(text=f"bf_{n.text}") if n.kind == "symbol" else n for n in inside)
        return (Node("accent", prefix, start, self.end, (inside,)),)

    def table(self, token: Token, depth: int) -> Node:
        name = token.text[7:-1]
        if name == "array":
            self.argument(depth)
        inside = self.row(f"\\end{{{name}}}", depth + 1)
        return Node("table", name, token.start, self.end, (inside,))


def _listed(first: Row, last: Row) -> Row:
    return (*first, Node("sign", ",", last[0].start, last[0].start), *last) if first else last


def _named(word: str, start: int, end: int) -> Node:
    return Node("symbol" if len(word) == 1 else "name", word, start, end)


def _chosen(row: list[Node]) -> list[Node]:
    """ₙCₖ as a binomial coefficient."""
    for at in reversed([at for at in range(1, len(row)) if row[at].text == "C" and row[at].sub]):
        before, c = row[at - 1 : at + 1]
        if before.sub and not before.sup and (before.sign or (before.text == "{}" and not before.inside)):
            start = before.sub[0].start - 1 if before.sign else before.start
            kept = [before._replace(sub=(), end=start)] * bool(before.sign)
            row[at - 1 : at + 1] = [*kept, Node("binom", "binom", start, c.end, (before.sub, c.sub), sup=c.sup)]
    return row


def _slashed(row: list[Node]) -> Row:
    """∂f/∂x as a fraction."""
    for at in reversed([at for at in range(2, len(row) - 2) if row[at].sign == "/" and row[at + 1].sign == "∂"]):
        if start := next((k + 1 for k in range(at - 2, max(at - 8, -1), -1) if row[k].sign == "∂"), 0):
            parts = _grouped(tuple(row[start - 1 : at])), tuple(row[at + 1 : at + 3])
            row[start - 1 : at + 3] = [Node("frac", "frac", row[start - 1].start, row[at + 2].end, parts)]
    return tuple(row)


def _grouped(row: Row) -> Row:
    """Pair the brackets of a row, and then the bars within each pair."""
    stack: list[list[Node]] = [[]]
    for node in row:
        if node.sign in _CLOSERS and len(stack) <= MAX_NESTING:
            stack.append([node])
        elif node.sign and len(stack) > 1 and node.sign in tuple(_CLOSERS[stack[-1][0].text]):
            opener, *inside = stack.pop()
            stack[-1].append(_enclosed(opener, _barred(inside), node, opener.text + node.text))
        else:
            stack[-1].append(node)
    for level in stack[1:]:
        if level[0].text == "\\{" and len(level) > 1 and level[1].kind == "table":
            level[:2] = [level[1]._replace(text="cases", start=level[0].start)]
    return _barred([node for level in stack for node in level])


def _enclosed(opener: Node, inside: Row, closer: Node, text: str) -> Node:
    return closer._replace(kind="group", text=text, start=opener.start, parts=(inside,))


def _barred(row: list[Node]) -> Row:
    """A bar after an operand closes an open bar. One that is left over means "given" or "such that"."""
    if not any(node.sign.strip("<>") in ("|", "‖") for node in row):
        return tuple(row)
    merged: list[Node] = []
    doubles = sum(a.sign == b.sign == "|" and a.plain and a.end == b.start for a, b in itertools.pairwise(row))
    for node in row:
        if doubles >= 2 and doubles % 2 == 0 and merged and merged[-1].sign == node.sign == "|" and merged[-1].plain:
            merged[-1] = node._replace(text="‖", start=merged[-1].start)
        else:
            merged.append(node)
    stack: list[list[Node]] = [[]]
    for at, node in enumerate(merged):
        bar, current = node.sign.strip("<>"), stack[-1]
        if bar not in ("|", "‖"):
            current.append(node)
            continue
        after_operand = bool(current) and (
            current[-1].kind in _OPERANDS or (current[-1].sign in ("!", "·") and len(current) == 2)
        )
        is_open = len(stack) > 1 and current[0].text.strip("<") == bar
        later = sum(other.sign.strip("<>") == bar for other in merged[at + 1 : at + 200])
        if is_open and node.sign[0] != "<" and (after_operand or node.sign[-1] == ">" or not later):
            opener, *inside = stack.pop()
            stack[-1].append(_enclosed(opener, tuple(inside), node, bar * 2))
        elif (
            node.sign[-1] != ">"
            and later
            and node.plain
            and (later % 2 or not after_operand)
            and len(stack) <= MAX_NESTING
        ):
            stack.append([node])
        else:
            current.append(node._replace(text="∣" if bar == "|" else bar))
    return tuple(node for level in stack for node in level)
