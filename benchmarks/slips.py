"""Plant random slips in the steps of some drafts that are proved, and count those that `symlt check` catches.

    python benchmarks/slips.py DRAFT... [--slips 200] [--seed 0] [--verdicts FILE] [--only NUMBER...]

A slip is one edit of the source. The draft is read again with it, and only the changed step is judged.
Whether the slip makes the step false is decided without the checker's caution: a numeric hunt must find a point that
meets the hypotheses, the proved steps before it and the customary ranges, and at which the step fails, however it is
read. Notebooks and included files get no slips.
"""

import argparse
import json
import random
import re
import time
from collections import Counter
from itertools import chain, islice
from pathlib import Path

from symlt.drafts import run
from symlt.drafts.checking import ranges
from symlt.drafts.checking.context import Context
from symlt.drafts.checking.judge import Judge
from symlt.drafts.checking.oracle import Oracle, Store
from symlt.drafts.checking.quoting import blank
from symlt.drafts.files.project import Project
from symlt.drafts.files.source import read_text
from symlt.drafts.formulas.nodes import Unread, walk
from symlt.drafts.judging import judge
from symlt.errors import SymltError
from symlt.numeric.hunt import hunt_for
from symlt.numeric.problem import Status
from symlt.search.refute import certify
from symlt.terms.term import subterms

REVERSED = {"≤": r"\geq ", "≥": r"\leq ", "<": ">", ">": "<"}
STRICT = {"≤": "<", "≥": ">"}
LETTER = re.compile(r"\\[A-Za-z]+|[A-Za-z]")


def is_argument(text, at):
    """Whether TeX takes a single token here."""
    return bool(re.search(r"([\^_]|\\[dt]?frac\s*(\w|\{[^{}]*\})?|\\sqrt)\s*$", text[max(at - 30, 0) : at]))


def slips(link, text):
    """Each as (kind, start, end, new text). The left side of a later step belongs to the step before."""
    sides, sign = link.chain.sides[bool(link.at) :], link.sign
    for kind, signs in (("direction", REVERSED), ("strictness", STRICT)):
        if sign.text in signs:
            yield kind, sign.start, sign.end, signs[sign.text]
    nodes = [node for side in sides for node in walk(side)]
    below = {id(inner) for node in nodes for inner in walk(node.sub)}
    limits = [row for node in nodes if node.text in ("sum", "prod") for row in (node.sub, node.sup) if row]
    below |= {id(inner) for row in limits for inner in walk(row)}
    for row in limits:
        if row[-1].kind in ("number", "symbol") and (len(row) > 2 or not any(row is node.sub for node in nodes)):
            start, end = row[0].start, row[-1].end
            for shift in (-1, 1):
                last = str(int(row[-1].text) + shift) if row[-1].text.isdigit() else None
                new = text[start : row[-1].start] + last if last else f"{text[start:end]}{shift:+}"
                yield "index bound", start, end, new
    plain = [node for node in nodes if id(node) not in below]
    letters = {
        node.text: found
        for node in walk(link.chain.row)
        if node.kind == "symbol" and not node.sub and id(node) not in below and node.text not in ("e", "d", "E", "P")
        if (found := LETTER.match(text, node.start)) and found[0].lstrip("\\").removeprefix("var") == node.text
    }
    for node in plain:
        old = text[node.start : node.end]
        if node.sign in ("+", "-") and old == node.sign:
            yield "sign", node.start, node.end, "-" if old == "+" else "+"
        if node.kind == "number" and old.startswith(node.text):
            whole, point, rest = node.text.partition(".")
            if whole.isdigit() and not point:
                others = {int(whole) + 1, 2 * int(whole), max(int(whole) - 1, 1)} - {int(whole)}
                yield from (("constant", node.start, node.start + len(whole), str(n)) for n in sorted(others))
            elif rest.isdigit():
                yield (
                    "constant",
                    node.start,
                    node.start + len(node.text),
                    f"{whole}.{(int(rest[0]) + 1) % 10}{rest[1:]}",
                )
        if node.sup and node.kind != "name" and (power := re.fullmatch(r"(.+)\^\s*(\{[^{}]*\}|\d)", old, re.S)):
            yield "exponent", node.start, node.end, power[1]
        if node.kind == "symbol" and node.text in letters and node.plain and old == letters[node.text][0]:
            yield from (("symbol", node.start, node.end, f"{o[0]} ") for o in letters.values() if o[0] != old)
            if not text[node.end :].lstrip().startswith(("(", r"\left(")):
                yield "exponent", node.start, node.end, f"{old}^2"
    for row in [*sides, *(part for node in plain if node.kind in ("frac", "sqrt") for part in node.parts)]:
        if row and row[0].kind not in ("number", "sign"):
            yield from (("factor", row[0].start, row[0].end, new + text[row[0].start : row[0].end]) for new in "24")
        elif len(row) > 1 and row[0].kind == "number" and row[0].plain and row[1].kind != "sign":
            yield "factor", row[0].start, row[0].end, ""


