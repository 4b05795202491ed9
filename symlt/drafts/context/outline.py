"""The walk through a draft's sentences that gives each relation its role and the facts in scope there.

A section or a block (theorem, proof, example) has a frame of facts, which ends with it. A proof starts from the
hypotheses of its theorem, never from its claims. Saying something new of a symbol drops what was said before.
"""

import re
from dataclasses import dataclass, field, replace

from symlt.drafts.context import cues, descriptions
from symlt.drafts.context.comments import controlled
from symlt.drafts.context.facts import Fact, Link, definition, head, is_closed, is_range, subjects
from symlt.drafts.context.sentences import FIRST_SLOT, Sentence, Statement, items
from symlt.drafts.files.pieces import Formula, Mark
from symlt.drafts.files.source import Source
from symlt.drafts.files.tokens import Token, expanded
from symlt.drafts.formulas.nodes import has_sign, lone, show, symbols, walk
from symlt.drafts.formulas.scope import Scope
from symlt.drafts.formulas.statements import COMPARISONS, Chain, distributed
from symlt.errors import SymltError

MAX_FACTS = 250  # in scope at once; the oldest go first
_BLOCK = 100  # the level of a frame that is not a section


@dataclass
class _Frame:
    level: int
    kind: str
    before: list[Fact]  # the facts to go back to
    is_implicit: bool = False  # opened by a title in the prose, so that nothing need close it
    opened: int = 0  # in which paragraph
    paragraphs: int = 0


