"""A figure for a page: as data for `assets/figure.js`, which draws it with uPlot, and as still pictures by pygal."""

import math
from collections.abc import Sequence
from typing import Any
from xml.etree.ElementTree import Element

import pygal

from symlt.numeric.floats import evaluator
from symlt.reports.notation import as_unicode
from symlt.teaching.figures import Curve, Figure
from symlt.terms.term import Term, subterms

_WIDTH = 640


def program(figure: Figure) -> dict[str, Any]:
    """Terms are rows of one table, each `[operator, *arguments]`, and are named by their place in it."""
    curves = [*figure.curves, *filter(None, [figure.gap]), *figure.readouts]
    roots = [figure.admissible, *(curve.value for curve in curves), *(t for m in figure.marks for t in m[:3])]
    place = {t: n for n, t in enumerate(subterms(*roots))}

    def row(t: Term) -> list[Any]:
        if t.op == "num":
            value = evaluator(t)({})
            return [t.op, value if math.isfinite(value) else None]
        return [t.op, *([t.name] if t.op == "var" else [t.loose - 1] if t.op == "bound" else map(place.get, t.args))]

    return {
        "terms": [row(t) for t in place],
        "axis": figure.axis.variable.name,
        "axisLabel": as_unicode(figure.axis.variable),
        "whole": figure.axis.variable.integer and figure.places(),
        "low": figure.axis.low,
        "high": figure.axis.high,
        "samples": figure.samples,
        "admissible": place[figure.admissible],
        "curves": [place[curve.value] for curve in figure.curves],
        "gap": figure.gap and place[figure.gap.value],
        "readouts": [place[curve.value] for curve in figure.readouts],
        "marks": [{"x": place[m.x], "y": place[m.y], "when": place[m.when], "flips": m.flips} for m in figure.marks],
        "labels": figure.labels and {"name": figure.labels[0].name, "values": list(figure.labels[1])},
        "logX": figure.log_x,
        "logY": figure.log_y,
        "view": figure.view,
    }


def _scaled(value: float, log: bool) -> float:
    return value if not log else math.log10(value) if value > 0 else math.nan


def _power(exponent: float) -> str:
    return f"{10**exponent:.3g}"


def still(figure: Figure, curves: Sequence[Curve], height: int, first: int = 0) -> str:
    """An SVG element, coloured by the page's own styles. Its curves are numbered from `first`."""
    view = figure.view if not first else None
    chart = pygal.XY(
        width=_WIDTH, height=height, show_legend=False, show_dots=False, css=[], js=[], margin=12, no_prefix=True,
        disable_xml_declaration=True, allow_interruptions=True, max_scale=6, range=view, show_x_guides=True,
        x_title=as_unicode(figure.axis.variable), style=pygal.style.Style(label_font_size=14, major_label_font_size=14),
        x_value_formatter=_power if figure.log_x else "{:g}".format,
        value_formatter=_power if figure.log_y else "{:g}".format,
    )  # fmt: skip
    chart.uuid = f"still-{first}"
    places = [_scaled(x, figure.log_x) for x in figure.places()]
    low, high = view or (-1e300, 1e300)
    for _ in range(first):
        chart.add("", [])
    for curve in curves:
        values = (_scaled(y, figure.log_y) for y in figure.values(curve.value))
        chart.add("", [(x, y if low <= y <= high else None) for x, y in zip(places, values, strict=True)])
    start = figure.start()
    marks = [m for m in figure.marks if not first and evaluator(m.when)(start) is True]
    dots = [
        {
            "value": (_scaled(evaluator(m.x)(start), figure.log_x), evaluator(m.y)(start)),
            "style": "fill: var(--paper)" if figure.labels and not figure.labels[1][m.flips - 1] else "",
        }
        for m in marks
    ]
    if dots:
        chart.add("", dots, stroke=False, show_dots=True, dots_size=6)
    if figure.log_x:
        chart.x_labels = list(range(math.ceil(places[0]), math.floor(places[-1]) + 1))
    chart.add_xml_filter(_bare)
    drawn: str = chart.render(is_unicode=True)
    return drawn


def _bare(root: Element) -> Element:
    """Without the scripts, styles, comments and tooltips that pygal adds."""
    for parent in list(root.iter()):
        for child in list(parent):
            if not isinstance(child.tag, str) or child.tag in ("defs", "title", "desc"):
                parent.remove(child)
    return root
