"""What is known of symbols during one reading, with a record of what has been asked."""

from collections.abc import Iterable
from dataclasses import dataclass, field

Trait = tuple[str, str]  # such as ("integer", "n")


@dataclass
class Log:
    """The answers that a piece of reading got before it learnt anything of them itself, and what it learnt."""

    answers: dict[Trait, bool] = field(default_factory=dict)
    lists: dict[str, frozenset[str]] = field(default_factory=dict)
    learnt: set[Trait] = field(default_factory=set)


class Traits:
    def __init__(self, known: Iterable[Trait]) -> None:
        self.known = set(known)
        self.log: Log | None = None
        self.forget_questions()

    def forget_questions(self) -> None:
        self.denied: set[Trait] = set()
        self.listed: set[str] = set()
        self.is_revised = False  # whether an answer that was given has since changed

    def has(self, trait: str, name: str) -> bool:
        pair = trait, name
        answer = pair in self.known
        if not answer:
            self.denied.add(pair)
        if self.log and pair not in self.log.learnt:
            self.log.answers[pair] = answer
        return answer

    def _names(self, trait: str) -> frozenset[str]:
        return frozenset(name for other, name in self.known if other == trait)

    def names(self, trait: str) -> frozenset[str]:
        self.listed.add(trait)
        names = self._names(trait)
        if self.log:
            self.log.lists.setdefault(trait, names)
        return names

    def learn(self, trait: str, *names: str) -> None:
        for pair in ((trait, name) for name in names):
            if pair not in self.known:
                self.known.add(pair)
                self.is_revised |= pair in self.denied or trait in self.listed
            if self.log:
                self.log.learnt.add(pair)

    def fits(self, log: Log) -> bool:
        """Whether that piece of reading would get the same answers now."""
        is_same = all((pair in self.known) == answer for pair, answer in log.answers.items())
        return is_same and all(self._names(trait) == names for trait, names in log.lists.items())

    def repeat(self, log: Log) -> None:
        self.denied.update(pair for pair, answer in log.answers.items() if not answer)
        self.listed.update(log.lists)
        for pair in log.learnt:
            self.learn(*pair)
