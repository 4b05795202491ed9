"""What the text supposes only for a while: for a case, an item, a part of a proof or a contradiction."""

from dataclasses import dataclass, field

from symlt.drafts.context import cases, conditions, cues, renewals
from symlt.drafts.context.facts import Fact
from symlt.drafts.context.scopes import Scopes
from symlt.drafts.context.sentences import Sentence, Statement, any_of, is_aside, is_box, title
from symlt.drafts.files.pieces import Mark

_RECENT = 40  # facts, among which such a supposition is looked for
_MAX_CONDITIONS = 8  # of later cases that are kept in mind
_SETS_OUT = any_of(
    r"set.?up|setting|assum\w+|notation|conventions?|model|problem|preliminar\w+|background|hypothes\w+|conditions",
    "設定|仮定|記[号法]|準備|设定|假设|符号|记号",
)
_GOES_ON = any_of(r"step|stage|continued", "ステップ|手順|步")


def _used(facts: list[Fact]) -> list[Fact]:
    """The conditions among them that a step about their symbols comes after."""
    found, later = [], set[str]()
    for fact in reversed(facts):
        if fact.kind == "claim":
            later |= fact.names
        elif fact.is_condition and not later.isdisjoint(fact.names):
            found.append(fact)
    return found


@dataclass
class Suppositions:
    latest: list[Fact] = field(default_factory=list)  # what was last assumed
    provisional: list[Fact] = field(default_factory=list)  # the same, if another case would end it
    outer: list[Fact] = field(default_factory=list)  # those that it lies within
    is_case: bool = False  # whether words opened it as a case, within which other letters may be brought in
    is_of_part: bool = False  # whether that was in an item, or a part of a proof
    part: int = -1  # the paragraph in which the last of those began
    last_case: list[Statement] = field(default_factory=list)  # the conditions of a case that followed another
    absurd: list[Fact] = field(default_factory=list)  # what was last assumed for a contradiction
    outside: list[tuple[str, set[Fact]]] = field(default_factory=list)  # the block and facts before each open box
    since_break: set[Fact] = field(default_factory=set)  # the provisional ones since a heading, rule or run-in title
    is_titled: bool | None = None  # whether they stand under such a title, of a topic and not of the setting
    circumstantial: list[Fact] = field(default_factory=list)  # what was last said of "linear models" or the like
    last: Sentence = field(default_factory=Sentence)

    def pass_mark(self, scopes: Scopes, mark: Mark) -> None:
        """The label of a case may stand in a paragraph of its own."""
        if mark.kind == "qed" and not scopes.block:
            scopes.lapse(self.provisional)
        if mark.kind == "heading":
            self.since_break, self.is_titled = set(), None
        if mark.kind != "paragraph":
            self.last = Sentence()
        case = scopes.suspended if cases.opens(self.last) else []
        scopes.structure(mark)
        scopes.suspended = case

    def pass_box(self, scopes: Scopes, mark: Mark) -> None:
        """The conditions in a note or a table end with it, and those in a frame if they have been put to use there.

        Those of a theorem or the like go on.
        """
        if is_box(mark) and mark.kind == "begin":
            self.outside.append((scopes.block, {*scopes.facts}))
        elif is_box(mark) and self.outside:
            block, before = self.outside.pop()
            inner = [f for f in scopes.facts if f not in before and scopes.block == block]
            scopes.lapse([f for f in inner if f.is_condition] if is_aside(mark) else _used(inner))

    def pass_break(self, scopes: Scopes, mark: Mark) -> None:
        """What was supposed and put to use since the last one ends. The text above all run-in titles governs them."""
        if mark.kind == "run-in" and (title(mark.text.strip("{")) or _GOES_ON.search(mark.text)):
            return
        if self.is_titled or (mark.kind == "break" and self.is_titled is None):
            scopes.lapse([fact for fact in _used(scopes.facts) if fact in self.since_break])
        self.since_break = set()
        self.is_titled = not _SETS_OUT.search(mark.text) if mark.kind == "run-in" else None

    def carry_over(self, scopes: Scopes, sentence: Sentence) -> None:
        """Let the conditions of the last sentence go on in this one, and end those that it leaves behind."""
        origins = [fact.origin for fact in scopes.suspended]
        if is_part := cases.opens_part(sentence):
            scopes.lapse(self.provisional * self.is_of_part)
            self.part = scopes.paragraph
        if cases.turns_away(sentence):
            scopes.lapse([*self.provisional, *self.outer * cases.widens(sentence)])
        elif not is_part and (cases.opens(self.last) or conditions.may_go_on(sentence, origins)):
            scopes.resume()
        scopes.lapse(cases.ended([*self.provisional, *scopes.suspended], sentence))
        scopes.lapse(self.circumstantial if self.circumstantial and cases.names_circumstance(sentence) else [])
        scopes.lapse(renewals.for_good(sentence, scopes.facts))
        scopes.lapse(self.latest if cases.drops_assumption(sentence) else [])
        if cues.supposes(sentence.text):
            scopes.lapse(cases.opposed(scopes.facts[-_RECENT:], sentence))
        if self.last_case and cases.may_conclude(sentence, self.last):
            scopes.lapse([f for f in scopes.facts if f.origin in self.last_case and f.is_assumed])
        self.last_case = [*self.last_case[-_MAX_CONDITIONS:], *cases.last_case(sentence, scopes.facts[-_RECENT:])]
        if conditions.reaches_absurdity(sentence.lead):
            scopes.lapse(self.absurd)

    def note(self, scopes: Scopes, sentence: Sentence, roles: list[str]) -> None:
        """What a sentence that has been read supposes."""
        self.last = sentence
        origins = {s for s, role in zip(sentence.statements, roles, strict=True) if role in ("let", "for", "if")}
        described = [f.origin for f in scopes.facts[-_RECENT:] if f.is_condition and f.origin in sentence.statements]
        origins |= {s for s in described if not s.chain.signs and cues.supposes(sentence.text)}
        if cases.names_circumstance(sentence):
            told = [f for f in scopes.facts[-_RECENT:] if f.origin in sentence.statements and f.is_assumed]
            self.circumstantial = [f for f in told if not (f.definition and f.definition.parameters)]
        if origins:
            self.latest = [f for f in scopes.facts[-_RECENT:] if f.origin in origins and f.is_condition]
            own = self.latest if conditions.is_provisional(sentence) else []
            self.since_break.update(own)
            if conditions.is_for_contradiction(sentence.text):
                self.absurd = own
            is_start = bool(own) and cases.may_start(sentence)
            is_inner = self.is_case and not is_start and not set(self.provisional).isdisjoint(scopes.facts)
            self.is_case = is_start or is_inner
            self.outer = [*self.provisional, *self.outer][:_RECENT] if is_inner or "if" in roles else []
            self.provisional = [*self.provisional[:_RECENT], *own] if is_inner else own
            self.is_of_part = self.part == scopes.paragraph or (is_inner and self.is_of_part)
