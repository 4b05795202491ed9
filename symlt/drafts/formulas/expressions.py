"""Sums, products, powers and brackets. Writing side by side binds more tightly than `/`, or else just as tightly."""

import re
from functools import partial
from itertools import pairwise

from flint import fmpq

from symlt.drafts.formulas import arrays, binders, calculus, chance, functions, names, norms, sets
from symlt.drafts.formulas.arrays import scalar
from symlt.drafts.formulas.nodes import Node, Row, Unread, has_sign, show, split, symbols, unwrap
from symlt.drafts.formulas.patterns import filled
from symlt.drafts.formulas.reader import Cursor, Reader
from symlt.drafts.formulas.sizes import fitted
from symlt.drafts.formulas.statements import RELATIONS
from symlt.terms import build, linear
from symlt.terms.linear import is_array
from symlt.terms.term import Term, make, num

ADDING = ("+", "-", "±", "∓")
TIMES = ("·", "×", "*")
_PREFIXES = ("∂", "∇", "∞", "\\#", "\\triangle")


def expression(reader: Reader, row: Row) -> Term:
    arrays.presume(reader, row)
    for sign, op in (("∧", "min"), ("∨", "max")):
        if len(halves := split(row, (sign,))) == 2 and not has_sign(row, (*ADDING, *TIMES)):
            return make(op, *map(reader.number, halves))
    cursor = Cursor(row)
    terms: list[tuple[bool, Term | None]] = []
    while not terms or cursor.next:
        if terms and cursor.sign not in ADDING:
            raise _stray(cursor.row[cursor.at])
        negative = _signs(reader, cursor)
        if cursor.sign == "…":
            cursor.take()
            terms.append((negative, None))
        elif not negative and (part := _part(reader, cursor)) is not None:
            terms.append((False, part))
        else:
            terms.append((negative, product(reader, cursor)))
    total: Term | None = None
    for negative, value in filled(reader, terms, "sum", row):
        if total is None:
            total = linear.negative(value) if negative else value
        else:
            total = arrays.combine(reader, "sub" if negative else "add", total, value, row)
    assert total is not None
    return total


def _part(reader: Reader, cursor: Cursor) -> Term | None:
    """Brackets that group nothing may mean the whole part [x], or the fractional part {x}."""
    group = cursor.group("[]", "\\{\\}")
    if group is None or not group.plain or not reader.asserting or reader.scope.strict or reader.averaging:
        return None
    is_alone = binders.term_length(cursor.rest) == 1 and not has_sign(group.inside, {",", *RELATIONS})
    if not (is_alone and len(group.inside) < 6 and reader.choose("[x]")):
        return None
    x = reader.number(cursor.take()[0].inside)
    return make("floor", x) if group.text == "[]" else x - make("floor", x)


def _signs(reader: Reader, cursor: Cursor) -> bool:
    negative = False
    while cursor.sign in ADDING:
        sign = cursor.take()[0]
        if sign.text in "±∓":
            if reader.scope.strict:
                raise _stray(sign)
            reader.inexact = "± stands for two values"
        negative ^= sign.text == "-" or (sign.text in "±∓" and reader.choose("±") == (sign.text == "±"))
    return negative


def _stray(node: Node) -> Unread:
    if node.kind == "text":
        return Unread(f"the words '{node.text.strip()}' stand inside the formula", node)
    if node.text in ("(", ")", "[", "]", "\\{", "\\}", "}", "⟨", "⟩", "‖"):
        return Unread(f"the bracket '{node.text}' has no partner", node)
    if node.text.startswith("\\"):
        return Unread(f"the command {node.text} is not known", node)
    return Unread(f"'{node.text}' has no meaning here as an operation on numbers", node)


def starts_factor(node: Node | None) -> bool:
    return node is not None and (node.kind != "sign" or node.text in _PREFIXES)


