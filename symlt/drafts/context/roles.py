"""The role of each statement in its sentence, and what each of its relations adds to the scope."""

import re
from dataclasses import replace
from functools import partial
from itertools import pairwise, permutations

from symlt.drafts.context import cases, conditions, cues, notation, quantifiers, subsets
from symlt.drafts.context.facts import (
    Fact,
    Link,
    bounds_call,
    defines,
    definition,
    fixes_a_part,
    head,
    index_rows,
    is_closed,
    is_range,
    subjects,
    template,
)
from symlt.drafts.context.scopes import Scopes
from symlt.drafts.context.sentences import FIRST_SLOT, SLOT, Sentence, Statement
from symlt.drafts.context.vocabulary import LAW_NAME
from symlt.drafts.formulas.nodes import Node, has_sign, lone, show, split, symbols, walk
from symlt.drafts.formulas.statements import COMPARISONS, ORDER, Chain, distributed

_WEIGHTS = ("p", "q", "pi", "P", "Q", "ell", "r")  # distributions, losses and rewards
_SQUARED = re.compile("(hat_|tilde_|bar_)?(sigma|s|S|tau|R)")
_MIN_FORMULA = 5  # signs and symbols


def roles_of(scopes: Scopes, sentence: Sentence) -> list[str]:
    """A sentence that opens with a range, as "For all a ∈ A, Δ_a ≥ 0" does, ends with its claim."""
    if cases.is_label(sentence):
        return ["if"] * len(sentence.statements)
    roles = [_role(scopes, sentence, number) for number in range(len(sentence.statements))]
    relations = [number for number, statement in enumerate(sentence.statements) if statement.chain.signs]
    chains = [statement.chain for statement in sentence.statements]
    befores = [sentence.around(number)[0] for number in range(len(roles))]
    if cues.opens_with_condition(sentence.text) and all(roles[number] in cues.HYPOTHESES for number in relations):
        later = [number for number in relations if re.search(r"[,:;]\s*$", befores[number])]
        if cues.has_only_ranges(sentence.text):
            first = [number for number in later if not is_range(chains[number])] or later[-1:]
        else:
            first = [n for n in later if not _is_short(chains[n]) and not re.search(r"\w{4}", sentence.around(n)[1])]
        for number in first[:1]:
            roles[number] = "then"
    for last, number in pairwise(relations):  # claims in a list
        is_listed = re.search(rf"{chr(FIRST_SLOT + last)}\s*(,|,? ?and)\s*$", befores[number])
        is_claim = roles[last] == "then" or not (roles[last] or _is_short(chains[last]) or _is_short(chains[number]))
        if is_listed and is_claim and roles[number] in cues.HYPOTHESES and not is_range(chains[number]):
            roles[number] = "then"
    for number in relations if cues.supposes(sentence.text) else ():  # "Let x be …, x² ≤ 1" concludes nothing
        is_item = not sentence.statements[number].formula.display and cues.goes_on_supposing(befores[number])
        roles[number] = "let" if is_item and roles[number] in ("", "then", "since") else roles[number]
    if sentence.is_supposed or scopes.block == "assumption":
        weak = ("", "then") if cues.has_condition(sentence.text) else ("", "then", "if")
        roles = ["let" if role in weak and not cues.has_concluded(befores[n]) else role for n, role in enumerate(roles)]
    for number in [n for n in relations if roles[n] in cues.HYPOTHESES]:
        is_condition = (
            number and roles[number] == "if" and roles[number - 1] == "mention" and cues.supposes(sentence.text)
        )
        if is_condition or conditions.is_only_mentioned(sentence, number, roles[number]):
            roles[number] = "mention"
    for number in [n for n in relations if defines(chains[n]) and conditions.is_denied(sentence, n)]:
        roles[number] = roles[number] if scopes.is_defined(chains[number]) else "mention"
    for number in [n for n in relations if defines(chains[n]) and conditions.is_one_of_two_values(sentence, n)]:
        roles[number] = "mention"
    return roles


def _is_short(stated: Chain) -> bool:
    is_given = defines(stated) or bounds_call(stated) or (len(stated.signs) == 1 and fixes_a_part(*stated.sides))
    return not stated.signs or is_range(stated) or is_given


