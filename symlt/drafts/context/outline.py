"""The walk through a draft's sentences that makes a link of each relation, with the facts in scope there."""

import re
from dataclasses import dataclass, field, replace

from symlt.drafts.context import (
    cases,
    changes,
    conditions,
    cues,
    customs,
    descriptions,
    doubts,
    hedges,
    inferences,
    leftovers,
    notation,
    objectives,
    properties,
    quantifiers,
    renewals,
    signals,
    subsets,
    tendencies,
)
from symlt.drafts.context.comments import controlled
from symlt.drafts.context.domains import with_domain
from symlt.drafts.context.facts import REVALUED, Fact, Link, is_closed, is_range, own_constants
from symlt.drafts.context.provisos import note_provisos
from symlt.drafts.context.quizzes import Quiz
from symlt.drafts.context.roles import (
    braced,
    clauses_of,
    is_assumed,
    own_letters,
    placed,
    ranges_of,
    roles_of,
    settle,
    singled_out,
)
from symlt.drafts.context.scopes import Scopes
from symlt.drafts.context.sentences import Sentence, Statement, items
from symlt.drafts.context.suppositions import Suppositions
from symlt.drafts.files.pieces import Formula, Mark
from symlt.drafts.files.source import Source
from symlt.drafts.files.tokens import Token, expanded
from symlt.drafts.formulas.nodes import Unread, show, walk
from symlt.drafts.formulas.statements import COMPARISONS, Chain
from symlt.errors import SymltError


