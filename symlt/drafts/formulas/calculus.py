"""Integrals, limits and derivatives.

A letter that does not visibly depend on the variable may still do so (∂L/∂θ), so such a body is not taken as constant.
"""

from itertools import product

from symlt.drafts.formulas import arrays, binders, calls
from symlt.drafts.formulas.binders import term_length
from symlt.drafts.formulas.names import INDICES
from symlt.drafts.formulas.nodes import Node, Row, Unread, letter, lone, show, split, symbols, walk
from symlt.drafts.formulas.nodes import calls as applications
from symlt.drafts.formulas.reader import Cursor, Reader
from symlt.drafts.formulas.scope import VARIANCE
from symlt.terms import build, linear
from symlt.terms.build import OUTCOME
from symlt.terms.calls import MAX_ORDER
from symlt.terms.linear import is_array
from symlt.terms.sorts import REAL
from symlt.terms.term import Term, lam, make, substitute, subterms, var, variables

HELD = "held fixed"  # a reading that can spare a step, but never proves one
ONE_SIDED = "from one side"  # likewise
_COUNTS = ("n", "m", "k", "N", "t", "T")
_ANY = var("any·")


def point(reader: Reader, row: Row) -> Term:
    infinite = {"∞": build.INFINITY, "+∞": build.INFINITY, "-∞": build.MINUS_INFINITY}
    return infinite.get(show(row)) or reader.number(row)


def read(reader: Reader, cursor: Cursor) -> Term | None:
    node, start = cursor.rest[0], cursor.at
    if node.sign == "∇":
        return calls.gradient(reader, cursor)
    steps = _differentials(node)
    if not (steps or (node.kind == "name" and node.text in ("int", "lim")) or (node.sign == "∂" and node.sub)):
        return None
    cursor.take()
    if node.text == "int":
        value = _integral(reader, cursor, node)
    elif node.text == "lim":
        value = _limit(reader, node, cursor.take(term_length(cursor.rest)))
    else:
        above = node.parts[0][1:] if steps else ()
        is_square = bool(steps) and show(node.parts[1][1:]) == VARIANCE and not node.parts[0][0].sup  # ∂ℓ/∂σ²
        row, letters = above or cursor.take(term_length(cursor.rest)), steps[is_square:] or [node.sub[0]]
        is_partial = not steps or node.parts[0][0].sign == "∂"
        with reader.given(_held(reader, row, letters[0]) if is_partial else {}):
            value = _derivative(reader, row, letters)
        if is_square and value is not None:
            reader.implied[(sigma := reader.number((steps[0],))) > 0] = None
            value = arrays.scalar(value, node) / (2 * sigma)
        if above and value is not None and node.sup:
            value = arrays.scalar(value, node) ** reader.number(node.sup)
    if value is None:
        reader.inexact = "it depends on a variable in a way that the text does not spell out"
        return reader.opaque(cursor.row[start : cursor.at], "this integral, limit or derivative is not read")
    return value


def _is_d(node: Node) -> bool:
    return node.sign == "∂" or (node.kind == "symbol" and node.text == "d" and not node.sub)


def _differentials(node: Node) -> list[Node]:
    """The variables below the bar of ∂²f/∂x∂y, one for each order."""
    if node.kind != "frac" or not all(part and _is_d(part[0]) for part in node.parts):
        return []
    below, steps = node.parts[1], []
    if len(below) % 2 or not all(_is_d(d) and x.kind == "symbol" for d, x in zip(below[::2], below[1::2], strict=True)):
        return []
    for d, x in zip(below[::2], below[1::2], strict=True):
        order = show(x.sup or d.sup) or "1"
        if not order.isdigit() or int(order) > MAX_ORDER:
            raise Unread("the order of this derivative is not a small number", node)
        steps += [x._replace(sup=())] * int(order)
    return steps


def _held(reader: Reader, row: Row, variable: Node) -> dict[str, Term]:
    """In ∂v/∂x with v = u + x and u = 2x, a text may hold u fixed, and add the path through it afterwards."""
    known = {key: found for key, found in reader.scope.definitions.items() if found.parameters is None}
    body = known[show(row)].body if show(row) in known else row
    inner = [name for name in sorted(symbols(body)) if name in known and not known[name].indices]
    inner = [name for name in inner if name != variable.text and variable.text in reader.scope.reach(frozenset([name]))]
    is_held = inner and variable.text in symbols(body) and reader.asserting and reader.choose(HELD)
    return {name: reader.value(letter(name)) for name in inner} if is_held else {}