def _role(scopes: Scopes, sentence: Sentence, number: int) -> str:
    statement = sentence.statements[number]
    stated, (before, after) = statement.chain, sentence.around(number)
    is_derivative = defines(stated) and stated.sides[0][0].primes > 0 and len(stated.sides[0]) == 2
    is_short = _is_short(stated) and not (is_derivative and cues.ends_in_satisfies(before))
    if is_range(stated) and quantifiers.chosen(sentence.text[: len(before) + 1])[-1:] == [chr(FIRST_SLOT + number)]:
        return "where"
    if conditions.is_restated(sentence, number) or conditions.is_consequence(sentence, number):
        return "then"
    is_choice = len(stated.signs) == 1 and stated.signs[0].text in ORDER and bool(subjects(stated.sides[0]))
    if is_choice and (chosen := cues.choice(before)):
        return chosen
    role = cues.role(before, after, sentence.lead, is_short=is_short, is_display=statement.formula.display)
    if (is_range(stated) or bounds_call(stated)) and role in ("", "then", "since") and not statement.formula.display:
        is_member = not role and stated.signs[0].text == "∈" and not re.search(r"\bon\s*$", before)
        is_plain = sum(not is_closed(side) for side in stated.sides) == 1 and stated.signs[0].text != "="
        is_told = is_plain and cues.merely_states(before) and not scopes.defines(stated.symbols)
        if is_member or (is_told and scopes.block != "theorem") or cues.declares(before, role):
            return "let"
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
        if defines(stated) and is_after_claim and not scopes.is_defined(stated):
            return "where"
    if is_range(stated) and not role and not statement.formula.display:
        is_claimed = sentence.is_item and not re.search(r"\w", before + after)
        return "if" if scopes.block != "theorem" else "then" if is_claimed else "let"
    if re.match(r"\s*[⇒⇔]", after) and role not in cues.HYPOTHESES and not re.search("[⇒⇔] *$", before):
        return "start"  # of a derivation
    return role


def is_assumed(stated: Chain, role: str) -> bool:
    """Whether it is a hypothesis, or a plain range that is given as a reason."""
    if role != "since" or not is_range(stated):
        return role in cues.HYPOTHESES
    return not any(lone(a) and show(a) == node.shown for a, b in permutations(stated.sides, 2) for node in walk(b))


def _by_logarithm(scopes: Scopes, link: Link) -> Chain | None:
    """`log L(θ) = …` as the definition of L, unless L has one of its own."""
    (name, *called), right = link.chain.sides
    if name.text not in ("log", "ln") or not name.plain or any(fact.trait == "log base" for fact in link.facts):
        return None
    if LAW_NAME.match(show(tuple(called))):
        return None
    named = Chain([tuple(called), template(r"\exp(X)", X=right).row], link.chain.signs)
    found = definition(*named.sides)
    olds = [fact for fact in scopes.facts if found and fact.definition and fact.definition.key == found.key]
    is_new = found and found.parameters and all(old.origin.chain.row[0].text == name.text for old in olds)
    return named if is_new and (olds or not scopes.is_defined(named)) else None


def _constrains(scopes: Scopes, link: Link) -> bool:
    """After s = a + b, "suppose s = 1" is a condition on a and b, and no new definition."""
    sentence, (left, right) = link.prose[link.place], link.chain.sides
    before = sentence.beside(link.statement)[0]
    old = [f for f in scopes.facts if f.definition and f.definition.key == show(left) and f.paragraph >= scopes.reach]
    is_supposed = link.cue == "if" or (link.cue == "let" and bool(re.search("(?i)suppose|assume|假设", before)))
    has_formula = any(f.definition and not (f.definition.parameters or is_closed(f.definition.body)) for f in old)
    return link.sign.text == "=" and is_supposed and is_closed(right) and has_formula


def _names_a_square(scopes: Scopes, link: Link) -> bool:
    """Whether s² = … brings in a new letter, as a variance or a squared error."""
    left, right = link.chain.sides
    node = lone(left) if link.sign.text == "=" and not (link.at or link.premise) and link.cue != "mention" else None
    if not node or show(node.sup) != "2" or not _SQUARED.fullmatch(node.text) or len(walk(right)) < _MIN_FORMULA:
        return False
    name = show((node._replace(sup=()),))
    rows = [right, *(fact.chain.row for fact in scopes.facts if fact.chain and node.text in fact.names)]
    return not any(n.text == node.text and show((n._replace(sup=()),)) == name for row in rows for n in walk(row))


