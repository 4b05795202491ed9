"""The role of each statement in its sentence, and what each of its relations adds to the scope."""

import re

from symlt.drafts.context import cues, descriptions
from symlt.drafts.context.facts import Fact, Link, definition, head, is_closed, is_range, subjects
from symlt.drafts.context.scopes import Scopes
from symlt.drafts.context.sentences import FIRST_SLOT, Sentence, Statement
from symlt.drafts.files.pieces import Formula
from symlt.drafts.formulas.nodes import Node, has_sign, lone, symbols, walk
from symlt.drafts.formulas.statements import COMPARISONS, Chain, distributed


def role_of(scopes: Scopes, sentence: Sentence, number: int) -> str:
    statement = sentence.statements[number]
    stated, (before, after) = statement.chain, sentence.around(number)
    defines = bool(stated.signs) and stated.signs[0].text in "=≡≔" and definition(*stated.sides[:2]) is not None
    is_short = not stated.signs or is_range(stated) or defines
    role = cues.role(before, after, sentence.lead, is_short=is_short, is_display=statement.formula.display)
    previous = sentence.statements[number - 1] if number else None
    if (
        previous
        and previous.formula is statement.formula
        and not re.search("[⇒⇔] *$", before)
        and role not in ("if", "mention")
    ):
        is_after_claim = not is_range(previous.chain) and len(previous.chain.row) > len(stated.row)
        if is_range(stated):
            return "for"
        if defines and is_after_claim and not scopes.is_defined(stated):
            return "where"
    if is_range(stated) and not role and not statement.formula.display:
        return "let" if scopes.block == "theorem" else "if"
    if re.match(r"\s*[⇒⇔]", after) and role not in cues.HYPOTHESES and not re.search("[⇒⇔] *$", before):
        return "start"  # of a derivation
    return role


def settle(scopes: Scopes, link: Link, life: str) -> list[Fact]:
    """Settle the role of one relation, and return what it adds to the scope."""
    statement, stated, role, sign = link.statement, link.chain, link.cue, link.sign.text
    (left, right), whole = stated.sides, statement.chain
    is_assumed = role in cues.HYPOTHESES or (role == "since" and is_range(whole))
    if not left or not right:
        link.role = "given" if not statement.formula.display else "claim"
        return []
    own = {fact.key for fact in scopes.facts if fact.trait == "placed"}
    if is_closed(left, right) and sign in COMPARISONS and not own & stated.symbols & {"pi", "e"}:
        link.role = "claim"
        return []
    is_shared = all(map(subjects, whole.sides[: link.at + 1])) and all(s.text == "=" for s in whole.signs)
    if sign == "≕" or (
        sign == "=" and is_assumed and not head(left) and lone(right) and role == "let" and "defin" in link.words
    ):
        left, right = right, left
    may_define = sign in "≔≕" or (sign in "=≡" and (link.at == 0 or is_shared))
    body = whole.sides[-1] if is_shared and subjects(right) else right
    if may_define and not link.premise and role != "start" and (found := definition(left, body)):
        fact = Fact("definition", symbols(left, found.body), statement, stated, found, life=life)
        if is_closed(found.body) and life == "block" and not scopes.block:
            fact.life = "paragraph"
        if role == "mention":
            return [Fact("aside", symbols(left), statement, life="paragraph")]
        if not is_assumed and sign in "=≡" and scopes.is_defined(stated):
            link.role, fact.link = "claim", link
        return [fact]
    if role == "start":
        link.role = "tentative"
        return []
    facts = list(descriptions.membership(statement, stated)) if sign not in COMPARISONS else []
    follows = link.at > 0 and whole.signs[0].text in "=≔" and head(whole.sides[0]) is not None and not is_shared
    if sign in ("≔", "≕", "←", "↦") or (role == "mention" and not follows):
        link.role = "tentative" if role == "mention" and not is_range(whole) else "given"
        if sign == "↦" and not is_assumed and lone(left):
            return facts  # its letter is bound, and to speak of a map puts no condition on the others
        return [
            *facts,
            Fact("aside", stated.symbols, statement, life="sentence" if is_range(whole) else "paragraph"),
        ]
    is_interval = sign == "∈" and lone(right, "group") and not right[0].sup and has_sign(right[0].inside, (",",))
    if (is_assumed and not follows) or (sign not in COMPARISONS and not is_interval):
        parts = distributed(descriptions.generic(stated))
        life = "paragraph" if role == "since" else life
        if sign == "=" and has_sign(right, ("…",)) and (index := lone(left)):
            facts.append(Fact("trait", frozenset([index.text]), statement, trait="integer", key=index.text))
        return [*facts, *(Fact("hypothesis", part.symbols, statement, part, cue=role, life=life) for part in parts)]
    link.role = "claim"
    return [Fact("claim", stated.symbols, statement, stated, life=life, link=link)] if not link.premise else []