def _derivative(reader: Reader, row: Row, steps: list[Node]) -> Term | None:
    if not steps:
        return reader.value(row)
    *rest, variable = steps
    at = reader.value((variable,))
    if is_array(at):
        return arrays.derivative(reader, row, variable) if not rest else None
    name = show((variable,))
    if at.op == "app" and at.args[0].op == "var" and at.args[1].op == "var":
        value = reader.value(row)
        if not is_array(value) and any(t.op == "lam" and at.args[0] in t.free for t in subterms(value)):
            is_held = any(t in reader.named and at.args[0] in t.free for t in subterms(*value.args))  # as a mean may be
            return None if rest or is_held or OUTCOME in at.free else _in_entry(reader, value, *at.args)
    if variable.sub and any(n.kind == "name" and n.text in ("sum", "prod") for n in row):
        return None  # x_j is one of the x_i
    with reader.varying(name, at) as x:
        body = _derivative(reader, row, rest)
        if (
            body is None
            or is_array(body)
            or (x not in body.free and (symbols(row) or not rest) and not _spelled(reader, body))
        ):
            return None
        if any(v.name.split("_")[0] == variable.text and v.sort != x.sort for v in body.free):
            return None
        return make("derivative", lam(x, body), at)


def _in_entry(reader: Reader, value: Term, family: Term, index: Term) -> Term:
    """The derivative in x_j of a sum over all the x_i. Open indices lie in that range, and by custom differ."""
    indices = variables(*(t.args[1] for t in subterms(value) if t.op == "app" and t.args[0] is family))
    sums = [t for t in subterms(value) if t.op in ("sum", "product") and family(_ANY) in subterms(t.args[0](_ANY))]
    for i, (low, high) in product([index, *indices], (t.args[1:] for t in sums if not t.loose)):
        reader.implied.update(dict.fromkeys([low <= i, i <= high] * (i.integer and i not in low.free | high.free)))
    reader.customary.update(dict.fromkeys(build.ne(i, index) for i in indices if i is not index))
    return linear.partial(value, family, index)


def _spelled(reader: Reader, body: Term) -> bool:
    """Whether every letter of the body was declared a number."""
    return all(reader.has("real", v.name) or v.name.endswith("·") for v in body.free)


def _integrand(cursor: Cursor) -> tuple[Row, Node | None]:
    """What follows an integral sign, up to its variable."""
    rest, depth = cursor.rest, 1
    body: Row = ()
    variable: Node | None = None
    for at, item in enumerate(rest):
        depth += item.kind == "name" and item.text == "int"
        if item.kind == "frac" and len(above := item.parts[0]) > 1 and _is_d(above[-2]) and not _differentials(item):
            top = above[:-2] or (Node("number", "1", item.start, item.start),)
            body, variable = (*cursor.take(at + 1)[:-1], item._replace(parts=(top, item.parts[1]))), above[-1]
            break
        if (
            _is_d(item)
            and item.plain
            and at + 1 < len(rest)
            and rest[at + 1].kind == "symbol"
            and not (depth := depth - 1)
        ):
            body, variable = cursor.take(at + 2)[:-2] or (Node("number", "1", item.start, item.start),), rest[at + 1]
            break
    return body, variable


def antiderivative(reader: Reader, left: Row, right: Row) -> Term | None:
    """∫f dx = F says that F′ = f. An integral with no limits whose value lacks x is over everything."""
    if left[0].text != "int" or not left[0].plain or any(node.text == "int" for node in walk((*left[1:], *right))):
        return None
    body, variable = _integrand(cursor := Cursor(left[1:]))
    if variable is None or cursor.rest or variable.text not in symbols(right):
        return None
    slope = _derivative(reader, right[:-2] if show(right[-2:]) == "+C" else right, [variable])
    return None if slope is None else build.eq(reader.number(body), arrays.scalar(slope, right))


def _integral(reader: Reader, cursor: Cursor, node: Node) -> Term | None:
    body, variable = _integrand(cursor)
    if variable is None or cursor.group("()"):  # against a measure
        cursor.take(1 if variable else term_length(cursor.rest))
        return None
    if show(node.sub) == "bb_R" and not node.sup:
        low, high = build.MINUS_INFINITY, build.INFINITY
    elif not node.sup and (ends := lone(node.sub, "group")) and len(pair := split(ends.inside, (",",))) == 2:
        low, high = (point(reader, end) for end in pair)
        if ends.text not in ("[]", "()", "[)", "(]") or not ends.plain:
            return None
    elif node.sub and node.sup:
        low, high = point(reader, node.sub), point(reader, node.sup)
    else:
        return _as_a_sum(reader, node, body, variable) if node.plain else None
    with reader.binding(show((variable,)), ends=(low, high)) as x:
        value = reader.number(body)
        is_plain = x in value.free or _spelled(reader, value) or value.free <= low.free | high.free
        return build.integral(value, x, low, high) if is_plain else None