@dataclass
class Outline:
    links: list[Link] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    standing: list[Fact] = field(default_factory=list)  # assumed for the whole project
    frames: list[_Frame] = field(default_factory=list)
    theorem: list[Fact] | None = None  # the hypotheses of the theorem that a proof would belong to
    labelled: dict[str, list[Fact]] = field(default_factory=dict)
    paragraph: int = 0
    section: int = 0
    passage: list[Link] = field(default_factory=list)  # the steps of this paragraph or proof
    world: str = ""
    hidden: list[tuple[int, str]] = field(default_factory=list)  # with the paragraph of each
    comments: list[Mark] = field(default_factory=list)
    rounded: frozenset[str] = frozenset()

    def read(self, parts: list[Sentence | Mark]) -> list[Link]:
        for part in parts:
            if isinstance(part, Sentence):
                self._sentence(part)
            elif part.kind == "directive":
                self._directive(part)
            else:
                self._structure(part)
        return controlled(self.links, self.comments)

    @property
    def block(self) -> str:
        return self.frames[-1].kind if self.frames else ""

    @property
    def _reach(self) -> int:
        """The first paragraph whose words may bear on this one: a proof reaches back to its theorem."""
        return min(
            [self.paragraph - 1, *(frame.opened - 4 * (frame.kind == "proof") for frame in self.frames if frame.kind)]
        )

    def _close(self) -> None:
        frame = self.frames.pop()
        inner = [fact for fact in self.facts if fact not in frame.before]
        if frame.kind == "theorem":
            self.theorem = _revived(inner)
        kept = (
            [f for f in inner if f.kind == "definition" or f.trait == "function"] if frame.kind == "definition" else []
        )
        self.facts = frame.before
        for fact in kept:
            self._add(fact)

    def _structure(self, mark: Mark) -> None:
        self.paragraph += mark.kind != "item"
        if mark.kind in ("paragraph", "item"):
            self.facts = [
                f for f in self.facts if f.life != "paragraph" or (mark.kind == "item" and f.kind != "definition")
            ]
            if self.frames and self.frames[-1].is_implicit and self.block != "proof" and mark.kind == "paragraph":
                self.frames[-1].paragraphs += 1
                if self.frames[-1].paragraphs > (self.block == "example") * 5 + 1:
                    self._close()
            if self.block == "proof":
                return
        self.passage, self.world = [], ""
        if mark.kind == "heading":
            while self.frames and self.frames[-1].level >= mark.level:
                self._close()
            self.frames.append(_Frame(mark.level, "", list(self.facts)))
            self.theorem, self.section, self.rounded = None, self.section + 1, frozenset()
            self.hidden = []
        elif mark.kind == "open":
            if self.frames and self.frames[-1].is_implicit and not (self.block == "example" and mark.text == "proof"):
                self._close()
            self.frames.append(_Frame(_BLOCK, mark.text, list(self.facts), bool(mark.level), self.paragraph))
            if mark.text == "proof":
                recent = [fact for fact in self.facts if fact.paragraph >= self.paragraph - 6]
                inherited = _revived(recent) if self.theorem is None else self.theorem
                self.facts = [f for f in self.facts if f not in recent or f.kind != "claim"]
                for fact in inherited:
                    self._add(replace(fact, life="block"))
            self.theorem = None
        elif mark.kind == "close":
            while self.frames and self.frames[-1].is_implicit:
                self._close()
            if self.block:
                self._close()
        elif mark.kind == "qed" and self.frames and self.frames[-1].is_implicit:
            self._close()

    def _directive(self, mark: Mark) -> None:
        assert mark.source is not None
        word, _, rest = mark.text.partition(" ")
        if word == "assume" and rest.strip():
            start = mark.source.text.rfind(rest, 0, mark.offset)
            for fact in assumed(rest, mark.source, start):
                self._add(fact)
        else:
            self.comments.append(mark)

    def _add(self, fact: Fact) -> None:
        fact.paragraph = self.paragraph
        if fact.definition and fact.link is None:
            old = [f for f in self.facts if f.definition and f.definition.key == fact.definition.key]
            name = fact.origin.chain.sides[0][0].text if fact.origin.chain.sides[0] else ""
            if fact.life != "sentence":
                self.facts = [
                    f for f in self.facts if f not in old and not (old and f.kind == "claim" and name in f.names)
                ]
        self.facts = [*self.facts[-MAX_FACTS:], fact]

    def _introduce(self, names: set[str], sentence: Sentence) -> None:
        """Symbols that are introduced afresh lose what earlier paragraphs said of them."""

        def is_stale(fact: Fact) -> bool:
            if fact.origin in sentence.statements or (fact.kind == "definition" and fact.paragraph == self.paragraph):
                return False
            if fact.definition:
                return fact.definition.key in names
            if fact.cue == "for" and fact.names <= names:
                return True
            is_own = fact.names & names and (fact.kind != "trait" or fact.trait not in ("random", "event"))
            is_inherited = self.block == "proof" and fact not in self.frames[-1].before and fact.kind != "lapsed"
            return bool(is_own) and ((fact.paragraph < self.paragraph and not is_inherited) or fact.kind == "lapsed")

        self.facts = [fact for fact in self.facts if not is_stale(fact)]

    def _sentence(self, sentence: Sentence) -> None:
        fields = any(
            node.text in ("bb_F", "\\pmod", "\\bmod", "\\oplus")
            for s in sentence.statements
            for node in walk(s.chain.row)
        )
        said = list(descriptions.described(sentence))
        understood = " ".join(descriptions.gloss(fact) for _, fact in said)
        self.hidden += [(self.paragraph, word) for word in cues.hidden(sentence.text) if word[:5] not in understood]
        if world := cues.other_world(sentence.text) or "modular arithmetic" * fields:
            self.world = world
            for link in self.passage[-12:]:
                link.caution = link.caution or f"the text speaks of '{world}'"
        if base := cues.log_base(sentence.text):
            self._log_base(base)
        roles = [self._role(sentence, number) for number in range(len(sentence.statements))]
        fresh = {
            node.text
            for number, (statement, role) in enumerate(zip(sentence.statements, roles, strict=True))
            if role in ("let", "for") and (is_range(statement.chain) or any(s is statement for s, _ in said))
            and not re.search("suppose|assum|假设|仮定", sentence.text, re.I)
            for node in _placed(statement.chain)
        }  # fmt: skip
        self._introduce(fresh, sentence)
        cited = [fact for label in sentence.references for fact in self.labelled.get(label.strip(), [])]
        self.facts += [replace(fact, life="sentence") for fact in cited if fact not in self.facts]
        for clause in _clauses(sentence, roles):
            for number in clause:
                statement = sentence.statements[number]
                for fact in [*descriptions.listed(statement), *(f for s, f in said if s is statement)]:
                    self._add(fact)
            # Hypotheses hold for their whole clause, wherever they stand in it.
            for number in sorted(clause, key=lambda n: roles[n] not in cues.HYPOTHESES):
                self._statement(sentence, number, roles)
            self.facts = [
                replace(fact, kind="lapsed", life="block") if fact.life == "sentence" else fact
                for fact in self.facts
                if fact.life != "sentence" or fact.kind == "hypothesis"
            ]

    def _log_base(self, base: str) -> None:
        origin = Statement(Chain([()]), Formula(Source("", "", "text"), [], False, {}))
        self.standing = [f for f in self.standing if f.trait != "log base"]
        self.standing.append(Fact("trait", frozenset(), origin, trait="log base", key=base))

    def _role(self, sentence: Sentence, number: int) -> str:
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
            if defines and is_after_claim and not self._is_defined(stated):
                return "where"
        if is_range(stated) and not role and not statement.formula.display:
            return "let" if self.block == "theorem" else "if"
        if re.match(r"\s*[⇒⇔]", after) and role not in cues.HYPOTHESES and not re.search("[⇒⇔] *$", before):
            return "start"  # of a derivation
        return role

    def _is_defined(self, stated: Chain) -> bool:
        """Whether the text has already fixed the left side, so that an equation for it is a claim."""
        found = head(stated.sides[0])
        assert found is not None
        name, scope = (
            stated.sides[0][0].text,
            Scope(definitions={f.definition.key: f.definition for f in self.facts if f.definition}),
        )
        keys = {found.key, found.key.rstrip("'"), name + "_" if stated.sides[0][0].sub else name}
        is_solved_for = any(
            f.kind == "hypothesis" and f.chain and f.chain.signs[0].text == "=" and name in f.names and f.paragraph == self.paragraph
            for f in self.facts
        )  # fmt: skip
        is_circular = name in scope.reach(symbols(stated.sides[1])) - symbols(stated.sides[1])
        return bool(keys & scope.definitions.keys()) or is_solved_for or is_circular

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
        is_conditional = any(f.life == "sentence" and f.kind in ("hypothesis", "definition") for f in self.facts)
        life = "sentence" if role == "if" or (role not in cues.HYPOTHESES and is_conditional) else "block"
        for at, sign in enumerate(statement.chain.signs):
            link = Link(
                statement,
                at,
                "given",
                role,
                (*self.standing, *self.facts),
                paragraph=self.paragraph,
                section=self.section,
            )
            link.words, link.rounded = f"{sentence.lead} {sentence.text}", self.rounded
            link.hidden = tuple(word for paragraph, word in self.hidden[-9:] if paragraph >= self._reach)
            if cues.has_unit(after) and at == len(statement.chain.signs) - 1:
                link.caution = "the result is in another unit"
            elif any(
                show(k.chain.sides[0]) == show(link.chain.sides[0])
                and is_closed(k.chain.sides[1], link.chain.sides[1])
                and k.sign.text in "=≈"
                and not is_closed(k.chain.sides[0])
                for k in self.passage[-6:]
            ):
                link.caution = "its symbols may have taken other values"
            if sign.text == "≈":
                self.rounded |= {show(statement.chain.sides[at + 1])}
            if words := self.world or cues.not_asserted(sentence.text):
                link.caution = f"the text speaks of '{words}'"
            if arrow and previous and not previous.problem and (at == 0 or is_range(statement.chain)):
                link.premise, link.both_ways = previous.chain, arrow[1] == "⇔"
            for fact in self._link(link, life) if not statement.problem else ():
                if fact.kind == "hypothesis" and not is_range(statement.chain):
                    fact.over = _ranges(sentence, number, fact)
                self._add(fact)
                for label in statement.labels:
                    self.labelled.setdefault(label, []).append(fact)
            is_step = sign.text in COMPARISONS or (sign.text == "∈" and link.role != "given")
            if is_step:
                self.links.append(link)
                self.passage.append(link)

    def _link(self, link: Link, life: str) -> list[Fact]:
        """Settle the role of one relation, and return what it adds to the scope."""
        statement, stated, role, sign = link.statement, link.chain, link.cue, link.sign.text
        (left, right), whole = stated.sides, statement.chain
        is_assumed = role in cues.HYPOTHESES or (role == "since" and is_range(whole))
        if not left or not right:
            link.role = "given" if not statement.formula.display else "claim"
            return []
        if is_closed(left, right) and sign in COMPARISONS:
            link.role = "claim"
            return []
        is_shared = all(map(subjects, whole.sides[: link.at + 1])) and all(s.text == "=" for s in whole.signs)
        if sign == "≕" or (
            sign == "=" and is_assumed and not head(left) and lone(right) and role == "let" and "defin" in link.words
        ):
            left, right = right, left
        if sign in ("=", "≡", "≔", "≕") and (link.at == 0 or is_shared or sign in "≔≕") and not link.premise and role != "start":
            if found := definition(left, whole.sides[-1] if is_shared and subjects(right) else right):
                fact = Fact("definition", symbols(left, found.body), statement, stated, found, life=life)
                if is_closed(found.body) and life == "block" and not self.block:
                    fact.life = "paragraph"
                if role == "mention":
                    return [Fact("aside", symbols(left), statement, life="paragraph")]
                if not is_assumed and sign in "=≡" and self._is_defined(stated):
                    link.role, fact.link = "claim", link
                return [fact]
        if role == "start":
            link.role = "tentative"
            return []
        facts = list(descriptions.membership(statement, stated)) if sign not in COMPARISONS else []
        follows = link.at > 0 and whole.signs[0].text in "=≔" and head(whole.sides[0]) is not None and not is_shared
        if sign in ("≔", "≕", "←", "↦") or (role == "mention" and not follows):
            link.role = "tentative" if role == "mention" and not is_range(whole) else "given"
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


