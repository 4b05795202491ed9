"""The findings of the last check, for a process that checks again at each save.

They never leave its memory, so unlike the cache they can be trusted, and an unchanged section is not read again.
"""

import re
from collections.abc import Iterator

from symlt.drafts.checking.oracle import Oracle
from symlt.drafts.checking.quoting import blank
from symlt.drafts.context.facts import Link
from symlt.drafts.fingerprint import fingerprint
from symlt.drafts.judging import Findings, judged, steps_of
from symlt.drafts.step import Step

_PLACE = re.compile(r"(?<=\(line )\d+")
_MANY = 3  # changed sections, from which other processes repay their start


def _lines(links: list[Link]) -> list[int]:
    """Those that a finding may cite. Sections with one fingerprint have them in the same order."""
    facts = dict.fromkeys(fact for link in links for fact in link.facts)
    return [*(blank(link).line for link in links), *(fact.line for fact in facts)]


def _moved(findings: list[Findings], old: list[int], new: list[int]) -> dict[int, Findings]:
    """By place, with the lines that they cite brought up to date. One that cites any other place is left out."""
    moves = {*zip(map(str, old), map(str, new), strict=True)}
    lines, kept = dict(moves), {}
    for place, found in enumerate(findings if len(lines) == len(moves) else ()):
        texts = {name: found[name] for name in ("needs", "using", "notes")}
        if all(line in lines for part in texts.values() for text in part for line in _PLACE.findall(text)):
            kept[place] = found | {
                name: [_PLACE.sub(lambda line: lines[line[0]], text) for text in part] for name, part in texts.items()
            }
    return {place: found for place, found in kept.items() if found["verdict"] != "unread"}  # it cites a column too


class Recall:
    def __init__(self) -> None:
        self._last: dict[bytes, tuple[list[Findings], list[int]]] = {}

    def judged(self, parts: list[list[Link]], oracle: Oracle, jobs: int) -> Iterator[list[Step]]:
        """As `judging.judged`."""
        keys, last = list(map(fingerprint, parts)), self._last
        changed = [links for key, links in zip(keys, parts, strict=True) if key not in last]
        fresh, self._last = judged(changed, oracle, jobs if len(changed) >= _MANY else 1), {}
        for key, links in zip(keys, parts, strict=True):
            lines = _lines(links)
            steps = steps_of(links, _moved(*last[key], lines), oracle) if key in last else next(fresh)
            self._last[key] = [step.findings() for step in steps], lines
            yield steps