def _as_a_sum(reader: Reader, node: Node, body: Row, variable: Node) -> Term | None:
    """An integral over everything of unknown functions, in an equation. Only linearity can matter there.

    An inequality could hold for sums alone, as Σf² ≤ (Σf)² does.
    """
    name, nodes = variable.text, walk(body)
    called = [(f, group) for f, group in applications(body) if name in symbols(group.inside) and f.kind == "symbol"]
    arguments = [row for _, group in called for row in split(group.inside, (",", ";", "∣")) if show(row) == name]
    is_bare = variable.plain and 0 < len(arguments) == sum(n.text == name for n in nodes) and name not in INDICES
    is_unknown = all(f.text not in reader.scope.definitions for f, _ in called)
    if reader.scope.strict or not (is_bare and is_unknown and reader.has("equation", "")):
        return None
    reader.provisos[f"the integral over {name} is a finite sum"] = None
    total = node._replace(text="sum", sub=(variable,)), Node("group", "()", node.start, node.end, (body,))
    return binders.read(reader, Cursor(total))


def _limit(reader: Reader, node: Node, row: Row) -> Term | None:
    parts = split(node.sub, ("→", "↓"))
    parts += [(Node("sign", "∞", node.start, node.end),)] * (show(node.sub) in {*"nmNT"})
    if len(parts) != 2 or not lone(parts[0]) or not parts[1]:
        return None
    target = parts[1]
    side = show(target[-1].sup) if show(target[-1].sup) in "+-" else ""
    if side:
        target = (*target[:-1], target[-1]._replace(sup=()))
    elif show(target) in ("+0", "-0", "0+", "0-"):
        side, target = show(target).strip("0"), tuple(n for n in target if n.kind == "number")
    side = side or "+" * any(n.sign == "↓" for n in node.sub)
    name, to = show(parts[0]), point(reader, target)
    if not side and to.sort == REAL and reader.asserting and not reader.scope.strict:
        side = ("", "+", "-")[reader.choose(ONE_SIDED, 3)]
    with reader.binding(name) as x:
        approach = x if not side else to + build.absolute(x) if side == "+" else to - build.absolute(x)
        with reader.given({name: approach}):
            value = reader.number(row)
        if x not in value.free and not _spelled(reader, value):
            return None
        if (
            to is build.INFINITY
            and value.op == "sum"
            and value.args[2] is x
            and not any(x in t.free for t in value.args[:2])
        ):
            return make("series", *value.args[:2])
        if to is build.INFINITY and name in _COUNTS and any(t.op in ("sin", "cos") for t in subterms(value)):
            reader.learn("may be a sequence", "")
        return make("limit", lam(x, value), build.point(build.ZERO if side else to))


def _at(reader: Reader, row: Row, place: Row, letter: str) -> Term:
    *named, value = split(place, ("=",))
    if value and show(value[-1].sup) in ("+", "-"):
        value = (*value[:-1], value[-1]._replace(sup=()))
    free = sorted(symbols(row) - {"e", "pi"})
    letter = show(named[0]) if named else letter or (free[0] if len(free) == 1 else "x" if "x" in free else "")
    if not letter:
        raise Unread("it is not clear which variable takes these values", place)
    to = point(reader, value)
    with reader.binding(letter) as x:
        body = reader.number(row)
    if x not in body.free:
        raise Unread(f"the dependence on {letter} is not spelled out", place)
    return substitute(body, {x: to}) if to.sort == x.sort else make("limit", lam(x, body), to)


def between(reader: Reader, row: Row, node: Node) -> Term:
    """[F]_a^b, or F|_{x=a}."""
    named = split(node.sub, ("=",))
    low = _at(reader, row, node.sub, "")
    return _at(reader, row, node.sup, show(named[0]) if named[1:] else "") - low if node.sup else low


def primed(reader: Reader, node: Node) -> Term:
    """(x²)′, where only one letter can be the variable."""
    free = sorted(symbols(node.inside) - {"e", "pi"})
    letters = free if len(free) == 1 else [name for name in free if name == "x"]
    if node.sub or not letters:
        raise Unread("this subscript or prime is not understood", node)
    value = _derivative(reader, node.inside, [Node("symbol", letters[0], node.start, node.end)] * node.primes)
    if value is None:
        raise Unread("the variable of this derivative is not clear", node)
    return value