def settle(scopes: Scopes, link: Link, life: str) -> list[Fact]:
    """Settle the role of one relation, and return what it adds to the scope."""
    statement, stated, role, sign = link.statement, link.chain, link.cue, link.sign.text
    (left, right), whole = stated.sides, statement.chain
    is_given = is_assumed(whole, role) or (sign == "=" and is_range(whole) and has_sign(right, ("…",)))  # i = 1, …, n
    is_given = is_given or _names_a_square(scopes, link)
    if not left or not right:
        link.role = "given" if not statement.formula.display else "claim"
        return []
    own = {fact.key for fact in scopes.facts if fact.trait == "placed"}
    if is_closed(left, right) and sign in COMPARISONS and not own & stated.symbols & {"pi", "e"}:
        link.role = "claim"
        return []
    is_shared = (
        len(whole.signs) < 9
        and all(s.text == "=" for s in whole.signs)
        and all(map(subjects, whole.sides[: link.at + 1]))
    )
    if sign == "≕" or (
        sign == "=" and is_given and not head(left) and lone(right) and role == "let" and "defin" in link.words
    ):
        left, right = right, left
    if sign == "=" and not (link.at or link.premise) and (named := _by_logarithm(scopes, link)):
        (left, right), stated = named.sides, named
    if notation.is_tuple(whole):
        return []
    if role != "mention" and sign in "=≔" and not link.at and (law := notation.by_cases_of_chance(statement, stated)):
        return [replace(fact, life=life) for fact in law]
    if role != "mention" and link.at == 0 and (best := notation.extremal(statement, stated)):
        return [replace(fact, life=life) for fact in best]
    is_update = sign == "←" and (rule := definition(left, right)) is not None and rule.clock is not None
    may_define = sign in "≔≕" or is_update or (sign in "=≡" and (link.at == 0 or is_shared))
    may_define = may_define and not _constrains(scopes, link)
    body = whole.sides[-1] if is_shared and subjects(right) else right
    found = definition(left, body) if may_define and not link.premise and role != "start" else None
    is_part = found and subsets.is_partial(found, link.prose[link.place], statement)
    is_part = is_part or (may_define and not link.premise and head(left) and fixes_a_part(left, body))
    if is_part and not (scopes.defines(frozenset([left[0].text])) if is_given else scopes.is_defined(stated)):
        found, is_given = None, role != "mention"
    if found:
        fact = Fact("definition", symbols(left, found.body), statement, stated, found, life=life)
        if is_closed(found.body) and life == "block" and not scopes.block and not re.search("_[01]$", found.key):
            fact.life = "paragraph"
        if role == "mention":
            return [Fact("aside", symbols(left), statement, life="paragraph")]
        if not is_given and sign in "=≡" and stated is link.chain and scopes.is_defined(stated):
            link.role, fact.link = "claim", link
        return [fact, *notation.bound_by_extreme(statement, stated)]
    if role == "start":
        link.role = "tentative"
        return []
    facts = list(notation.membership(statement, stated)) if sign not in COMPARISONS else []
    follows = link.at > 0 and whole.signs[0].text in "=≔" and head(whole.sides[0]) is not None and not is_shared
    if sign in ("≔", "≕", "←", "↦") or (role == "mention" and not follows):
        link.role = "tentative" if role == "mention" and not is_range(whole) else "given"
        if sign == "↦" and not is_given and lone(left):
            return facts  # its letter is bound, and to speak of a map puts no condition on the others
        is_brief = is_range(whole) and not cues.supposes(link.prose[link.place].text)
        return [*facts, Fact("aside", stated.symbols, statement, life="sentence" if is_brief else "paragraph")]
    is_interval = sign == "∈" and lone(right, "group") and not right[0].sup and has_sign(right[0].inside, (",",))
    if (is_given and not follows) or (sign not in COMPARISONS and not is_interval):
        if role in ("let", "where") and (laws := list(notation.named_law(statement, stated))):
            return [replace(fact, life=life) for fact in laws]
        is_worked = role == "where" and sign == "=" and min(len(left), len(right)) > 1
        if is_worked or (role == "since" and sign in ORDER and symbols(left) and symbols(right)):
            link.role = "tentative"  # it is assumed in any case
        parts = distributed(notation.generic(stated))
        life = "paragraph" if role == "since" else life
        if sign == "=" and has_sign(right, ("…",)) and (index := lone(left)):
            facts.append(Fact("trait", frozenset([index.text]), statement, trait="integer", key=index.text))
        is_rule = sign == "=" and any(has_sign(index, ("+", "-")) for n in walk(stated.row) for index in index_rows(n))
        is_rule = is_rule and not fixes_a_part(left, right)
        stating = partial(Fact, "hypothesis", origin=statement, cue=role, life=life, is_rule=is_rule and role != "if")
        facts = [replace(fact, life=life) if role == "if" and fact.is_condition else fact for fact in facts]
        return [*facts, *(stating(names=part.symbols, chain=part) for part in parts)]
    link.role = "claim"
    return [Fact("claim", stated.symbols, statement, stated, life=life, link=link)] if not link.premise else []