@dataclass
class Outline:
    standing: list[Fact] = field(default_factory=list)  # assumed for the whole project
    scopes: Scopes = field(default_factory=Scopes)
    links: list[Link] = field(default_factory=list)
    labelled: dict[str, list[Fact]] = field(default_factory=dict)
    passage: list[Link] = field(default_factory=list)  # the steps of this paragraph or proof
    world: str = ""  # words of the passage that show another arithmetic
    indirect: str = ""  # and those that show a proof by contradiction
    hidden: list[tuple[int, str]] = field(default_factory=list)  # words that may be hypotheses, by paragraph
    is_inductive: bool = False  # whether the passage speaks of induction
    fixed: set[str] = field(default_factory=set)  # the letters that it has singled out
    inferred: list[inferences.Inference] = field(default_factory=list)  # in the sentence at hand
    recent: list[Statement] = field(default_factory=list)  # those of the sentence before
    supposed: Suppositions = field(default_factory=Suppositions)
    quiz: Quiz = field(default_factory=Quiz)
    comments: list[Mark] = field(default_factory=list)
    rounded: frozenset[str] = frozenset()
    prose: list[Sentence] = field(default_factory=list)  # of this section, after the conventions of those before

    def read(self, parts: list[Sentence | Mark]) -> list[Link]:
        for part in parts:
            if isinstance(part, Sentence):
                try:
                    (self._title if part.is_title else self._sentence)(part)
                except (RecursionError, LookupError):
                    self._give_up(part, Unread("the structure of this sentence is not understood"))
            elif part.kind == "directive":
                self._directive(part)
            elif part.kind in ("begin", "end"):
                self.quiz.environment(part, self.scopes.paragraph)
                self.supposed.pass_box(self.scopes, part)
            elif part.kind in ("break", "run-in"):
                self.supposed.pass_break(self.scopes, part)
                if self.scopes.block != "proof":
                    self._end_passage()
            else:
                self._structure(part)
        note_provisos(self.links, [part for part in parts if isinstance(part, Sentence)])
        return controlled(self.links, self.comments)

    def _give_up(self, sentence: Sentence, cause: Unread) -> None:
        """Report the sentence's relations as unread, and go on."""
        self.links = [link for link in self.links if link.statement not in sentence.statements]
        for statement in sentence.statements:
            statement.problem = cause
            signs = [at for at, sign in enumerate(statement.chain.signs) if sign.text in COMPARISONS]
            self.links += [Link(statement, at, "claim", section=self.scopes.section) for at in signs]

    def _end_passage(self) -> None:
        self.passage, self.world, self.indirect, self.is_inductive, self.fixed = [], "", "", False, set()

    def _structure(self, mark: Mark) -> None:
        if mark.kind not in ("paragraph", "item") or self.scopes.block != "proof":
            self._end_passage()
        if mark.kind == "heading":
            self.quiz.heading(mark.text)
            self.hidden, self.rounded = [], frozenset()
            self.prose = [*filter(hedges.is_convention, self.prose)][-20:]
        self.supposed.pass_mark(self.scopes, mark)

    def _directive(self, mark: Mark) -> None:
        assert mark.source is not None
        word, _, rest = mark.text.partition(" ")
        if word == "assume" and rest.strip():
            start = mark.source.text.rfind(rest, 0, mark.offset)
            for fact in assumed(rest, mark.source, start):
                self.scopes.add(fact)
        else:
            self.comments.append(mark)

    def _title(self, title: Sentence) -> None:
        """A range in a title, as in "The case x > 1", is a condition that the steps under it may need."""
        title.paragraph = self.scopes.paragraph
        self.prose.append(title)
        for statement in [s for s in title.statements if cases.is_condition(s.chain) and not s.problem]:
            for part in statement.chain.links():
                self.scopes.add(Fact("lapsed", part.symbols, statement, part, is_special=True))

    def _sentence(self, sentence: Sentence) -> None:
        fields = any(
            node.text in ("bb_F", "\\pmod", "\\bmod", "\\oplus")
            for s in sentence.statements
            for node in walk(s.chain.row)
        )
        self.scopes.recall(sentence)
        tendencies.spell_out(sentence, self.scopes)
        sentence.paragraph = self.scopes.paragraph
        self.supposed.carry_over(self.scopes, sentence)
        self.scopes.outdate(changed := changes.changed(sentence))
        self.is_inductive = self.is_inductive or bool(re.search("(?i)induct|帰納|归纳", sentence.text))
        self.prose.append(sentence)
        self.quiz.read(sentence)
        said = list(descriptions.described(sentence, self.scopes.last_variable(), self.scopes.block == "theorem"))
        self.scopes.lapse(properties.withdrawn(sentence, [fact for _, fact in said], self.scopes.facts))
        understood = " ".join(descriptions.gloss(fact) for _, fact in said)
        self.hidden += [
            (self.scopes.paragraph, word) for word in signals.hidden(sentence.text) if word[:5] not in understood
        ]
        if world := signals.other_world(sentence.text) or "modular arithmetic" * fields:
            self.world = world
            for link in self.passage[-12:]:
                link.caution = link.caution or f"the text speaks of '{world}'"
        if indirect := signals.indirect(sentence.text):
            self.indirect = indirect
            for link in self.passage[-12:]:
                link.indirect = indirect
        if base := signals.log_base(sentence):
            self._adopt("log base", *[base] * (base != "e"))
        if signals.has_numerator_layout(sentence.text):
            self._adopt("numerator layout", "")
        for statement in sentence.statements:
            new = own_constants(statement.chain) - {fact.key for fact in self.scopes.facts if fact.trait == "placed"}
            self.scopes.facts += [
                Fact("trait", frozenset(), statement, trait="placed", key=name) for name in sorted(new)
            ]
        roles = roles_of(self.scopes, sentence)
        self.recent = self.prose[-2].statements if len(self.prose) > 1 else []
        last = inferences.last_relation(self.recent)
        found = inferences.inferences(sentence, roles, last)
        if last and any(fact.origin is last and fact.kind == "hypothesis" for fact in self.scopes.facts):
            found += inferences.restated(sentence, last)
        self.inferred = [] if self.scopes.block in ("definition", "assumption") else found
        roles = inferences.recast(sentence, roles, self.inferred)
        self.fixed |= {*"ijktamlsr", "ell"} & singled_out(sentence, roles)
        fresh = {
            node.text
            for number, (statement, role) in enumerate(zip(sentence.statements, roles, strict=True))
            if role in ("let", "for") and (is_range(statement.chain) or any(s is statement for s, _ in said))
            and not re.search("suppose|assum|假设|仮定", sentence.text, re.I)
            for node in placed(statement.chain) or notation.members(statement.chain.sides[0])
        }  # fmt: skip
        self.scopes.introduce(fresh, sentence)
        said += list(leftovers.set_aside(sentence, roles, [fact for _, fact in said]))
        said += customs.own_meanings(sentence, [role in ("let", "where") for role in roles])
        cited = [fact for label in sentence.references for fact in self.labelled.get(label.strip(), [])]
        self.scopes.facts += [
            replace(fact, kind="lapsed", life="sentence")
            for fact in cited
            if fact.chain and fact not in self.scopes.facts and not fact.definition
        ]
        for statement, fact in said:
            is_condition = roles[sentence.statements.index(statement)] == "if" and cues.has_condition(sentence.text)
            if fact.is_condition and not fact.definition and (is_condition or statement.formula.is_aside):
                fact.life = "sentence"
        for clause in clauses_of(sentence, roles):
            if any(clause[:1]) and conditions.is_other_case(sentence, clause[0]):
                ranges = [s for s, role in zip(sentence.statements[: clause[0]], roles, strict=False) if role == "for"]
                self.scopes.lapse([f for f in self.scopes.facts if f.origin in ranges and f.is_assumed])
            if any(clause[:1]) and (again := own_letters(sentence, roles, clause[0])):
                self.scopes.facts = [f for f in self.scopes.facts if not (f.cue == "for" and f.names <= again)]
            for number in clause:
                statement = sentence.statements[number]
                for fact in [
                    *notation.listed(statement),
                    *notation.spans(statement),
                    *(f for s, f in said if s is statement),
                ]:
                    self.scopes.add(fact)
                if (
                    number
                    and {"→", "↦"} & {s.text for s in statement.chain.signs}
                    and sentence.around(number)[0][-2:] == "; "
                ):
                    for fact in notation.signature(sentence.statements[number - 1], statement):
                        self.scopes.add(fact)
                for fact in braced(self.scopes, statement):
                    self.scopes.add(fact)
            # Hypotheses hold for their whole clause, wherever they stand in it.
            for number in sorted(clause, key=lambda n: not is_assumed(sentence.statements[n].chain, roles[n])):
                self._statement(sentence, number, roles)
            for fact in self.scopes.facts if cues.is_special_case(sentence.text) or cases.is_label(sentence) else ():
                fact.is_special |= fact.life == "sentence"
            self.scopes.end_clause()
        self.supposed.note(self.scopes, sentence, roles)
        self.scopes.outdate(set() if changes.leaves_a_condition(sentence) else changed)

    def _adopt(self, convention: str, *keys: str) -> None:
        """For the rest of the draft. With no key, it is given up."""
        origin = Statement(Chain([()]), Formula(Source("", "", "text"), [], False, {}))
        self.standing = [f for f in self.standing if f.trait != convention]
        self.standing += [Fact("trait", frozenset(), origin, trait=convention, key=key) for key in keys]

    def _is_brief(self, sentence: Sentence, number: int, roles: list[str]) -> bool:
        """Whether what a statement adds to the scope ends with its clause."""
        role, pairs = roles[number], zip(sentence.statements, roles, strict=True)
        is_solution = self.scopes.is_solved_for(sentence.statements[number].chain)
        if sentence.statements[number].formula.is_aside or doubts.is_for_elsewhere(sentence, number):
            return True
        if role not in cues.HYPOTHESES:
            return is_solution or any(f.life == "sentence" and f.is_assumed for f in self.scopes.facts)
        has_claim = any(statement.chain.signs and other not in cues.HYPOTHESES for statement, other in pairs)
        return role == "if" or (not has_claim and conditions.is_passing(sentence, role == "for" or is_solution))

    def _settled(self, link: Link, life: str) -> list[Fact]:
        """A relation that words tie to another formula is a claim about both, and so no fact by itself."""
        facts, statement = settle(self.scopes, link, life), link.statement
        if link.role == "claim" and link.sign.text == "=" and (best := notation.extreme(link.chain.sides[0])):
            objectives.vary(link, best)
            return []
        found = next((one for one in self.inferred if one.conclusion is statement), None)
        if link.premise or (link.at and not (found and is_range(statement.chain))):
            return facts
        if found:
            link.premise, link.both_ways = inferences.last_link(found.premise.chain), found.both_ways
            link.premise_in = found.premise
            link.facts = tuple(fact for fact in link.facts if fact.origin is not found.premise or fact.definition)
        elif inferences.is_sufficient(self.prose[-1], statement) and not is_closed(*link.chain.sides):
            link.role = "given"
            return [fact for fact in facts if fact.kind != "claim"]
        elif link.role != "claim":
            own = self.prose[-1].statements
            last = inferences.last_relation([*self.recent, *own[: own.index(statement)]])
            link.objective = objectives.objective(self.prose[-1], statement, last)
            if link.objective and link.objective.within:
                objectives.vary(link, link.objective)
        if not (link.premise or link.objective):
            return facts
        link.role, link.cue, link.is_worded = "claim" if inferences.is_firm(link) else "tentative", "then", True
        return [replace(fact, link=None) for fact in facts if fact.kind != "claim"]

    def _statement(self, sentence: Sentence, number: int, roles: list[str]) -> None:
        statement, role = sentence.statements[number], roles[number]
        before, after = sentence.around(number)
        arrow = re.search("([⇒⇔]) *$", before)
        previous = next(
            (
                s
                for s in reversed(sentence.statements[:number])
                if s.chain.signs and roles[sentence.statements.index(s)] != "for"
            ),
            None,
        )
        previous = previous or (self.links[-1].statement if self.links and arrow else None)
        life = "sentence" if self._is_brief(sentence, number, roles) else "block"
        some = frozenset(
            node.text for slot in quantifiers.chosen(sentence.text) for node in placed(sentence.at(slot).chain)
        )
        is_doubtful = doubts.is_doubtful(sentence, number, role)
        is_doubtful |= self.scopes.block != "assumption" and doubts.is_drawn(sentence, number)
        later = conditions.out_of_reach(sentence, number, roles)
        apart = [f for f in self.scopes.facts if f.origin in later and f.is_assumed] if later else []
        apart += renewals.for_now(sentence, roles, self.scopes.facts) if statement.chain.signs else []
        for at, sign in enumerate(statement.chain.signs):
            link = Link(
                statement,
                at,
                "given",
                role,
                (*self.standing, *self.scopes.seen_from(statement.chain.link(at), sentence, apart)),
                paragraph=self.scopes.paragraph,
                section=self.scopes.section,
            )
            link.words, link.rounded = f"{sentence.lead} {sentence.text}", self.rounded
            link.prose, link.place, link.indirect = self.prose, len(self.prose) - 1, self.indirect
            link.hidden = tuple(word for paragraph, word in self.hidden[-9:] if paragraph >= self.scopes.reach)
            if signals.has_unit(after) and at == len(statement.chain.signs) - 1:
                link.caution = "the result is in another unit"
            elif _revalues(link, self.passage[-6:]):
                link.caution = REVALUED
            if sign.text == "≈":
                self.rounded |= {show(statement.chain.sides[at + 1])}
            link.some = some & link.chain.symbols
            link.between = tuple(sentence.at(slot).chain.row for slot in quantifiers.between(sentence.text))
            if self.world or self.quiz.words:
                link.caution = f"the text speaks of '{self.world or self.quiz.words}'"
            if arrow and previous and not previous.problem and (at == 0 or is_range(statement.chain)):
                link.premise, link.premise_in, link.both_ways = previous.chain, previous, arrow[1] == "⇔"
            for fact in self._settled(link, life) if not statement.problem else ():
                if fact.kind == "hypothesis" and not fact.over:
                    is_for_some = subsets.is_for_some(before, after)
                    fact.is_rule &= not (is_for_some or subsets.is_in_a_case(before))
                    fact.over = [] if is_for_some else ranges_of(sentence, number, fact)
                    fact.is_general = not (is_for_some or self.is_inductive or self.fixed & fact.names)
                if fact.kind == "hypothesis" and is_doubtful:
                    fact.kind, fact.is_special = "lapsed", True
                fact.has_unit = signals.has_unit(after)
                fact.is_told = conditions.only_tells_value(fact, role, before, after)
                if fact.definition and (fact.definition.parameters or fact.definition.indices):
                    fact.definition = with_domain(fact.definition, sentence, number)
                self.scopes.add(fact)
                for label in statement.labels:
                    self.labelled.setdefault(label, []).append(fact)
            is_step = sign.text in COMPARISONS or (sign.text == "∈" and link.role != "given")
            if is_step:
                self.links.append(link)
                self.passage.append(link)