def braced(scopes: Scopes, statement: Statement) -> list[Fact]:
    """A new symbol under a brace names what the brace spans, unless the text has just used it otherwise."""
    recent = [fact.names for fact in scopes.facts if fact.definition or fact.paragraph >= scopes.reach]
    used = statement.chain.symbols.union(*recent)
    return [
        Fact("definition", symbols(node.label, node.inside), statement, definition=found, life="paragraph")
        for node in walk(statement.chain.row)
        if (name := lone(node.label)) and name.text not in used and (found := definition(node.label, node.inside))
    ]


def placed(stated: Chain) -> list[Node]:
    """The symbols that a range introduces: those of its middle, or else of its first side that is a symbol."""
    sides = stated.sides[1:-1] if len(stated.sides) > 2 and all(map(subjects, stated.sides[1:-1])) else stated.sides
    found = [nodes for side in sides if (nodes := subjects(side))]
    return [node for nodes in (found if sides is not stated.sides else found[:1]) for node in nodes]


def own_letters(sentence: Sentence, roles: list[str], formula: Formula) -> set[str]:
    """The letters that a formula ranges after its claim, as `…, λ > 0` does."""
    parts = [(s, role) for s, role in zip(sentence.statements, roles, strict=True) if s.formula is formula]
    return {node.text for s, role in parts[1:] if role == "for" for node in placed(s.chain)}


def _has_own_range(sentence: Sentence, roles: list[str], number: int) -> bool:
    """Whether a formula ranges a letter that the one before it has ranged too."""
    before, this = (own_letters(sentence, roles, s.formula) for s in sentence.statements[number - 1 : number + 1])
    return bool(before & this)


def clauses_of(sentence: Sentence, roles: list[str]) -> list[list[int]]:
    """A new clause starts at a hypothesis that follows a claim, unless it only qualifies that claim."""
    clauses: list[list[int]] = [[]]
    is_claim = [
        role not in cues.HYPOTHESES and bool(s.chain.signs) for role, s in zip(roles, sentence.statements, strict=True)
    ]
    for number, role in enumerate(roles):
        statement = sentence.statements[number]
        is_set_off = role == "let" or (role in ("if", "for") and any(is_claim[number:]))
        is_apart = number and statement.formula is not sentence.statements[number - 1].formula
        is_case = role == "if" and any(roles[n] == "if" for n in clauses[-1])
        is_new = bool(is_set_off and (is_apart or is_case) and statement.chain.signs)
        is_new = is_new or (bool(is_apart) and is_claim[number] and _has_own_range(sentence, roles, number))
        if is_new and any(is_claim[n] for n in clauses[-1]):
            clauses.append([])
        clauses[-1].append(number)
    return clauses


def ranges_after(sentence: Sentence, number: int, fact: Fact) -> list[Chain]:
    """The "for all" that follows a hypothesis and ranges over one of its letters."""
    following = sentence.statements[number + 1 : number + 2]
    gap = sentence.around(number)[1].partition(chr(FIRST_SLOT + number + 1))[0]
    if (
        not following
        or not re.fullmatch(r"\s*[,;]?\s*(for( all| every| each| any)?|对.{0,4}|\()?\s*", gap)
        or not gap.strip(" ,")
    ):
        return []
    stated = following[0].chain
    letters = {node.text for node in placed(stated)}
    return [stated] if letters & fact.names and (is_range(stated) or not stated.signs) else []