def braced(scopes: Scopes, statement: Statement) -> list[Fact]:
    """A new symbol under a brace names what the brace spans, unless the text has just used it otherwise."""
    recent = [fact.names for fact in scopes.facts if fact.definition or fact.paragraph >= scopes.reach]
    used = statement.chain.symbols.union(*recent)
    return [
        Fact("definition", symbols(node.label, node.inside), statement, definition=found, life="paragraph")
        for node in walk(statement.chain.row)
        if node.kind == "group"
        and (name := lone(node.label))
        and name.text not in used
        and (found := definition(node.label, node.inside))
    ]


def placed(stated: Chain) -> list[Node]:
    """The symbols that a range introduces: those of its middle, or else of its first side that is a symbol."""
    sides = stated.sides[1:-1] if len(stated.sides) > 2 and all(map(subjects, stated.sides[1:-1])) else stated.sides
    found = [nodes for side in sides if (nodes := subjects(side))]
    return [node for nodes in (found if sides is not stated.sides else found[:1]) for node in nodes]


def singled_out(sentence: Sentence, roles: list[str]) -> set[str]:
    """The indices that a sentence fixes, as "let i be an arm" does."""
    return {
        node.text
        for number, statement in enumerate(sentence.statements)
        if roles[number] != "for" and cues.fixes(sentence.around(number)[0])
        for node in placed(statement.chain)
        if node.plain
    }


def own_ranges(sentence: Sentence, roles: list[str], number: int) -> list[int]:
    """The ranges that follow a claim and belong to it: `…, λ > 0` in its formula, or "for all x ≤ 1"."""
    formula, slots = sentence.statements[number].formula, quantifiers.quantified_after(sentence.around(number)[1])
    is_set_off = slots.lstrip().startswith(("and", ";"))
    return [
        later
        for later, statement in enumerate(sentence.statements[number + 1 :], number + 1)
        if roles[later] == "for"
        and (statement.formula is formula or (chr(FIRST_SLOT + later) in slots and not is_set_off))
    ]


def own_letters(sentence: Sentence, roles: list[str], number: int) -> set[str]:
    return {node.text for n in own_ranges(sentence, roles, number) for node in placed(sentence.statements[n].chain)}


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
        claims = [n for n in clauses[-1] if is_claim[n]]
        if claims and number in own_ranges(sentence, roles, claims[-1]):
            is_new = False
        elif claims and is_apart and is_claim[number]:  # each ranges the same letter
            is_new = is_new or bool(own_letters(sentence, roles, claims[-1]) & own_letters(sentence, roles, number))
        is_turn = any(roles[n] in ("if", "for") for n in clauses[-1]) and conditions.is_other_case(sentence, number)
        if (is_new and claims) or is_turn:
            clauses.append([])
        clauses[-1].append(number)
    return clauses


def _quantifiers(sentence: Sentence, slots: str, fact: Fact, only_indices: bool = False) -> list[Chain]:
    """The statements at these slots that range over a letter of the fact, other than its subject."""
    assert fact.chain is not None
    below = symbols(*(index for node in walk(fact.chain.row) for index in index_rows(node)))
    letters = below if only_indices else fact.names - {show(side) for side in fact.chain.sides if is_range(fact.chain)}
    chains = [sentence.at(slot).chain for slot in re.findall(SLOT, slots)]
    return [c for c in chains if (is_range(c) or not c.signs) and any(n.text in letters and n.plain for n in placed(c))]


def ranges_of(sentence: Sentence, number: int, fact: Fact) -> list[Chain]:
    """The "for all" that belongs to a hypothesis: right after it, or between it and the word that assumes it."""
    before, after = sentence.around(number)
    if not fact.chain or (fact.cue == "for" and not bounds_call(fact.chain)):
        return []
    found = _quantifiers(sentence, quantifiers.quantified_after(after), fact)
    found = found or _quantifiers(sentence, quantifiers.listed_after(after), fact, only_indices=True)
    found += _quantifiers(sentence, quantifiers.quantified_before(before, is_condition=fact.cue == "if"), fact)
    weights = [
        side for side in fact.chain.sides if len(side) == 2 and side[0].text in _WEIGHTS and side[1].text == "()"
    ]
    is_bound = bounds_call(fact.chain) or (
        fact.chain.signs[0].text == "=" and has_sign(weights[0][1].inside, ("∣",)) if weights else False
    )
    if not found and weights and is_bound and fact.cue != "if":  # p(x) > 0
        spoken = {node.text for other in sentence.statements if not other.chain.signs for node in placed(other.chain)}
        letters = [lone(row) for row in split(weights[0][1].inside, (",", ";", "∣"))]
        found = [
            Chain([(node,)])
            for node in letters
            if node and node.text not in spoken and node.plain and node.text.islower()
        ]
    return found