def _revalues(link: Link, earlier: list[Link]) -> bool:
    """Whether the passage has given a second number for an expression, so that its symbols have changed."""
    left, right = link.chain.sides

    def is_again(other: Link) -> bool:
        return show(left) == show(other.chain.sides[0]) and other.sign.text in "=≈" and is_closed(other.chain.sides[1])

    return is_closed(right) and not is_closed(left) and any(is_again(k) or k.caution == REVALUED for k in earlier)


def assumed(text: str, source: Source, start: int) -> list[Fact]:
    """The facts of `assume n >= 1` or `assume n integer`, in a comment or in the settings."""
    kinds = r"integers?|random|reals?|events?|functions?|positive|vectors?|matri(x|ces)|independent|iid"
    worded = re.fullmatch(rf"(.+?)(?::|\bis\b|\bare\b|\s)\s*((?:(?:an?|{kinds})\s*)+)", text)
    latex = (worded[1] if worded else text).replace("$", " ").replace("!=", "≠").replace("**", "^ ").replace("==", "= ")
    tokens = [Token(t.text, t.start + start, t.end + start) for t in expanded(latex, {})]
    sentence, outline = Sentence("Let "), Outline()
    for item in items(Formula(source, tokens, False, {})):
        if isinstance(item, Statement):
            sentence.add(item)
            sentence.text += " and "
    sentence.text = sentence.text.removesuffix(" and ") + (
        " be " + worded[2].replace("random", "random variable") if worded else ""
    )
    outline.read([sentence])
    if not outline.scopes.facts or any(s.problem for s in sentence.statements):
        raise SymltError(f"{source.name}:{source.place(start)[0]}: cannot read the assumption '{text[:60]}'")
    return outline.scopes.facts
