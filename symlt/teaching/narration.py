"""From a checked derivation to a textbook's steps.

The search leaves a note on each theorem that one of its methods found. The noted theorems form a tree; this file
words each node from its note and the rules just below it, and folds away what a book would leave to the reader.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace as changed
from itertools import islice

from flint import fmpq

from symlt.kernel.facts import sources
from symlt.kernel.meaning import holds
from symlt.kernel.polynomial import constant, polynomial
from symlt.kernel.theorem import Theorem
from symlt.search.algebra import operators
from symlt.search.context import Note
from symlt.search.reduction import gap
from symlt.teaching.document import Line, Phrase, Piece, say
from symlt.teaching.tidy import alike, summands, tidy
from symlt.teaching.wording import messages
from symlt.terms.build import FALSE, OMEGA, OUTCOME, ZERO, conjuncts, eq, negated
from symlt.terms.sorts import FUNCTION, PROP, REAL
from symlt.terms.term import Term, fresh, length, make, num, substitute, subterms, var, variables
from symlt.terms.text import opened

LONGEST = 70  # subterms of a formula that the author did not write
MAX_PARTS, MAX_ROUTINE, MAX_DEPTH, MAX_LINES = 4, 8, 12, 40
_SHORT = 10  # subterms of a difference that is worth saying again
_BITS = 20  # of a number that a reader would check
_ORDER = ("le", "lt")
_MINOR = ("normal form", "linear", "factors", "evaluation", "ground:by_evaluation")
_TECHNICAL = ("near", "before", "continuous", "integrable", "is_bounded", "has_moment", "determined", "integer")
_PLUMBING = ("logic", "order", "integers", "derivatives", "neighbourhoods", "boxes", "asymptotics", "limits")
_LEADING = ("enough", "rescale", "descent", "by logarithms with")  # words that say what is enough to show
_WHOLE = ("boxes", "polynomial.piecewise", "calculus.enclosures", "calculus.limits", "ground")


def wording(method: str) -> str:
    """The key for a method, its file or its family; methods that have none get general words."""
    module = method.partition(":")[0]
    keys = (f"by {name}" for name in (method, module, module.partition(".")[0]))
    return next((key for key in keys if key in messages()), "by rules")


def _is_square(t: Term) -> bool:
    parts = summands(t)
    return len(parts) == 1 and parts[0][0] > 0 and bool(parts[0][1]) and all(n % 2 == 0 for n in parts[0][1].values())


def _is_nonzero(p: Term) -> bool:
    denied = negated(p)
    return denied is not None and denied.op == "eq" and denied.args[1] is ZERO


def _is_sign(p: Term) -> bool:
    return p.args[0] is ZERO


def _opposite(p: Term) -> Term:
    """`not a <= b` as `b < a`."""
    q = negated(p)
    return make("lt" if q.op == "le" else "le", *q.args[::-1]) if q is not None and q.op in _ORDER else p


class Narrator:
    """`settled` theorems are other steps and lemmas, which are not told again. `fold` puts defined names back."""

    def __init__(
        self,
        notes: Mapping[Theorem, Note],
        settled: Collection[Theorem] = (),
        fold: Callable[[Term], Term] = lambda t: t,
    ) -> None:
        self.notes, self.settled, self.fold = notes, settled, fold
        self.functions: list[Term] = []  # those named so far
        self.told: set[Theorem] = set()

    def shown(self, t: Term) -> Term:
        return tidy(self.fold(t))

    def fits(self, *terms: Term) -> bool:
        """Whether they are short, and free of the search's own variables."""
        folded = [self.fold(t) for t in terms]
        private = any("·" in v.name for v in variables(*folded) if v not in (OMEGA, OUTCOME))
        return not private and all(not t.loose and length(t) <= LONGEST for t in folded)

    def reach(self, roots: Iterable[Theorem], stop: Callable[[Theorem], bool]) -> list[Theorem]:
        """Theorems from the roots down, parents first, and not past those that `stop`."""
        seen: dict[Theorem, None] = {}
        stack = list(roots)[::-1]
        while stack:
            theorem = stack.pop()
            if theorem not in seen and theorem not in self.settled:
                seen[theorem] = None
                stack += [] if stop(theorem) else theorem.premises[::-1]
        return list(seen)

    def facts(self, theorem: Theorem) -> list[Theorem]:
        """The base facts under a theorem, as far as the next notes."""
        return [t for t in self.reach(theorem.premises, self.is_major) if t.rule == "fact" and not self.is_major(t)]

    def kids(self, theorem: Theorem) -> list[Theorem]:
        """The noted theorems next below, but for side conditions: those of derivatives, quotients and rewriting."""

        def is_aside(t: Theorem) -> bool:
            p = t.statement
            if p.op == "eq":
                return theorem.statement.op in _ORDER
            return p.op in _TECHNICAL or (p.op == "has_derivative" and theorem.statement.op in _ORDER) or _is_nonzero(p)

        found = self.reach(theorem.premises, lambda t: self.is_major(t) or is_aside(t))
        return [t for t in found if self.is_major(t) and (t.statement.op == "eq" or not is_aside(t))]

    def is_major(self, theorem: Theorem) -> bool:
        return theorem in self.notes and self.notes[theorem].method not in _MINOR

    def story(self, theorem: Theorem, goal: Term) -> list[Line]:
        """A line for each part of the goal. The rest of the theorem says that the goal is defined, and is routine."""
        wanted = conjuncts(goal)
        side = [p for p in conjuncts(holds(goal)) if p not in wanted and p.op in (*_ORDER, "implies", "summable")]
        tops = self.reach([theorem], lambda t: self.is_major(t) or t.statement in wanted)
        found = [next((t for t in tops if t.statement is p), None) for p in wanted]
        if all(found):
            lines = [self.line(t, 0) for t in found if t]
        else:
            lines = [changed(self.line(theorem, 0), formulas=[self.shown(goal)])]
        defined = [Line([self.shown(p)], [say("defined")]) for p in side if p.free and self.fits(p)]
        if lines:
            lines[0].routine = _distinct([*defined, *lines[0].routine])
        return lines

    def line(self, theorem: Theorem, depth: int) -> Line:
        method, terms = self.notes.get(theorem, Note("linear"))
        statement = theorem.statement
        line = Line([self.shown(statement)] if statement is not FALSE and self.fits(statement) else [])
        if theorem in self.told and method not in _MINOR:
            return changed(line, why=[say("as before")])
        self.told.add(theorem)
        facts = [theorem] * (theorem.rule == "fact") + self.facts(theorem)
        kids = self.kids(theorem) if depth < MAX_DEPTH and len(self.told) < MAX_LINES else []
        line.routine = self.routine(facts)
        if method == "cases" and len(terms) == 2 and len(theorem.premises) == 3:
            return self.cases(line, theorem, terms, depth)
        if method == "descent" and terms[2].sort == REAL and (done := self.descent(line, theorem, terms, kids, depth)):
            return done
        if method.startswith(_WHOLE):
            kids = []
        elif source := self.restated(theorem, method, kids):
            inner = self.line(source, depth + 1)
            opening = getattr(inner.why[0], "key", "") if inner.why else ""
            if method != "slope" and source.statement.op in _ORDER and not self.same(statement, source.statement):
                if opening == "descent" and method in ("linear", "descent:by_descent"):
                    inner.why.insert(0, say("rescale"))
                elif opening not in _LEADING:
                    inner.why[:0] = [say("enough", formula) for formula in inner.formulas]
            return changed(inner, formulas=line.formulas, routine=_distinct(line.routine + inner.routine))
        parts = [self.line(kid, depth + 1) for kid in kids[: MAX_PARTS + MAX_ROUTINE]]
        parts = _distinct([part for part in parts if part.formulas], MAX_PARTS + MAX_ROUTINE)
        line.parts = parts[-MAX_PARTS:] if method != "factors" else []  # the signs of factors are side conditions
        line.routine = _distinct(parts[: len(parts) - len(line.parts)] + line.routine)
        line.why = self.reasons(theorem, method, terms, facts, bool(line.parts))
        return line

    def restated(self, theorem: Theorem, method: str, kids: list[Theorem]) -> Theorem | None:
        """The theorem below that this one only puts in other words."""
        if method in ("linear", "slope"):
            weighed = [t for t in theorem.premises if t.statement.op != "eq"]
            if theorem.rule == "linear" and len(weighed) == 1 and weighed[0] in self.notes:
                return weighed[0]
        if len(kids) != 1:
            return None
        inner, p = self.notes[kids[0]].method, kids[0].statement
        if ":" in method:
            return kids[0] if inner == method or ":" not in inner or p is theorem.statement else None
        is_plain = method in ("linear", "normal form")
        return kids[0] if is_plain and (inner == "descent" or p.op in ("tends", "has_integral")) else None

    def same(self, p: Term, q: Term) -> bool:
        return p is q or (p.op == q.op and p.op in (*_ORDER, "eq") and alike(gap(p), gap(q)))

    def routine(self, facts: list[Theorem]) -> list[Line]:
        telling = (t for t in facts if sources()[t.arguments[0]][0] not in _PLUMBING)
        lines: list[Line] = []
        for t in telling:
            p = t.statement
            plain = p.op in (*_ORDER, "eq") and length(p) <= 2 * _SHORT and "ite" not in operators(p)
            if plain and len(lines) < 2 * MAX_ROUTINE and self.fits(p) and not alike(*p.args):
                lines.append(Line([self.shown(p)]))
        return _distinct(lines)

    def cases(self, line: Line, theorem: Theorem, terms: tuple[Term, ...], depth: int) -> Line:
        if not self.fits(*terms):
            return changed(line, why=[say("by splitting")])
        line.why, line.routine = [say("by cases")], []
        for case, branch in zip(terms, theorem.premises[1:], strict=True):
            inner = branch.premises[0] if branch.rule == "discharge" else branch
            part = self.line(inner, depth + 1) if depth < MAX_DEPTH else Line(why=[say("by rules")])
            lead = say("case", self.shown(_opposite(case)))
            line.parts.append(changed(part, lead=[lead], formulas=[]))
        return line

    def descent(
        self, line: Line, theorem: Theorem, terms: tuple[Term, ...], kids: list[Theorem], depth: int
    ) -> Line | None:
        """f(x) ≥ 0, as f(a) ≥ 0 and f rises on the way from a to x."""
        f, x, a = terms
        rise = theorem.premises[-1]
        slopes = [t for t in kids if t.statement.op in _ORDER and not t.statement.free <= theorem.statement.free]
        if not slopes or rise.statement.op not in _ORDER or not self.fits(f):
            return None
        slope, rightwards = slopes[-1], rise.statement.args[1] is f
        t = min(slope.statement.free - theorem.statement.free, key=lambda v: (not v.name.startswith("t"), v.name))
        taken = {v.name for v in (*self.functions, *self.fold(theorem.statement).free)}
        name = next((var(c, FUNCTION) for c in "fghFGH" if c not in taken), fresh("f", *self.functions, sort=FUNCTION))
        self.functions.append(name)
        start, a = self.shown(substitute(f, {x: a})), self.shown(a)
        first = eq(name(a), start) if start.op == "num" else make(theorem.premises[0].statement.op, ZERO, name(a))
        wanted = make(theorem.statement.op, ZERO, name(x))
        line.why = [say("descent", eq(name(x), self.shown(f)), wanted, first, name, a, x)]
        line.why.append(say("rising" if rightwards else "falling", name, a, x))
        inner = self.line(slope, depth + 1)
        self.functions.pop()
        derivative = make("derivative", name, t)
        sides = (ZERO, derivative) if rightwards else (derivative, ZERO)
        value = self.shown(gap(slope.statement) if rightwards else -gap(slope.statement))
        inner.formulas = [make(slope.statement.op, *sides)]
        inner.lead = [say("between", t, a, x)]
        inner.why[:0] = [say("differentiate", eq(derivative, value))] * (length(value) <= LONGEST)
        before = [self.line(kid, depth + 1) for kid in theorem.premises[:1] if self.is_major(kid)]
        line.parts = [*before[:1], inner] if start.op != "num" else [inner]
        return line

    def reasons(
        self, theorem: Theorem, method: str, terms: tuple[Term, ...], facts: list[Theorem], more: bool
    ) -> list[Piece]:
        facts = [t for t in facts if t.arguments[0] != "sum_telescope" or theorem.statement.op == "eq"]
        named: list[Piece] = [*islice(dict.fromkeys(filter(None, map(self.named, facts))), 3)]
        cited: list[Piece] = [say("use", named)] if named else []
        key = wording(method)
        if method == "bound" and (cited or self.same(theorem.statement, terms[0])):
            return cited or [say("standard")]
        if key in ("by linear", "by factors", "by polynomial", "by normal form") or method == "slope":
            return self.algebra(theorem, method, terms, facts, cited) if not more else [*cited, say("by parts")]
        if (
            terms
            and self.fits(*terms)
            and sum(length(self.shown(t)) for t in terms) <= LONGEST
            and f"{key} with" in messages()
        ):
            values = [self.shown(opened(t)[1] if t.op == "lam" else t) for t in terms]
            listing = all(t.sort == PROP for t in terms)
            return [say(f"{key} with", list(values)) if listing else say(f"{key} with", *values), *cited[: not listing]]
        return cited if cited and key == "by rules" else [say(key), *cited]

    def named(self, fact: Theorem) -> Phrase | None:
        key = f"fact {fact.arguments[0]}"
        if key not in messages() or ("{0}" in messages()[key][0] and not self.fits(fact.statement)):
            return None
        return say(key, self.shown(fact.statement)) if "{0}" in messages()[key][0] else say(key)

    def algebra(
        self, theorem: Theorem, method: str, terms: tuple[Term, ...], facts: list[Theorem], cited: list[Piece]
    ) -> list[Piece]:
        """The gap between the sides, as a product or a sum whose sign can be seen."""
        p = theorem.statement
        if p.op == "eq":
            differentiated = any(fact.arguments[0].startswith("d_") for fact in facts)
            return [*cited, say("by calculus.slopes" if differentiated else "by normal form")]
        if p.op not in _ORDER:
            return [*cited, say("by logic")]
        if cited:
            return cited
        pieces = [terms[0]] if method == "factors" else self.pieces(theorem, fmpq(1))
        difference = self.shown(gap(p))
        if not pieces:
            return [say("by normal form")]
        if not self.fits(*pieces, gap(p)) or sum(map(length, pieces)) > LONGEST:
            return [say("by factors" if len(pieces) == 1 else "by polynomial")]
        parts = [self.shown(piece) for piece in pieces]
        total = sum(parts[1:], parts[0])
        if any(t.op == "num" and t.value.height_bits() > _BITS for t in subterms(total)):
            return [say("by polynomial")]
        if all(map(_is_square, parts)):
            kind = "a square" if len(parts) == 1 else "squares"
        elif len(parts) > 1 or (len(summands(total)) == 1 and sum(map(abs, summands(total)[0][1].values())) > 1):
            kind = "signed factors" if len(parts) == 1 else "signed terms"
        else:
            return self.grounds(theorem) if p.free else [say("by evaluation")]
        if alike(total, difference):
            return [say("plainly", total, say(kind))]
        if length(difference) > _SHORT:
            return [say("difference", total, say(kind))]
        return [say("gap", difference, total, say(kind))]

    def grounds(self, theorem: Theorem) -> list[Piece]:
        """The assumptions and standard bounds that an inequality is drawn from, if they are few."""
        bounds = [
            t.statement
            for t in self.reach([theorem], lambda t: t.statement.op == "eq")
            if t.statement.op in _ORDER and (t.rule == "assume" or (t.rule == "fact" and not _is_sign(t.statement)))
        ]
        few = 0 < len(bounds) <= MAX_PARTS and self.fits(*bounds) and theorem.statement not in bounds
        return [say("use", [*dict.fromkeys(map(self.shown, bounds))]) if few else say("by linear")]

    def pieces(self, theorem: Theorem, weight: fmpq) -> list[Term]:
        """Terms, none of them negative, that add up to `weight` times the gap of an inequality."""
        if theorem.rule != "linear" or theorem in self.settled or len(theorem.premises) > 4 * MAX_ROUTINE:
            return [num(weight) * gap(theorem.statement)]
        goal, weights, premises = theorem.arguments
        found, rest = list[Term](), gap(goal)
        for w, premise in zip(weights, premises, strict=True):
            rest = rest - w * gap(premise.statement) if rest.depth < 200 else rest
            if premise.statement.op != "eq":
                found += self.pieces(premise, weight * w.value) if len(found) < LONGEST else [rest]
        spare = constant(polynomial(rest))
        return [piece for piece in found if summands(piece)] + ([num(weight * spare)] if spare else [])


