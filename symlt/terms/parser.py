"""The claim language: SymPy-style text, read by precedence climbing and never run."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from flint import fmpq, fmpz

from symlt.errors import SymltError
from symlt.terms import build, linear, random
from symlt.terms.calls import BINDERS, Group, bound_variable, call, equation, primed
from symlt.terms.characters import plainly
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, make, num, var

MAX_LENGTH = 20_000
MAX_NESTING = 100
MAX_DIGITS = 4000

NAME = re.compile(r"[^\W\d]\w*'*")
_TOKEN = re.compile(rf"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|{NAME.pattern}|\*\*|<->|->|[<>=!]=|\S")
_CONSTANTS = {"pi": build.PI, "π": build.PI, "E": build.E, "oo": build.INFINITY, "∞": build.INFINITY}
_CONSTANTS |= {"True": build.TRUE, "False": build.FALSE, "Outcome": build.OUTCOME}
_CONSTANTS |= dict.fromkeys(("inf", "infinity", "Infinity"), build.INFINITY)
_FOREIGN = ("EulerGamma", "GoldenRatio", "Catalan", "zoo", "nan")  # constants of other systems
RESERVED = (*_CONSTANTS, *_FOREIGN, "and", "or", "not", "given")  # names that are not read as variables
_SPELLINGS = {"^": "**", "=": "==", "≤": "<=", "≥": ">=", "≠": "!=", "·": "*", "×": "*", "&": "and"}
_SPELLINGS |= {"|": "or", "~": "not", "@": "*"}
_ORDER = {"<": Term.__lt__, "<=": Term.__le__, ">": Term.__gt__, ">=": Term.__ge__}
_RELATIONS: dict[str, Callable[[Term, Term], Term]] = {
    **{sign: partial(linear.compare, relation) for sign, relation in _ORDER.items()},
    "==": equation,
    "!=": lambda a, b: build.negation(linear.equal(a, b)) if linear.ARRAY in (a.sort, b.sort) else build.ne(a, b),
}
_BRACKETS = {"[": "]", "‖": "‖", "⟨": "⟩"}
_ARITHMETIC = {"+": "add", "-": "sub", "*": "mul"}
_ADVICE = {
    "|": "write Abs(x) for |x|", "%": "write Mod(a, b)", "=>": "write >= or ->", "=<": "write <=", "<>": "write !=",
    "&&": "write 'and'", "||": "write 'or', or Norm(x)", "≈": r"\approx is read in LaTeX",
    "in": "write 0 <= x <= 1, or declare an integer",
    **dict.fromkeys(("for", "if", "when", "where"), "give a condition as an assumption"),
}  # fmt: skip
_T = var("T")
_BARS = frozenset(("|", "∣", "given"))
_NOT, _RELATION, _SIGN = 5, 6, 9


def divide(a: Term, b: Term) -> Term:
    """`a/b`, where a fraction in lowest terms is a number."""
    if a.op == b.op == "num" and a.value.q == b.value.q == 1 and b.value > 1 and (a.value / b.value).q == b.value:
        return num(a.value / b.value)
    return linear.divide(a, b)


# sign: (its precedence, the least precedence on its right, what it builds)
_INFIX: dict[str, tuple[int, int, Callable[[Term, Term], Term]]] = {
    "<->": (1, 2, build.iff),
    "->": (2, 2, build.implies),
    "or": (3, 3, lambda p, q: make("or", p, q)),
    "and": (4, 4, lambda p, q: make("and", p, q)),
    "+": (7, 8, linear.add),
    "-": (7, 8, linear.subtract),
    "*": (8, 9, linear.multiply),
    "/": (8, 9, divide),
    "**": (10, 9, linear.power),
}


@lru_cache(maxsize=1024)
def decimal(digits: str) -> Term:
    """The exact value of a numeral such as 0.05 or 1e-3."""
    mantissa, _, power = digits.lower().partition("e")
    whole, _, fraction = mantissa.partition(".")
    if len(digits) > MAX_DIGITS or abs(int(power or 0)) > MAX_DIGITS:
        raise SymltError(f"a number may have at most {MAX_DIGITS} digits")
    return num(fmpz(int(whole + fraction)) * fmpq(10) ** (int(power or 0) - len(fraction)))


class _Parser:
    def __init__(self, source: str, scope: Mapping[str, Term]) -> None:
        self.source, self.scope, self.at, self.nesting = source, scope, 0, 0
        found = _TOKEN.findall(source if source.isascii() else plainly(source)[0])
        self.tokens: list[str] = [_SPELLINGS.get(token, token) for token in found] + [""]
        self.bars = set() if _BARS.isdisjoint(found) else {n for n, token in enumerate(found) if token in _BARS}

    @property
    def column(self) -> int:
        plain, columns = plainly(self.source)
        return [*(columns[match.start()] for match in _TOKEN.finditer(plain)), len(self.source) + 1][self.at]

    def take(self, token: str) -> bool:
        found = self.tokens[self.at] == token
        self.at += found
        return found

    def unexpected(self, wanted: str) -> SymltError:
        typed = [*_TOKEN.findall(plainly(self.source)[0]), ""]
        token, before = typed[self.at], typed[self.at - 1] if self.at else ""
        advice = _ADVICE.get(before + token) or _ADVICE.get(token)
        found = repr(token) if token else "the end"
        return SymltError(f"expected {wanted}, found {found}{f' ({advice})' if advice else ''}")

    def expression(self, least: int = 0) -> Term:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise SymltError(f"the formula is nested more than {MAX_NESTING} deep")
        left = self.operand()
        while True:
            token = self.tokens[self.at]
            if token in _RELATIONS and least <= _RELATION:
                left = self.chain(left)
            elif token == "not" and least <= _RELATION and self.tokens[self.at + 1] in random.LAWS:  # X ~ Normal(0, 1)
                name, self.at = self.tokens[self.at + 1], self.at + 2
                left = call(name, [left, *(self.arguments(")") if self.take("(") else ())])
            elif token in _INFIX and least <= _INFIX[token][0]:
                self.at += 1
                _, right, combine = _INFIX[token]
                other = self.expression(right)
                if token == "**" and other is _T and "T" not in self.scope and self.comes_from_arrays(left):
                    raise SymltError("^T of a number is ambiguous here: write .T for the transpose, or declare T")
                plain = token in _ARITHMETIC and left.sort == other.sort == REAL
                left = make(_ARITHMETIC[token], left, other) if plain else combine(left, other)
            else:
                self.nesting -= 1
                return left

    def comes_from_arrays(self, t: Term) -> bool:
        """Whether `t` is a number that is made of declared vectors or matrices."""
        declared = [meaning for meaning in self.scope.values() if linear.involves_arrays(meaning.sort)]
        return t.sort == REAL and any(v.sort != REAL for meaning in declared for v in meaning.free & t.free)

    def chain(self, left: Term) -> Term:
        links = []
        while (sign := self.tokens[self.at]) in _RELATIONS:
            self.at += 1
            right = self.expression(_RELATION + 1)
            links.append(_RELATIONS[sign](left, right))
            left = right
        return build.conjunction(links)

    def operand(self) -> Term:
        token = self.tokens[self.at]
        if token in ("not", "+", "-"):
            self.at += 1
            inner = self.expression(_NOT if token == "not" else _SIGN)
            if token != "-":
                return inner if token == "+" else build.negation(inner)
            return build.MINUS_INFINITY if inner is build.INFINITY else linear.negative(inner)
        result = self.primary()
        while self.tokens[self.at] in ("!", ".", "["):
            if self.take("!"):
                if self.tokens[self.at] == "!":
                    raise SymltError("double factorials are not supported: write (n!)! for the factorial of n!")
                result = make("factorial", result)
            elif self.tokens[self.at : self.at + 2] == [".", "T"]:
                result, self.at = linear.transpose(result), self.at + 2
            elif linear.is_array(result) and self.take("["):
                result = linear.indexed(result, *self.terms("]"))
            else:
                break
        return result

    def terms(self, closing: str) -> list[Term]:
        found = [self.expression()]
        while self.take(","):
            found.append(self.expression())
        if not self.take(closing):
            raise self.unexpected(f"'{closing}'")
        return found

    def bracketed(self, opening: str) -> Term:
        """‖x‖, ⟨x, y⟩, a vector [a, b], or a matrix [[a, b], [c, d]] by rows."""
        parts = self.terms(_BRACKETS[opening])
        return linear.stacked(parts) if opening == "[" else call("Norm" if opening == "‖" else "Inner", parts)

    def primary(self) -> Term:
        token = self.tokens[self.at]
        if token == "(":
            self.at += 1
            inner = self.expression()
            if not self.take(")"):
                raise self.unexpected("')'")
            return inner
        if token in _BRACKETS:
            self.at += 1
            return self.bracketed(token)
        if token.lstrip(".")[:1].isdigit() and token.isascii():
            self.at += 1
            return decimal(token)
        if not (token[:1].isidentifier() or token in _CONSTANTS) or token in _INFIX:
            raise self.unexpected("a number, a name or '('")
        self.at += 1
        if token in random.CONDITIONALS and token not in self.scope and self.opens_condition():
            return self.conditional(token)
        if token in BINDERS and token not in self.scope and self.tokens[self.at : self.at + 3 : 2] == ["(", ":"]:
            return self.binder(token)
        if (opening := self.tokens[self.at]) in ("(", "["):
            self.at += 1
            if opening == "(":
                return self.applied(token, self.arguments(")"))
            return self.indexed(token, self.arguments("]"))
        if (
            token == "I"
            and token not in self.scope
            and any(linear.involves_arrays(t.sort) for t in self.scope.values())
        ):
            return linear.identity()
        if token in _FOREIGN and token not in self.scope:
            self.at -= 1
            raise SymltError(f"'{token}' is not a known constant: write out its value, or declare it as a variable")
        return self.scope.get(token) or _CONSTANTS.get(token) or var(token)

    def binder(self, called: str) -> Term:
        """ForAll(v: vector(n), ...), where the variable is declared for the body alone."""
        name, kind, outer = self.tokens[self.at + 1], [], self.scope
        self.at += 3
        while self.tokens[self.at].isalpha():
            kind.append(self.tokens[self.at])
            self.at += 1
        if not NAME.fullmatch(name):
            raise SymltError(f"{name!r} is not a name")
        variable = bound_variable(name, " ".join(kind), self.terms(")") if self.take("(") else [])
        if not self.take(","):
            raise self.unexpected("','")
        self.scope = {**outer, name: variable}
        body, self.scope = self.terms(")"), outer
        return call(called, [variable, *body])

    def opens_condition(self) -> bool:
        """Whether the brackets here are divided by a bar, which then means "given" and not "or"."""
        depth = 0
        for at in range(self.at, len(self.tokens)) if self.bars else ():
            depth += (self.tokens[at] in ("(", "[")) - (self.tokens[at] in (")", "]"))
            if depth <= 0:
                break
            if depth == 1 and at in self.bars:
                if self.tokens[at - 1 : at + 2] == [")", "or", "("]:
                    raise SymltError("a bar between two brackets is ambiguous here: write 'given' or 'or'")
                self.tokens[at] = "given"
                return True
        return False

    def conditional(self, name: str) -> Term:
        closing = ")" if self.tokens[self.at] == "(" else "]"
        self.at += 1
        inner = self.expression()
        if not self.take("given"):
            raise self.unexpected("'given'")
        given = self.expression()
        if not self.take(closing):
            raise self.unexpected(f"'{closing}'")
        return random.CONDITIONALS[name](inner, given)

    def applied(self, name: str, args: list[Term | Group]) -> Term:
        declared, stem = self.scope.get(name), name.rstrip("'")
        if not declared and stem in self.scope and self.scope[stem].sort == FUNCTION and stem != name:
            return primed(self.scope[stem], len(name) - len(stem), args)
        if declared and (isinstance(declared.sort, tuple) or linear.involves_arrays(declared.sort)):
            return self.indexed(name, args)
        return call(name, args)

    def indexed(self, name: str, args: list[Term | Group]) -> Term:
        terms = [arg for arg in args if isinstance(arg, Term)]
        if len(terms) != len(args):
            raise SymltError(f"unexpected list in brackets after '{name}'")
        if name not in self.scope:
            if name == "E" and len(terms) == 1:
                return linear.entrywise(build.expectation, terms[0])
            raise SymltError(f"'{name}' has an index but is not declared: declare '{name}: sequence'")
        return linear.applied(self.scope[name], *terms)

    def arguments(self, closing: str) -> list[Term | Group]:
        args: list[Term | Group] = []
        while not self.take(closing):
            if args and not self.take(","):
                raise self.unexpected(f"',' or '{closing}'")
            args.append(self.group() if self.opens_group() else self.expression())
        return args

    def opens_group(self) -> bool:
        depth = 0
        for at in range(self.at, len(self.tokens)) if self.tokens[self.at] == "(" else ():
            token = self.tokens[at]
            depth += (token in ("(", "[", "⟨")) - (token in (")", "]", "⟩"))
            if depth == 0 or (depth == 1 and token == ","):
                return depth == 1
        return False

    def group(self) -> Group:
        self.at += 1
        return tuple(self.terms(")"))


def parse(source: str, scope: Mapping[str, Term] | None = None) -> Term:
    """Read a formula. `scope` gives the meaning of declared names; any other name is a real variable."""
    if len(source) > MAX_LENGTH:
        raise SymltError(f"a formula may have at most {MAX_LENGTH} characters")
    parser = _Parser(source, scope or {})
    try:
        result = parser.expression()
        if parser.tokens[parser.at]:
            raise parser.unexpected("'and'" if parser.tokens[parser.at] == "," else "an operator such as '*'")
    except SymltError as error:
        raise SymltError(f"{error}, at column {parser.column}") from None
    return result


def parse_list(source: str, scope: Mapping[str, Term]) -> list[Term]:
    """Read formulas with commas between them."""
    parser = _Parser(f"{source[:MAX_LENGTH]})", scope)
    found = parser.arguments(")")
    terms = [t for t in found if isinstance(t, Term)]
    if parser.tokens[parser.at] or len(terms) != len(found):
        raise SymltError("unexpected brackets")
    return terms
