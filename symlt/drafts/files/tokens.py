"""TeX's tokens, and the expansion of an author's macros.

A token from a macro's body takes the span of the whole call, and a token from an argument keeps its own.
"""

import re
from typing import NamedTuple, NoReturn

from symlt.errors import SymltError

MAX_EXPANSION = 100_000  # tokens that one call may grow into
MAX_ARGUMENT = 20_000
_MODEST = 100  # tokens; a call that grows past them is looked at for recursion

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\$\$|\n[ \t]*(?=\n)|.", re.S)
DEFINERS = {
    "\\" + name
    for name in re.split(
        r"\s+",
        """newcommand renewcommand providecommand DeclareRobustCommand def gdef edef let DeclareMathOperator
        DeclarePairedDelimiter newenvironment renewenvironment NewDocumentCommand""",
    )
}


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Macro(NamedTuple):
    """`default` is that of an optional first argument. `starred` macros may be called with a star or a size."""

    body: tuple[str, ...]
    arity: int = 0
    default: tuple[str, ...] | None = None
    starred: bool = False


Macros = dict[str, Macro]


def spell(tokens: list[Token]) -> str:
    return "".join(token.text for token in tokens)


def _texts(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens)


class Stream:
    """Tokens on demand. `macros` is replaced, never changed, so a formula can keep the table that it was read with."""

    def __init__(self, text: str, macros: Macros, start: int = 0) -> None:
        self.text, self.macros, self.at = text, macros, start
        self.pending: list[Token] = []  # the next token is last
        self._grown = self._called = 0
        self._allowance = 3 * MAX_EXPANSION + 2 * len(text)

    def _within(self, limit: int) -> int:
        """A text that has spent its allowance on huge calls and unclosed arguments gets only modest ones."""
        return limit if self._allowance > 0 else _MODEST

    def take(self) -> Token | None:
        if self.pending:
            return self.pending.pop()
        found = _TOKEN.match(self.text, self.at)
        if found is None:
            return None
        self.at = found.end()
        blank = found[0][0] == "\n" and self.text.startswith("\n", self.at)
        return Token("\\par" if blank else found[0], *found.span())

    def skip_line(self) -> str:
        """Drop a comment, and return it."""
        if self.pending:
            return ""
        end = self.text.find("\n", self.at)
        start, self.at = self.at, len(self.text) if end < 0 else end
        return self.text[start : self.at]

    def _solid(self) -> Token | None:
        while (token := self.take()) and (token.text.isspace() or token.text == "%"):
            if token.text == "%":
                self.skip_line()
        return token

    def accept(self, text: str) -> bool:
        at, pending = self.at, self.pending[-8:]
        depth = len(self.pending) - len(pending)
        token = self.take()
        for _ in range(7):
            if token and token.text.isspace():
                token = self.take()
        if token and token.text == text:
            return True
        self.at, self.pending[depth:] = at, pending
        return False

    def _until(self, closer: str) -> list[Token]:
        """The tokens up to and including `closer`, outside braces."""
        tokens: list[Token] = []
        depth, limit = 0, self._within(MAX_ARGUMENT)
        while (token := self.take()) and len(tokens) < limit:
            if token.text == "%" and not (tokens and tokens[-1].text.isdigit()):
                self.skip_line()
                continue
            tokens.append(token)
            if token.text == closer and depth == 0:
                return tokens
            depth += (token.text == "{") - (token.text == "}")
        self._allowance -= len(tokens)
        raise SymltError(f"a closing '{closer}' is missing")

    def _argument(self) -> tuple[list[Token], int]:
        token = self._solid()
        if token is None:
            raise SymltError("an argument is missing")
        if token.text != "{":
            return [token], token.end
        *inside, last = self._until("}")
        return inside, last.end

    def argument(self) -> list[Token]:
        return self._argument()[0]

    def optional(self) -> list[Token] | None:
        return self._until("]")[:-1] if self.accept("[") else None

    def expand(self, call: Token, name: str = "") -> bool:
        """If `call` is a macro, read its arguments and put its body next."""
        macro = self.macros.get(name or call.text)
        if macro is None:
            return False
        if call.start >= self._called:  # a new call in the text itself
            self._end_call()
            self._called = call.end
        self._grown += len(macro.body) + 1
        if self._grown > _MODEST and self._is_recursive(name or call.text):
            self._give_up(f"the macro {call.text} calls itself")
        if macro.starred and not self.accept("*"):
            self.optional()
        arguments, end = [], call.end
        if macro.default is not None:
            given = self.optional()
            arguments.append([Token(text, call.start, end) for text in macro.default] if given is None else given)
            end = max(end, given[-1].end + 1) if given else end
        while len(arguments) < macro.arity:
            argument, last = self._argument()
            arguments.append(argument)
            end = max(end, last)
        body: list[Token] = []
        for before, text in zip(("", *macro.body), macro.body, strict=False):
            if before == "#" and text in "123456789" and int(text) <= len(arguments):
                body[-1:] = arguments[int(text) - 1]
                self._grown += len(arguments[int(text) - 1])
            else:
                body.append(Token(text, call.start, end))
            if self._grown > (limit := self._within(MAX_EXPANSION)):
                self._give_up(f"the macro {call.text} expands to more than {limit} tokens")
        self.pending.extend(reversed(body))
        return True

    def _is_recursive(self, name: str) -> bool:
        """Conditions are not followed, so such a macro would never end."""
        reached, queue = set[str](), [name]
        while queue:
            new = self.macros.keys() & set(self.macros[queue.pop()].body) - reached
            reached |= new
            queue += new
        return name in reached

    def _end_call(self) -> None:
        self._allowance -= max(self._grown - 10 * _MODEST, 0)
        self._grown = 0

    def _give_up(self, cause: str) -> NoReturn:
        self.pending.clear()
        self._end_call()
        raise SymltError(cause)

    def define(self, definer: str) -> None:
        """Read what follows \\newcommand or one of its kin."""
        self.accept("*")
        name = spell(self.argument()).strip()
        new: Macros = {}
        if definer == "\\let":
            self.accept("=")
            other = spell(self.argument())
            new[name] = self.macros.get(other, Macro((other,)))
        elif definer in ("\\def", "\\gdef", "\\edef"):
            pattern = spell(self._until("{")[:-1]).strip()
            body = _texts(self._until("}")[:-1])
            if re.fullmatch(r"(#\d)*", pattern):
                new[name] = Macro(body, len(pattern) // 2)
        elif definer == "\\DeclareMathOperator":
            new[name] = Macro(("\\operatorname", "{", *_texts(self.argument()), "}"))
        elif definer == "\\DeclarePairedDelimiter":
            left, right = _texts(self.argument()), _texts(self.argument())
            new[name] = Macro(("\\left", *left, "#", "1", "\\right", *right), 1, starred=True)
        elif definer == "\\NewDocumentCommand":
            pattern, body = spell(self.argument()).replace(" ", ""), _texts(self.argument())
            if set(pattern) <= {"m"}:
                new[name] = Macro(body, len(pattern))
        else:
            count, default = spell(self.optional() or []).strip(), self.optional()
            macro = Macro(
                _texts(self.argument()),
                int(count) if re.fullmatch("[0-9]", count) else 0,
                None if default is None else _texts(default),
            )
            if definer.endswith("environment"):
                new = {f"\\begin{{{name}}}": macro, f"\\end{{{name}}}": Macro(_texts(self.argument()))}
            elif definer != "\\providecommand" or name not in self.macros:
                new[name] = macro
        # `\let\old\x \renewcommand\x{..\old..}` only restyles \x, so it keeps its usual meaning.
        restyled = [key for key, macro in new.items() if any(self.macros.get(t) == Macro((key,)) for t in macro.body)]
        self.macros = {
            **self.macros,
            **{key: new[key] for key in new if key not in restyled and new[key].body != (key,)},
        }


def expanded(text: str, macros: Macros) -> list[Token]:
    """The tokens of a formula that stands alone."""
    stream, tokens = Stream(text, macros), []
    while token := stream.take():
        if not stream.expand(token):
            tokens.append(token)
    return tokens


def macro_of(body: str) -> Macro:
    """A macro as a configuration file gives it."""
    return Macro(_texts(expanded(body, {})), max(map(int, re.findall(r"#([1-9])", body)), default=0))