def _distinct(lines: list[Line], most: int = MAX_ROUTINE) -> list[Line]:
    return list({tuple(line.formulas): line for line in lines[::-1]}.values())[::-1][:most]


def in_a_row(lines: list[Line]) -> list[Line]:
    """A step that rests on a single one is followed by it, and not nested, as a book would go on."""
    row = []
    for line in lines:
        if len(line.parts) == 1:
            row += [changed(line, parts=[]), *in_a_row(line.parts)]
        else:
            row.append(changed(line, parts=[_with_row(part) for part in line.parts]))
    return row


def _with_row(line: Line) -> Line:
    return changed(line, parts=in_a_row(line.parts) if len(line.parts) == 1 else [*map(_with_row, line.parts)])


def anchors(theorem: Theorem, notes: Mapping[Theorem, Note]) -> list[Term]:
    """Terms whose vanishing would make the proof tight: the bases of its squares, and x − a for a descent from a."""
    found = []
    for t in Narrator(notes).reach([theorem], lambda _: False):
        note = notes.get(t)
        if note and note.method == "descent" and note.terms[2].sort == REAL:
            found.append(note.terms[1] - note.terms[2])
        elif t.rule == "fact" and t.arguments[0] == "square_nonneg":
            found += [s.args[0] for s in subterms(t.statement) if s.op == "pow"][:1]
    return list(dict.fromkeys(found))
