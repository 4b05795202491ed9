"""The findings of the last check, for a process that checks again at each save.

They never leave its memory, so unlike the cache they can be trusted, and a section is read only from its first change.
"""

import re
from collections.abc import Iterator

from symlt.drafts.checking.oracle import Oracle
from symlt.drafts.checking.quoting import blank
from symlt.drafts.context.facts import Fact, Link
from symlt.drafts.fingerprint import fingerprints
from symlt.drafts.judging import Findings, judge, judged, steps_of
from symlt.drafts.step import Step

_PLACE = re.compile(r"(?<=\(line )\d+")
_MANY = 3  # changed sections, from which other processes repay their start


def _lines(links: list[Link]) -> list[int]:
    """Those that a finding may cite. Steps with the same fingerprints have them in the same order."""
    lines: list[int] = []
    seen: set[Fact] = set()
    for link in links:
        lines += [blank(link).line, *(fact.line for fact in link.facts if fact not in seen)]
        seen.update(link.facts)
    return lines


def _moved(findings: list[Findings], old: list[int], new: list[int]) -> dict[int, Findings]:
    """By place, with the lines that they cite brought up to date. One that cites any other place is left out."""
    moves = {*zip(map(str, old), map(str, new), strict=False)}
    lines, kept = dict(moves), {}
    for place, found in enumerate(findings if len(lines) == len(moves) else ()):
        texts = {name: found[name] for name in ("needs", "using", "notes")}
        if all(line in lines for part in texts.values() for text in part for line in _PLACE.findall(text)):
            kept[place] = found | {
                name: [_PLACE.sub(lambda line: lines[line[0]], text) for text in part] for name, part in texts.items()
            }
    return {place: found for place, found in kept.items() if found["verdict"] != "unread"}  # it cites a column too


_Memory = dict[bytes, tuple[list[Findings], list[int]]]  # by each step's fingerprint, what its section had


def _unchanged(links: list[Link], keys: list[bytes], last: _Memory) -> dict[int, Findings]:
    if not (count := sum(key in last for key in keys)):
        return {}
    findings, lines = last[keys[count - 1]]
    return _moved(findings[:count], lines, _lines(links[:count]))


class Recall:
    def __init__(self) -> None:
        self._last: _Memory = {}

    def judged(self, parts: list[list[Link]], oracle: Oracle, jobs: int) -> Iterator[list[Step]]:
        """As `judging.judged`."""
        digests, last, self._last = list(map(fingerprints, parts)), self._last, {}
        changed = [links for keys, links in zip(digests, parts, strict=True) if keys[-1] not in last]
        afresh = judged(changed, oracle, jobs) if len(changed) >= _MANY else None
        for keys, links in zip(digests, parts, strict=True):
            known = _unchanged(links, keys, last)
            if keys[-1] in last:
                steps = steps_of(links, known, oracle)
            else:
                steps = next(afresh) if afresh else judge(links, oracle, known)
            self._last |= dict.fromkeys(keys, ([step.findings() for step in steps], _lines(links)))
            yield steps