def product(reader: Reader, cursor: Cursor) -> Term:
    length = binders.term_length(cursor.rest)
    if length > 1 and (bar := cursor.rest[length - 1]).sign == "∣" and bar.sub:
        return calculus.between(reader, cursor.take(length)[:-1], bar)
    factors: list[tuple[bool, Term | None]] = [(False, factor(reader, cursor))]
    while cursor.next and (starts_factor(cursor.next) or cursor.sign in (*TIMES, "/", "÷", "…", "⊙")):
        sign = cursor.sign if not starts_factor(cursor.next) else ""
        if sign:
            cursor.take()
        if sign == "…":
            factors.append((False, None))
        elif cursor.sign != "…":
            start = cursor.at
            negative = bool(sign) and _signs(reader, cursor)
            value = factor(reader, cursor)
            while sign == "/" and starts_factor(cursor.next) and not reader.choose("a/bc"):
                value = arrays.combine(reader, "mul", value, factor(reader, cursor), cursor.row)
            value = linear.negative(value) if negative else value
            last = factors[-1][1]
            if sign == "·" and last is not None and linear.is_vector(last) != linear.is_vector(value):
                arrays.presume_factor(reader, cursor.row[cursor.at - 1 if is_array(last) else start - 2])
            if sign == "⊙":
                factors[-1] = (factors[-1][0], _entrywise(reader, last, value, cursor.row))
            elif (
                sign == "·"
                and last is not None
                and linear.shape(last)[1] is linear.shape(value)[1] is build.ONE
                and is_array(last)
                and is_array(value)
            ):
                factors[-1] = (factors[-1][0], fitted(reader, cursor.row, linear.inner, last, value))
            else:
                factors.append((sign in ("/", "÷"), value))
    (_, result), *rest = filled(reader, factors, "product", cursor.row)
    for divides, value in rest:
        if not divides and _is_log_of(value, result) and not reader.scope.strict:
            result = _entropy(reader, result, value)
        else:
            result = arrays.combine(reader, "div" if divides else "mul", result, value, cursor.row)
    return result


def _entrywise(reader: Reader, a: Term | None, b: Term, row: Row) -> Term:
    """a ⊙ b. Beside other factors, it is not clear what it joins."""
    if a is None or len(row) != 3 or not (is_array(a) and is_array(b)):
        raise Unread("'⊙' is read only between two vectors or matrices, with nothing else in their brackets", row)
    return fitted(reader, row, partial(linear.entrywise, Term.__mul__), a, b)


def _is_log_of(t: Term, x: Term) -> bool:
    logarithm = t.args[0] if t.op == "div" else t
    return (
        logarithm.op == "log"
        and not is_array(x)
        and any(x is part for part in (logarithm.args[0], *logarithm.args[0].args))
    )


def _entropy(reader: Reader, x: Term, logarithm: Term) -> Term:
    """0 log 0 is 0."""
    if x is build.ZERO:
        return x
    may_vanish = x.free and reader.asserting and reader.choose("0 log 0")
    return make("ite", build.eq(x, 0), build.ZERO, x * logarithm) if may_vanish else x * logarithm


def factor(reader: Reader, cursor: Cursor) -> Term:
    value = _primary(reader, cursor)
    while cursor.sign in ("!", "%"):
        node = cursor.take()[0]
        if node.text == "%":
            is_unit = reader.asserting and reader.has("hundred", "") and reader.choose("%")
            value = value if is_unit else scalar(value, node) / 100
        elif cursor.sign == "!":
            raise Unread("double factorials are not read", node)
        else:
            value = raised(reader, make("factorial", _natural(reader, cursor.row[cursor.at - 2 : cursor.at - 1])), node)
    return value


def _natural(reader: Reader, row: Row) -> Term:
    """To write n! is to say that n is a natural number."""
    value = reader.whole(row)
    if value.free:
        reader.implied[value >= 0] = None
    return value


def raised(reader: Reader, value: Term, node: Node) -> Term:
    """`value` with the superscript of `node`."""
    if not node.sup:
        return value
    if is_array(value):
        return arrays.raised(reader, value, node)
    if arrays.is_transposed(reader, node):
        return value
    if value.op == "sqrt" and value.args[0] in reader.squares and show(node.sup) == "2":
        return value.args[0]
    return linear.power(value, reader.number(node.sup))


