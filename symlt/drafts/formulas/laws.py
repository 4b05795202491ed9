"""Laws: `X ∼ N(0, 1)`, and what prose says of independence and tails."""

import re
from collections.abc import Callable

from flint import fmpq

from symlt.drafts.formulas import densities
from symlt.drafts.formulas.binders import MAX_VALUES, listed_range, written_out
from symlt.drafts.formulas.chance import event
from symlt.drafts.formulas.nodes import Row, Unread, has_sign, lone, show, split, symbols, unwrap
from symlt.drafts.formulas.reader import Reader, unwritable
from symlt.terms import build, linear, random
from symlt.terms.term import Term, lam, make, num, subterms

# The last names of three laws are those that words give: they say what the parameter is.
_LAWS = {
    "Bernoulli": "bernoulli ber bern be", "Binomial": "binomial bin binom b",
    "Normal": "normal n cal_n gaussian variance",
    "Poisson": "poisson poi pois po", "Uniform": "uniform unif u cal_u", "Exponential": "exponential exp rate",
    "Rademacher": "rademacher rad", "Geometric": "geometric geom geo trials", "Gamma": "gamma gam ga",
}  # fmt: skip
_OTHER_MEASURE = re.compile(r"((?:\w+_)?(?:[qQ]|rho|pi|nu))(?![a-z])")  # below an E, as a posterior is
_OTHER_PARAMETERS = re.compile(  # a mean and a precision, a rate, a deviation or a mean square
    r"beta (mu|m),.*|lap\w* (.*,)?(lambda|sigma|tau|beta|epsilon|.*\^2)|rayleigh (Omega|.*\^2)"
)
_OF_TIME: dict[str, Callable[[Term], Term]] = {"rate": lambda rate: rate, "scale": lambda scale: 1 / scale}
_AS_USUAL: dict[str, dict[str, Callable[[Term], Term]]] = {  # the last parameter, from what words say that it is
    "Exponential": _OF_TIME | {"mean": _OF_TIME["scale"]},
    "Gamma": _OF_TIME,
    "Normal": {"variance": lambda v: v, "precision": lambda p: 1 / p, "deviation": lambda s: s**2},
}
MOMENTS = "by its moments"  # a reading, in which each mean under a named law is put in closed form


def law(reader: Reader, subject: Row, row: Row) -> Term:
    """`X ∼ N(0, 1)`. Prose that says "independent" or "i.i.d." comes here too."""
    name = "".join(node.text for node in row if node.kind != "group").lower()
    members = split(subject, (",",))
    reader.learn("random", *(member[0].text for member in members if member))
    if any("∣" in given for given in reader.traits.names("law")):
        raise Unread("the step is under a conditional law", row)
    others = filter(None, map(_OTHER_MEASURE.match, reader.traits.names("law")))
    if any(other[1] not in symbols(row) for other in others):
        raise Unread("the step may be under another law", row)
    if name in ("iid", "independent"):
        return _independent(reader, members, name == "iid")
    if name in ("subgaussian", "centred"):
        return _sub_gaussian(reader, subject, reader.number(row[-1].inside), name == "centred")
    if name == "squareintegrable":
        return _of_entries(reader, subject, lambda x: make("integrable", build.OMEGA, lam(build.OUTCOME, x**2)))
    if name == "bounded":
        return random.bounded(reader.number(subject))
    if row and row[-1].text == "()" and (density := densities.stated(reader, name, row[-1].inside)):
        if reader.has(MOMENTS, "") and _OTHER_PARAMETERS.fullmatch(f"{name} {show(row[-1].inside)}"):
            raise Unread("this law may have other parameters", row)
        return density.of(reader.number(subject))
    found = next((key for key, names in _LAWS.items() if name in names.split()), None)
    rows = split(row[-1].inside, (",",)) if row and row[-1].kind == "group" else []
    if name in ("lognormal", "log-normal") and len(rows) == 2 and show(rows[1][-1].sup) == "2":
        return random.law("Normal", build.log(reader.number(subject)), *map(reader.number, rows))
    if name == "chi" and show(row[0].sup) == "2" and (freedom := row[0].sub or (rows[0] if len(rows) == 1 else ())):
        return random.law("Gamma", reader.number(subject), reader.number(freedom) / 2, num(fmpq(1, 2)))
    if found == "Uniform" and len(rows) == 1 and (interval := lone(rows[0], "group")) and interval.text in ("[]", "()"):
        rows = split(interval.inside, (",",))
    if found == "Uniform" and (values := _listed(reader, unwrap(row[-1:], ("()",)))):
        x = reader.number(subject)
        masses = [build.eq(build.probability(build.eq(x, a)), num(fmpq(1, len(values)))) for a in values]
        is_sign = {*values} == {num(-1), num(1)}
        return random.law("Rademacher", x) if is_sign else build.conjunction(masses)
    if found == "Uniform" and "…" in show(row) and (ends := listed_range(reader, unwrap(row[-1:], ("()",)))):
        with reader.binding(unwritable("k"), integer=True) as k:
            mass = build.eq(build.probability(build.eq(reader.number(subject), k)), 1 / (ends[1] - ends[0] + 1))
            return build.conjunction([ends[0] <= ends[1], random.for_each(k, *ends, mass)])
    if found is None or len(rows) != len(random.LAWS[found].parameters) or (rows and row[-1].text == "\\{\\}"):
        raise Unread("this law is not known", row)
    if found == "Normal" and rows[1][-1].text in ("I", "bf_I") and linear.is_vector(z := reader.value(subject)):
        return _spherical(reader, z, rows[0], rows[1][:-1])
    values = [reader.whole(r) if found == "Binomial" and not k else reader.number(r) for k, r in enumerate(rows)]
    x = reader.number(subject)
    said = {role for role in (*_AS_USUAL.get(found, ()), "failures", "signs") if rows and _is(reader, rows[-1], role)}
    if found == "Bernoulli" and "signs" in said:
        raise Unread("this law may have the values −1 and 1", row)
    if role := next((role for role in _AS_USUAL.get(found, ()) if role in said), None):
        values[-1] = _AS_USUAL[found][role](values[-1])
    elif found == "Gamma" and not reader.scope.strict and reader.choose("gamma"):  # a scale, and not a rate
        values[1] = 1 / values[1]
    elif reader.has(MOMENTS, ""):
        values = _by_other_customs(reader, name, found, values)
    may_count_failures = found == "Geometric" and name != "trials" and not reader.scope.strict
    counts_failures = may_count_failures and ("failures" in said or reader.choose("geometric"))
    return random.law(found, x + 1 if counts_failures else x, *values)


