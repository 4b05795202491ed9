"""The explanation of one claim: a user's own, or a step of a draft."""

from symlt.kernel.verdict import Proof, Refutation
from symlt.result import Result
from symlt.search.prover import find_proof
from symlt.teaching import sharpness
from symlt.teaching.document import Document, Line, Piece, Section, Written, as_written, say
from symlt.teaching.figures import figure_of
from symlt.teaching.narration import Narrator, anchors, in_a_row
from symlt.terms.build import conjuncts, integer
from symlt.terms.claim import Claim


def standing(result: Result, flipped: bool = False) -> list[Piece]:
    """What there is to say of a claim that is not simply proved."""
    if isinstance(result.evidence, Refutation):
        return [sharpness.failure(result.evidence, flipped)]
    if result.evidence:
        return [say("holds if", list(result.needs))] * bool(result.needs)
    return [say("tested", str(result.points)) if result.points else say("undecided")]


def setting(claim: Claim, given: list[Written]) -> list[Line]:
    whole = [as_written(integer(v)) for v in claim.variables if v.integer and v.sort == "real"]
    return [Line([*whole, *given], lead=[say("assume")])] if whole or given else []


def statement(result: Result, source: str = "") -> Section:
    goal = as_written(result.claim.goal, source)
    lines = setting(result.claim, [*map(as_written, result.claim.assumptions)])
    why = [*standing(result, goal.flipped), *result.notes]
    lead = say("then" if isinstance(result.evidence, Proof) else "claimed")
    return Section(say("statement"), [*lines, Line([goal], why, [lead] * bool(lines))])


def explain_result(result: Result, source: str = "", title: str = "", fix: Result | None = None) -> Document:
    """`source` is the claim as it was typed, and `fix` a proved claim to put in its place."""
    claim, proof, notes = result.claim, result.evidence, result.reasons
    goal, given = as_written(claim.goal, source), {p: as_written(p) for p in claim.assumptions}
    sections = [statement(result, source)]
    if fix:
        sections.append(
            Section(say("fix"), [Line([goal._replace(term=fix.claim.goal, shorthand="")], verdict=fix.verdict)])
        )
    if isinstance(proof, Proof):
        if not notes and (again := find_proof(claim)).proof:  # it came from a cache, which keeps no reasons
            proof, notes = again.proof, again.notes
        lines = Narrator(notes).story(proof.theorem, claim.goal)
        if len(lines) == 1:
            lines[0].formulas = [goal]
        sections.append(Section(say("proof"), in_a_row(lines), numbered=True))
        tight, parts = anchors(proof.theorem, notes), conjuncts(claim.goal)
        cases = [(p, sharpness.equality(claim._replace(goal=p), tight)) for p in parts[: sharpness.MAX_CASES]]
        sections.append(Section(say("equality"), [Line([p] * (len(parts) > 1), [said]) for p, said in cases if said]))
        sections.append(Section(say("assumptions"), sharpness.assumptions(result, proof.theorem, given, goal.flipped)))
    start = proof.witness if isinstance(proof, Refutation) else {}
    figure = figure_of(claim, [(p, p) for p in conjuncts(claim.goal)], start)
    return Document(title or say("a claim"), [s for s in sections if s.lines], result.verdict, figure)
