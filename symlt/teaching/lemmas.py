"""The explanation of a lemma: its author's steps and reasons, each with what the checked proof adds."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from symlt.kernel.verdict import Proof
from symlt.lemmas.lemma import Lemma
from symlt.lemmas.step import Step
from symlt.reading import Formula
from symlt.search.prover import Effort, find_proof
from symlt.teaching import sharpness
from symlt.teaching.claims import setting, standing
from symlt.teaching.document import Document, Line, Phrase, Piece, Section, Written, as_written, say
from symlt.teaching.figures import Figure, figure_of
from symlt.teaching.gallery import GALLERY
from symlt.teaching.narration import Narrator, anchors, in_a_row
from symlt.terms.build import OUTCOME, conjuncts, eq, iff
from symlt.terms.claim import Claim
from symlt.terms.sorts import PROP, REAL
from symlt.terms.term import Term, replace, substitute, subterms, var
from symlt.terms.text import opened, text

_IN_NAMES = Effort(1, 1_500)
_GENERAL = ("by linear", "by logic", "by normal form", "by rules", "by parts", "by calculus.slopes", "by connectives")


def written(step: Step, formulas: list[Formula]) -> list[Written]:
    """The formulas with the names of the lemma's definitions kept."""
    pairs = zip(step.relations(formulas, True), formulas, strict=True)
    return [as_written(t, source if isinstance(source, str) else "") for t, source in pairs]


def defined_names(lemma: Lemma) -> dict[Term, Term]:
    folded = lemma.scope.folded()
    return {folded[n]: lemma.meanings[n] for n in lemma.scope.definitions if folded[n] is not lemma.meanings[n]}


def _folder(lemma: Lemma, formulas: Iterable[Term]) -> Callable[[Term], Term]:
    """A function that puts back the defined names, at the arguments that they have in the formulas."""
    names, short = defined_names(lemma), {}
    for t in subterms(*formulas):
        if t.sort == REAL and not t.loose and t.op in ("var", "app", "derivative") and not t.free.isdisjoint(names):
            short[substitute(t, names)] = t
    return partial(replace, values={full: t for full, t in short.items() if full.op not in ("num", "var")})


def definitions(lemma: Lemma) -> list[Written]:
    found, earlier = [], list[Term]()
    sources = {line.split(":=")[0].split("(")[0].strip(): line for line in (*lemma.declare, *lemma.let)}
    for name, meaning in defined_names(lemma).items():
        source = sources.get(name.name, "")
        parameters = source.split(":=")[0].partition("(")[2].rstrip(") ").split(",")
        for parameter in parameters:
            if meaning.op == "lam" and parameter:
                variable = var(parameter.strip(), meaning.sort[0])
                variable = variable if variable not in meaning.free else opened(meaning)[0]
                name, meaning = name(variable), meaning(variable)
        if meaning.op == "lam":  # a random variable
            name, meaning = name(OUTCOME), meaning(OUTCOME)
        if meaning.sort in (REAL, PROP):
            found.append(
                as_written((eq if meaning.sort == REAL else iff)(name, _folder(lemma, earlier)(meaning)), source)
            )
            earlier.append(name)
    named = {name.name for name in defined_names(lemma)}
    arrays = [name for name in lemma.scope.definitions if name not in named and name in sources]
    return found + [Written(lemma.meanings[name], shorthand=sources[name].replace(":=", "=")) for name in arrays]


def statement(lemma: Lemma) -> list[Line]:
    last = lemma.conclusion
    declared = [as_written(p) for p in lemma.given if p not in last.relations(lemma.assume)]
    lines = setting(lemma.claim, [*declared, *written(last, lemma.assume)])
    lines += [Line(named, lead=[say("define")])] if (named := definitions(lemma)) else []
    return [*lines, Line(written(last, last.formulas), lead=[say("then")] * bool(lines))]


def bare_line(step: Step) -> Line:
    """A step without its reasons."""
    local: list[Piece] = [*written(step, step.assume)]
    return Line(written(step, step.formulas), lead=[say("for", local)] * bool(local))


def _in_names(step: Step, used: Sequence[Step]) -> list[Line] | None:
    """A short proof in which ψ″(u) and q(u) are just numbers, if the kernel accepts one: it reads far better."""
    names, goal = defined_names(step.lemma), step.written.goal
    given = [s.written.goal for s in used if not s.assume or s.assume == step.assume]
    if goal.op not in ("le", "lt") or not given or goal.free.isdisjoint(names):
        return None
    atoms = [t for t in subterms(goal, *given) if t.op in ("app", "derivative") and not t.loose and t.sort == REAL]
    letters = {t: var(f"{text(t)}·") for t in atoms}
    assumed = [*step.lemma.conclusion.relations(step.lemma.assume, True), *step.written.assumptions, *given]
    claim = Claim(replace(goal, letters), tuple(replace(p, letters) for p in assumed))
    attempt = find_proof(claim, effort=_IN_NAMES)
    back = partial(substitute, values={letter: t for t, letter in letters.items()})
    return Narrator(attempt.notes, fold=back).story(attempt.proof.theorem, claim.goal) if attempt.proof else None