def _is(reader: Reader, parameter: Row, role: str) -> bool:
    return reader.has(f"law's {role}", show(parameter))


def _spherical(reader: Reader, vector: Term, mean: Row, variance: Row) -> Term:
    """N(μ, σ²I): independent normal entries."""
    size, centre = linear.shape(vector)[0], reader.value(mean)
    if not (linear.is_vector(centre) or centre is build.ZERO):
        raise Unread("the mean of this law is not known to be a vector", mean)
    if has_sign(variance, ("+", "-")):
        raise Unread("this covariance is not a multiple of the identity", variance)
    spread = reader.number(variance) if variance else build.ONE
    spread = _by_other_customs(reader, "", "Normal", [centre, spread])[1] if reader.has(MOMENTS, "") else spread
    with reader.binding(unwritable("i"), integer=True) as i:
        entry, own = (t if t is build.ZERO else linear.indexed(t, i) for t in (vector, centre))
        each = random.law("Normal", entry, own, spread)
        return build.conjunction([random.for_each(i, 1, size, each), random.independent_family(entry, i, 1, size)])


def _of_entries(reader: Reader, subject: Row, holds: Callable[[Term], Term]) -> Term:
    if not linear.is_vector(vector := reader.value(subject)):
        raise Unread("a vector is expected here", subject)
    with reader.binding(unwritable("i"), integer=True) as i:
        return random.for_each(i, 1, linear.shape(vector)[0], holds(linear.entry(vector, i)))


def _listed(reader: Reader, row: Row) -> list[Term]:
    """The numbers of {±1}, {0, 2, 5} or {1, …, 6}, if they are few."""
    braces = lone(row, "group")
    if not braces or braces.text != "\\{\\}" or not braces.plain or symbols(row):
        return []
    if ends := listed_range(reader, row):
        is_short = all(end.op == "num" for end in ends) and ends[1].value - ends[0].value < MAX_VALUES
        return [num(k) for k in range(int(ends[0].value), int(ends[1].value) + 1)] if is_short else []
    return written_out(braces.inside)


def _by_other_customs(reader: Reader, name: str, law: str, values: list[Term]) -> list[Term]:
    """Some authors give an exponential law its mean, and a normal one its standard deviation or its precision."""
    if law == "Uniform" and (values[0] is build.ONE or any(end.integer or end.name in {*"nmNK"} for end in values)):
        raise Unread("this law may be discrete")
    if law == "Exponential" and name != "rate":
        return [1 / values[0] if reader.choose("exponential") else values[0]]
    if law == "Normal" and name != "variance" and not any(t.op == "pow" for t in subterms(values[1])):
        return [values[0], (values[1], values[1] ** 2, 1 / values[1])[reader.choose("normal", 3)]]
    return values


def _sub_gaussian(reader: Reader, subject: Row, variance: Term, is_centred: bool) -> Term:
    """Authors differ on whether the mean is taken off. It is if the text gives one, or if the step has it."""
    x = reader.number(subject)
    x = x - build.expectation(x) if is_centred or reader.has("mean of", subject[0].text) else x
    with reader.binding("lambda") as s:
        return build.forall(s, build.expectation(build.exp(s * x)) <= build.exp(s**2 * variance / 2))


def _independent(reader: Reader, members: list[Row], identical: bool) -> Term:
    is_written = all(
        member[0].sub[0].start != member[0].sub[0].end for member in members if member[0].sub
    )  # not a list
    if len(members) > 1 and is_written:
        if all(reader.has("event", member[0].text) for member in members):
            return random.independent(*(event(reader, member) for member in members))
        return (random.iid if identical else random.independent)(*map(reader.number, members))
    node = members[0][0]
    ends: tuple[Row, ...] = reader.scope.ranges.get(node.text, ())
    if not ends or show(ends[1]) == "∞":
        spans = [reader.scope.spans.get(letter, ()) for letter in (show(node.sub), *"itkjs")]
        ends = next((span for span in spans if len(span) == 2 and show(span[1]) != "∞"), ())
    if len(members) > 1 or len(ends) != 2 or not lone(node.sub):
        raise Unread("it is not clear what is independent", node)
    low, high = map(reader.whole, ends)
    if identical and reader.has("alone", node.text) and node.text not in reader.scope.definitions:  # X, beside X_i
        first = reader.number((node._replace(sub=ends[0]),))
        reader.implied[random.same_law(first, reader.number((node.bare(),)))] = None
    with reader.binding(show(node.sub), integer=True) as index:
        member = event(reader, members[0]) if reader.has("event", node.text) else reader.number(members[0])
        return (random.iid_family if identical else random.independent_family)(member, index, low, high)