def _placed(stated: Chain) -> list:  # type: ignore[type-arg]
    """The symbols that a range introduces: those of its middle, or else of its first side that is a symbol."""
    sides = stated.sides[1:-1] if len(stated.sides) > 2 and all(map(subjects, stated.sides[1:-1])) else stated.sides
    found = [nodes for side in sides if (nodes := subjects(side))]
    return [node for nodes in (found if sides is not stated.sides else found[:1]) for node in nodes]


def _revived(facts: list[Fact]) -> list[Fact]:
    """A theorem's hypotheses, with the conditions of its sentences, unless they are alternatives to each other."""
    lapsed = [fact for fact in facts if fact.kind == "lapsed"]
    rivals = [f for f in lapsed if any(o.names == f.names and o.origin is not f.origin for o in lapsed)]
    kept = [fact for fact in facts if fact.kind != "claim" and fact.link is None]
    return [replace(f, kind="hypothesis") if f.kind == "lapsed" and f not in rivals else f for f in kept]


def _clauses(sentence: Sentence, roles: list[str]) -> list[list[int]]:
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
        if is_set_off and (is_apart or is_case) and statement.chain.signs and any(is_claim[n] for n in clauses[-1]):
            clauses.append([])
        clauses[-1].append(number)
    return clauses


def _ranges(sentence: Sentence, number: int, fact: Fact) -> list[Chain]:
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
    letters = {node.text for node in _placed(stated)}
    return [stated] if letters & fact.names and (is_range(stated) or not stated.signs) else []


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
    if not outline.facts or any(s.problem for s in sentence.statements):
        raise SymltError(f"{source.name}:{source.place(start)[0]}: cannot read the assumption '{text[:60]}'")
    return outline.facts
