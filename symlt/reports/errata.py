"""A ledger's audit for a terminal, and its entries as a list to publish."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from symlt.errata.audit import STATUSES, Audit
from symlt.errata.ledger import Erratum
from symlt.kernel.verdict import Refutation
from symlt.reports import claims
from symlt.terms.build import conjuncts
from symlt.terms.latex import latex
from symlt.terms.term import Term

_HEADLINES = {
    "regressed": "error: {} has come back",
    "wrong": "error: {} is wrong",
    "undecided": "warning: {} is not decided",
}


def unfinished(entry: Erratum, ledger: Path, cause: str) -> dict[str, Any]:
    return {"id": entry.id, "ledger": str(ledger), "line": entry.line, "status": "undecided", "problems": [cause]}


def record(audit: Audit, ledger: Path) -> dict[str, Any]:
    return unfinished(audit.entry, ledger, "") | {
        "status": audit.status,
        "problems": [cause for _, cause in audit.problems],
        "printed": claims.record(audit.printed),
        "corrected": claims.record(audit.corrected),
    }


def describe(found: dict[str, Any]) -> str:
    """For an entry that is not fixed."""
    lines = [_HEADLINES[found["status"]].format(f"erratum '{found['id']}'"), f"  --> {found['ledger']}:{found['line']}"]
    lines += [f"   = {problem}" for problem in found["problems"]]
    lines += [f"   = 'corrected' fails {why}" for why in [found.get("corrected", {}).get("explanation")] if why]
    return "\n".join(lines)


def summary(statuses: Iterable[str]) -> str:
    counts = Counter(statuses)
    total = counts.total()
    return f"{total} {'erratum' if total == 1 else 'errata'}: " + ", ".join(f"{counts[s]} {s}" for s in STATUSES)


class _Style(NamedTuple):
    text: Callable[[str], str]
    formula: Callable[[str], str]
    page: str
    entry: str
    row: str


_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": "$<$", ">": "$>$"}


def _tex(words: str) -> str:
    return re.sub(r"[\\~^<>#$%&_{}]", lambda found: _TEX.get(found[0], "\\" + found[0]), words)


def _markdown(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#$|&~]", r"\\\g<0>", words)


def _mathml(formula: str) -> str:
    from symlt.reports.mathml import mathml

    return mathml(formula)


_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Errata</title>
<style>:root{{color-scheme:light dark}}body{{font:1.05rem/1.6 system-ui;max-width:46rem;margin:auto;padding:1rem}}
dl{{display:grid;grid-template-columns:auto 1fr;gap:.3rem 1rem}}
dt{{font-weight:600}}dd{{margin:0;overflow-x:auto}}</style>
<h1>Errata</h1>
{}</html>
"""
STYLES = {
    "markdown": _Style(_markdown, "${}$".format, "# Errata\n{}", "\n## {}\n\n{}", "- **{}:** {}\n"),
    "latex": _Style(
        _tex,
        "${}$".format,
        "% Needs amsmath and amssymb.\n\\section*{{Errata}}\n{}",
        "\n\\subsection*{{{}}}\n\\begin{{description}}\n{}\\end{{description}}\n",
        "\\item[{}] {}\n",
    ),
    "html": _Style(escape, _mathml, _PAGE, "<h2>{}</h2>\n<dl>\n{}</dl>\n", "<dt>{}</dt><dd>{}</dd>\n"),
}


def _typeset(written: str, goal: Term) -> str:
    """A formula is printed from its term, so that it can hold no command. A rounded number keeps its ≈."""
    rounded = re.search(r"\\approx\s*(-?[0-9.]+)\s*$", written)
    return (
        f"{latex(goal.args[0].args[1])} \\approx {rounded[1]}" if rounded and len(conjuncts(goal)) == 2 else latex(goal)
    )


def _rows(audit: Audit, style: _Style) -> list[tuple[str, str]]:
    def words(plain: str) -> str:
        return style.text(" ".join(plain.split()))

    def formulas(*terms: Term) -> str:
        return ", ".join(style.formula(latex(t)) for t in terms)

    printed, corrected, evidence = audit.printed.claim, audit.corrected.claim, audit.printed.evidence
    rows = [("File", words(audit.entry.file or ""))]
    rows += [(key.title(), words(value)) for key, value in audit.entry.details.items()]
    rows += [
        ("Printed", style.formula(_typeset(audit.entry.printed, printed.goal))),
        ("Where", formulas(*printed.assumptions)),
        ("Corrected", style.formula(_typeset(audit.entry.corrected, corrected.goal))),
        ("Provided that", formulas(*[p for p in corrected.assumptions if p not in printed.assumptions])),
        (
            "Counterexample",
            words(claims.explain(printed, evidence.witness)) if isinstance(evidence, Refutation) else "",
        ),
        ("Not confirmed", words("; ".join(cause for _, cause in audit.problems))),
    ]
    return [(label, value) for label, value in rows if value]


def published(audit: Audit, kind: str) -> str:
    """One entry, for the `page` of its style."""
    style = STYLES[kind]
    rows = "".join(style.row.format(*row) for row in _rows(audit, style))
    return style.entry.format(style.text(" ".join(audit.entry.id.split())), rows)