def decimal(text: str) -> fmpq:
    whole, _, places = text.partition(".")
    return fmpq(int(whole + places), 10 ** len(places))


def _exponent(number: Node, rest: Row) -> tuple[int, int] | None:
    """The power of ten in 1e-4, 2.5E3 or 3\\text{e}{-4}, and how many nodes spell it. No space is typed among them."""
    for count in (1, 2, 3):
        found = re.fullmatch(r"[eE] ?\{?([-+]?\d{1,3})\}?", show(rest[:count]))
        if found and all(a.plain and b.start - a.end != 1 for a, b in pairwise((number, *rest[:count]))):
            return int(found[1]), count
    return None


def _primary(reader: Reader, cursor: Cursor) -> Term:
    for special in (chance.read, calculus.read, binders.read, functions.read):
        if cursor.next and (found := special(reader, cursor)) is not None:
            return found
    node = cursor.take()[0]
    if node.kind in ("symbol", "name", "accent") or (node.kind == "text" and cursor.at == 1 and not cursor.next):
        return names.read(reader, cursor, node)
    if node.kind == "text" and node.text == node.text.strip():
        return names.read(reader, cursor, node)
    if node.kind in ("sign", "text"):
        raise _stray(node)
    if node.kind == "group":
        return _group(reader, node)
    if node.sub or node.primes:
        raise Unread("this subscript or prime is not understood", node)
    if node.kind == "number":
        if cursor.next and cursor.next.kind == "number" and not node.sup:
            raise Unread("two numbers stand side by side", cursor.next)
        value = num(decimal(node.text))
        reader.learn("hundred", *[""] * (node.text == "100" and cursor.at > 1))  # × 100 may make a percentage
        if (exponent := _exponent(node, cursor.rest)) and not reader.scope.strict and not reader.choose("1e-4"):
            cursor.take(exponent[1])
            return value * num(10) ** exponent[0]
        if "." in node.text and show(cursor.rest) == "…":  # more digits would follow
            cursor.take()
        mixed = cursor.next
        if mixed and mixed.kind == "frac" and re.fullmatch(r"frac\(\d+, \d+\)", show((mixed,))) and reader.choose("1½"):
            return value + reader.number(cursor.take())
    elif node.kind == "frac":
        value = arrays.combine(reader, "div", reader.value(node.parts[0]), reader.value(node.parts[1]), node)
    elif node.kind == "binom":
        value = make("binomial", _natural(reader, node.parts[0]), reader.whole(node.parts[1]))
    elif node.kind == "sqrt":
        value = reader.number(node.inside)
        value = (
            value ** arrays.combine(reader, "div", build.ONE, reader.number(node.parts[1]), node)
            if node.parts[1:]
            else build.sqrt(value)
        )
    elif node.text.endswith("cases"):
        value = _cases(reader, node)
    else:
        value = arrays.table(reader, node)
    return raised(reader, value, node)


def _cases(reader: Reader, node: Node) -> Term:
    result = build.ONE / 0  # undefined where no case applies
    for line in reversed([line for line in split(node.inside, ("\\\\",)) if line]):
        word = next((at for at, n in enumerate(line) if at and (n.kind == "text" or n.text == "otherwise")), None)
        body, *rest = (
            split(line, ("&", "\\quad")) if word is None or has_sign(line, ("&",)) else [line[:word], line[word:]]
        )
        words = " ".join(n.text for part in rest for n in part if n.kind in ("text", "name")).lower()
        condition = tuple(n for part in rest for n in part if n.kind != "text" and n.text not in ("otherwise", "else"))
        body, condition = _trimmed(body), unwrap(_trimmed(condition), ("()",))
        if not condition and not any(
            word in words for word in ("other", "else", "o.w", "その他", "それ以外", "其他", "否则")
        ):
            raise Unread("the condition of this case is not a formula", line)
        value = reader.number(body)
        result = make("ite", reader.proposition(condition), value, result) if condition else value
    return result