def unknown_quantities(link, verdicts):
    """Those without a formula. A slip that adds one, as the square of an event does, leaves nothing to be false."""
    reading = Context(link, verdicts).read({})
    return {v.name for v in reading.goal.free & reading.reader.guesses}


def is_about_all_reals(p):
    bodies = [t.args[0].args[0] for t in subterms(p) if t.op == "forall"]
    return any(body.op != "implies" or body.args[0].op != "integer" for body in bodies)


def is_false(link, verdicts):
    context = Context(link, verdicts)
    first = context.read({})
    bases = [context.read({"log": choice}) for choice in (1, 2) if "log" in first.own]
    for reading in (first, *context.readings(first), *bases):
        claim = reading.claim(*reading.established, *ranges.customary(reading), *ranges.domain(reading))
        hunt = hunt_for(claim, time.monotonic() + 60)
        found = chain(hunt.quick(), hunt.deep())
        is_probed = any(map(is_about_all_reals, claim.assumptions))  # the hunt asks that at a few points only
        is_shown = ((c.status is Status.FALSE and not is_probed) or certify(claim, c.witness) for c in islice(found, 4))
        if reading.inexact or not any(is_shown):
            return False
    return True


class Draft:
    def __init__(self, path, known, oracle):
        self.path, self.text, self.project = path, read_text(path), Project(path.parent)
        self.links = self.read(self.text)
        if len(known.get(str(path), ())) != len(self.links):
            known[str(path)] = [step.verdict for step in judge(self.links, oracle)]
        self.verdicts = known[str(path)]

    def read(self, text):
        return run.outline(self.path, text, self.project)[0]

    def proved(self):
        """The numbers of the proved steps, with their slips."""
        for number, (link, verdict) in enumerate(zip(self.links, self.verdicts, strict=True)):
            is_own = link.statement.formula.source.text == self.text
            if verdict == "proved" and is_own and link.role == "claim" and (found := [*slips(link, self.text)]):
                yield self, number, found

    def trial(self, number, start, end, new, oracle):
        """What became of a slip, and the changed step."""
        new = f"{{{new}}}" if is_argument(self.text, start) else new
        gap = " " * bool(re.search(r"\\[A-Za-z]+$", self.text[:start][-20:]))
        links = self.read(self.text[:start] + gap + new + self.text[end:])
        if len(links) != len(self.links):
            return "unread", None
        link, verdicts = links[number], dict(zip(links[:number], self.verdicts, strict=False))
        step = blank(link)
        try:
            step = Judge(link, verdicts, oracle).run()
            if step.verdict == "unread" or link.role == "given":
                return step.verdict, step
            if step.verdict != "refuted" and not is_false(link, verdicts):
                return "true", step
            before = unknown_quantities(self.links[number], dict(zip(self.links[:number], self.verdicts, strict=False)))
            if step.verdict not in ("refuted", "proved") and len(unknown_quantities(link, verdicts)) > len(before):
                return "meaningless", step
        except Unread:
            return "unread", step
        except SymltError as error:
            step.notes = [str(error)]
        return {"refuted": "caught", "proved": "WRONGLY PROVED"}.get(step.verdict, "missed"), step


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("drafts", nargs="+", type=Path)
    parser.add_argument("--slips", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verdicts", type=Path, help="keep the verdicts on the unchanged drafts in this file")
    parser.add_argument("--only", type=int, nargs="+", help="judge only the slips with these numbers")
    options = parser.parse_args()
    oracle, kept = Oracle(Store()), options.verdicts
    known = json.loads(kept.read_text()) if kept and kept.exists() else {}
    steps = [step for path in options.drafts for step in Draft(path.resolve(), known, oracle).proved()]
    if kept:
        kept.write_text(json.dumps(known))
    chance, outcomes, fixes = random.Random(options.seed), Counter(), 0
    for count in range(options.slips):
        draft, number, found = chance.choice(steps)
        kind = chance.choice(sorted({slip[0] for slip in found}))
        _, start, end, new = chance.choice([slip for slip in found if slip[0] == kind])
        if options.only and count not in options.only:
            continue
        outcome, step = draft.trial(number, start, end, new, oracle)
        outcomes[outcome] += 1
        fixes += bool(step and step.fix)
        if step and outcome not in ("caught", "true"):
            print(f"{count} {outcome}, {kind}, {draft.path.name}:{step.line}: {step.step}")
            print(f"    {step.verdict}: {'; '.join(step.notes + step.needs)}", flush=True)
    false = outcomes["caught"] + outcomes["missed"] + outcomes["WRONGLY PROVED"]
    print(f"{len(steps)} proved steps; slips: {dict(outcomes)}")
    print(f"caught {outcomes['caught']} of {false} false steps, {fixes} with a fix")


if __name__ == "__main__":
    main()