def _checked(step: Step, used: Sequence[Step]) -> list[Line]:
    lemma = step.lemma
    outcome = lemma.argument.outcome(step)
    if not isinstance(outcome.result.evidence, Proof) or step.cited:
        return []
    others = [lemma.argument.outcome(s).known for s in lemma.steps if s is not step]
    others += [other.argument.outcome(other.conclusion).known for other in lemma.lemmas_used if not other.shipped]
    theorem = outcome.result.evidence.theorem
    settled = {known.theorem for known in others if known} - {theorem}
    fold = _folder(lemma, [s.written.goal for s in (step, *used)])
    return _in_names(step, used) or Narrator(outcome.notes, settled, fold).story(theorem, step.claim.goal)


def _says_little(line: Line) -> bool:
    return not line.parts and all(isinstance(piece, Phrase) and piece.key in _GENERAL for piece in line.why)


def _shows_squares(line: Line) -> bool:
    """That is worth saying beside an author's reason. Whatever else the search did is folded."""
    kinds = [piece.values[-1:] for piece in line.why if isinstance(piece, Phrase)]
    return not line.parts and kinds in ([(say("a square"),)], [(say("squares"),)])


def step_line(step: Step) -> Line:
    lemma, line = step.lemma, bare_line(step)
    last = step is lemma.conclusion
    result = lemma.argument.symbolic(step)
    sources = [lemma.source(step, use) for use in step.using]
    used = list(dict.fromkeys(s for s in sources if isinstance(s, Step)))
    line.verdict = "cited" if step.cited else result.verdict
    if step.cited:
        line.why = [say("is cited", step.name)]
        return line
    line.why = [say("by the steps")] * bool(lemma.steps) if last else [step.reason] * bool(step.reason)
    told = _checked(step, used)
    if step.induction:
        line.why += [say("by induction with", var(step.induction))] * ("induction" not in step.reason)
    elif len(told) == 1 and (not line.why or _shows_squares(told[0])):
        line.why += told[0].why
        line.parts, line.routine = in_a_row(told[0].parts), told[0].routine
    elif not line.why:
        line.parts = in_a_row(told)
    elif not last:
        for part in told:
            line.routine += part.routine if _says_little(part) else in_a_row([part])
    numbers: list[Piece] = [str(n) for n, s in enumerate(lemma.steps, 1) if s in used and not last]
    others: list[Piece] = list(dict.fromkeys(s.name for s in sources if isinstance(s, Lemma)))
    line.why += [say("uses step" if len(numbers) == 1 else "uses steps", numbers)] * bool(numbers)
    line.why += [say("uses lemmas", others)] * bool(others)
    line.why += standing(result, any(formula.flipped for formula in written(step, step.formulas)))
    return line


def _equality(lemma: Lemma) -> list[Line]:
    outcomes = [lemma.argument.outcome(step) for step in (*lemma.steps, lemma.conclusion)]
    tight = [t for o in outcomes if o.known for t in anchors(o.known.theorem, o.notes)[:4]]
    formulas = lemma.conclusion.formulas
    pairs = zip(lemma.conclusion.relations(formulas), written(lemma.conclusion, formulas), strict=True)
    lines = []
    for goal, shown in [pair for pair in pairs if pair[0].free][: sharpness.MAX_CASES]:
        if said := sharpness.equality(Claim(goal, lemma.given), tight[::-1]):
            lines.append(Line([shown] * (len(formulas) > 1), [said]))
    return lines


def _rests_on(lemma: Lemma) -> list[Line]:
    return [
        Line(lead=[say("named", other.name, other.title)], routine=statement(other), verdict=_verdict(other))
        for other in lemma.lemmas_used
    ]


def _verdict(lemma: Lemma) -> str:
    return "shipped" if lemma.shipped else lemma.argument.symbolic(lemma.conclusion).verdict


def _figure(lemma: Lemma) -> Figure | None:
    if lemma.name in GALLERY and lemma.namespace.get("__package__") == "symlt.proofs":
        return GALLERY[lemma.name](lemma)
    for step in (lemma.conclusion, *lemma.steps[::-1]):
        full, short = conjuncts(step.claim.goal), conjuncts(step.written.goal)
        pairs = list(zip(full, short if len(short) == len(full) else full, strict=True))
        if found := figure_of(step.claim, pairs, lemma.point):
            number = say("the statement") if step is lemma.conclusion else say("step", str(lemma.steps.index(step) + 1))
            return found._replace(caption=[say("shows", number), *found.caption])
    return None


def explain_lemma(lemma: Lemma) -> Document:
    last = lemma.conclusion
    sections = [Section(say("statement"), statement(lemma))]
    if lemma.shipped:
        sections.append(Section(say("proof"), [Line(why=[say("shipped", lemma.name)])]))
        return Document(lemma.title, sections, _verdict(lemma))
    lines = [step_line(step) for step in (*lemma.steps, last)]
    if len(lines) > 1 and lemma.steps[-1].claim == last.claim and lines[-1].verdict == lines[-2].verdict:
        lines.pop()
    sections.append(Section(say("proof"), lines, numbered=True))
    result = lemma.argument.symbolic(last)
    if isinstance(result.evidence, Proof):
        shown = dict(zip(last.relations(lemma.assume), written(last, lemma.assume), strict=True))
        given = {p: shown.get(p) or as_written(p) for p in lemma.given}
        flipped = written(last, last.formulas)[0].flipped
        sections.append(Section(say("equality"), _equality(lemma)))
        why = sharpness.assumptions(result, result.evidence.theorem, given, flipped)
        sections.append(Section(say("assumptions"), why))
    sections.append(Section(say("rests on"), _rests_on(lemma)))
    return Document(lemma.title, [s for s in sections if s.lines], result.verdict, _figure(lemma))