def _trimmed(row: Row) -> Row:
    while row and row[-1].sign in (",", ".", ";", "\\quad"):
        row = row[:-1]
    return row[1:] if row and row[0].sign in (",", ":") else row


def _group(reader: Reader, node: Node) -> Term:
    inside, brackets = node.inside, node.text
    if brackets == "[]" and node.sub and node.sup:
        return calculus.between(reader, inside, node)
    if brackets != "⟨⟩" and reader.has("own", brackets):
        return raised(reader, reader.opaque((node._replace(sup=()),), ""), node)
    if brackets in ("||", "‖‖"):
        return raised(reader, _size(reader, node), node)
    if brackets == "⟨⟩":
        return raised(reader, arrays.angled(reader, node), node)
    if brackets in ("()", "[]") and "+" in (show(node.sub), show(node.sup)):
        return raised(
            reader, make("max", reader.number(inside), build.ZERO), node._replace(sup=node.sup * bool(node.sub))
        )
    if brackets in ("()", "[]") and has_sign(inside, (",",)) and not has_sign(inside, {"…", "∣", *RELATIONS}):
        is_column = show(node.sup) in ("T", "⊤")
        if symbols(inside) and not (reader.unfolding or is_column):  # a pair, or an inner product
            reader.inexact = "it is not clear what the brackets with commas mean"
            return raised(reader, reader.opaque((node._replace(sup=()),), "a tuple is not a number"), node)
        column = linear.literal([[reader.number(row)] for row in split(inside, (",",))])
        return raised(reader, column, node._replace(sup=() if is_column else node.sup))
    if has_sign(inside, {",", ";", ":", "∣", *RELATIONS}) or brackets in ("(]", "[)"):
        raise Unread("a tuple, an interval or a set stands where a number is expected", node)
    value = reader.value(inside)
    if node.sub or node.primes:
        value = calculus.primed(reader, node) if not is_array(value) else arrays.scripted(reader, value, node)
    if brackets in ("⌊⌋", "⌈⌉"):
        value = make("floor" if brackets == "⌊⌋" else "ceiling", scalar(value, node))
    return raised(reader, value, node)


def _size(reader: Reader, node: Node) -> Term:
    """Bars are an absolute value, a norm, or the number of elements of a set."""
    whole = (node._replace(sup=()),)
    first = node.inside[0].text if node.inside and not has_sign(node.inside, ADDING) else ""
    is_set = reader.has("set", first) or reader.has("listed", first) or first.startswith("cal_")
    is_set = is_set and not any(n.text == "()" for n in node.inside[1:] if first == "cal_L")
    if node.text == "||" and (is_set or has_sign(node.inside, ("∪", "∩", "∖")) or show(node.inside)[:1] == "{"):
        if reader.scope.strict or symbols(node.inside) & reader.bound.keys():
            return build.absolute(reader.opaque(whole, "the size of a set is not read"))
        size = sets.size(reader, node.inside, least=int(bool(re.fullmatch("cal_[A-Z]", show(node.inside)))))
        reader.customary[size >= 1] = None
        reader.learn("finite", show(node.inside))
        return size
    may_be_negative = False  # as a determinant may
    if node.text == "||" and not node.sub:
        value = reader.value(node.inside)
        if not is_array(value) and any(reader.has("own", f"||{name}") for name in symbols(node.inside)):
            return reader.opaque(whole, "")
        if not is_array(value):
            return build.absolute(value)
        may_be_negative = not linear.is_vector(value)
    is_random = all(reader.has("random", name) and not arrays.shape(reader, name) for name in symbols(node.inside))
    if is_random and symbols(node.inside) and not reader.averaging and node.sub:
        order = reader.number(node.sub)
        return chance.mean(reader, lambda: build.absolute(reader.number(node.inside)) ** order) ** (1 / order)
    try:
        return norms.norm(reader, node)
    except Unread:
        size = reader.opaque(whole, "this norm is not read")
        return size if may_be_negative else build.absolute(size)
