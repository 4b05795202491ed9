import math
from pathlib import Path

import pytest

import symlt
from symlt.reports.lessons import Explanation
from symlt.teaching.document import Document, Section, say
from symlt.teaching.figures import Curve, Figure, Range
from symlt.terms.parser import parse
from symlt.terms.term import var

DRAFT = Path(__file__).parents[2] / "examples" / "draft.tex"
MARKUP = "<img src=x id=planted><script>document.title='planted'</script>"


def page_of(name):
    return symlt.lemma(name).explain().html()


def drawn(page):
    return page.evaluate("document.getElementById('sides').plot.data")


@pytest.mark.parametrize("lemma", symlt.all_lemmas(), ids=lambda lemma: lemma.name)
def test_every_lemma_has_a_small_page(lemma):
    html = lemma.explain().html()
    assert len(html.encode()) < 500_000
    assert "<math" in html or "<code>" in html
    assert "<code>\\" not in html  # LaTeX that could not be typeset
    assert html.count('class="badge') > len(lemma.steps)


def test_pages_fit_a_phone_and_draw_what_python_computes(visit, headline):
    explanation = symlt.lemma(headline).explain()
    page = visit(explanation.html(), viewport={"width": 360, "height": 700}, color_scheme="dark")
    page.evaluate("document.querySelectorAll('details').forEach((d) => { d.open = true; })")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    figure = explanation.document.figure
    for curve, values in zip(figure.curves, drawn(page)[1:], strict=True):
        expected = [math.log10(y) if figure.log_y else y for y in figure.values(curve.value)]
        assert [math.nan if y is None else y for y in values] == pytest.approx(expected, nan_ok=True, abs=1e-6)


def test_the_browser_knows_each_operator(visit):
    formula = (
        "Abs(x) + sqrt(x) + log(x) + cos(x) + tan(x) + atan(x) + sinh(x) + tanh(x) + floor(x) + ceiling(x) + Min(x, 1)"
        " + Max(x, 1) + factorial(floor(x)) + Product(x + i, (i, 1, 3)) + Maximum(i*x, (i, -1, 2))"
        " + Minimum(i*x, (i, -1, 2)) + Piecewise((x, x < 1 or (x == 2 -> integer(x))), (-x, True))"
    )
    figure = Figure(Range(var("x"), -1, 3), [Curve(var("y"), parse(formula))])
    values = drawn(visit(Explanation(Document("All", [Section(say("statement"), [])], figure=figure)).html()))[1]
    expected = figure.values(figure.curves[0].value)
    assert [math.nan if y is None else y for y in values] == pytest.approx(expected, nan_ok=True)
    assert values[0] is None
    assert values[-1] is not None


def test_a_slider_moves_psi(visit):
    page = visit(page_of("hoeffding-psi"))
    before = page.locator("#sides canvas").screenshot()
    page.locator("input[name=p]").fill("0.5")
    us, psi, bound = drawn(page)
    assert psi == pytest.approx([math.log(math.cosh(u / 2)) for u in us])
    assert bound == pytest.approx([u * u / 8 for u in us])
    assert page.locator(".slider output").inner_text() == "0.5"
    assert page.locator("#sides canvas").screenshot() != before


def test_the_minimum_follows_the_sliders(visit):
    page = visit(page_of("chernoff-optimum"))
    page.locator("input[name=t]").fill("1.5")
    page.locator("input[name=C]").fill("2")
    assert page.locator(".readout output").all_inner_texts() == ["3", "−2.25"]


def test_a_click_flips_a_label_and_theta_follows(visit):
    page = visit(page_of("sine-shatters"))
    theta = page.locator(".readout output")
    assert theta.inner_text() == "101"
    x = page.evaluate("document.getElementById('sides').plot.valToPos(0.001, 'x')")
    page.locator("#sides .u-over").click(position={"x": x, "y": 100})
    assert theta.inner_text() == "1101"
    page.locator("button[data-flips='2']").click()
    assert theta.inner_text() == "1001"
    assert page.locator("button:visible output").all_inner_texts() == ["1", "1", "0"]
    xs, wave = drawn(page)
    assert wave == pytest.approx([math.sin(1001 * math.pi * x) for x in xs], abs=1e-6)


def test_without_javascript_there_are_steps_and_a_plot(visit):
    page = visit(page_of("hoeffding-psi"), java_script_enabled=False)
    assert page.locator(".proof > ol > li:visible").count() == len(symlt.lemma("hoeffding-psi").steps)
    assert page.locator("#sides svg .series path").count() == 2
    assert page.locator("#gap svg .serie-3 path").bounding_box()["width"] > 200


def test_a_claim_of_ones_own_is_drawn_where_its_assumptions_hold(visit):
    page = visit(symlt.prove("x^2 <= a*x", assume=["0 <= x <= a"]).explain().html())
    page.locator("input[name=a]").fill("0.5")
    xs, left, _ = drawn(page)
    assert [y is not None for y in left] == [x <= 0.5 for x in xs]


def test_a_far_counterexample_is_drawn_with_few_points():
    figure = symlt.prove("sqrt(n) <= 10^5", assume="n >= 1", integers="n").explain().document.figure
    assert figure.axis.high > 10**10
    assert len(figure.places()) <= 60


def test_a_random_variable_is_drawn_by_an_example():
    figure = symlt.lemma("markov").explain().document.figure
    chance, bound = (figure.values(curve.value) for curve in figure.curves)
    assert {round(3 * p) for p in chance} == {0, 1, 2}
    assert all(p <= b for p, b in zip(chance, bound, strict=True))


def test_a_report_is_in_order_and_filters(visit, run, tmp_path):
    assert run("check", DRAFT, "--html", tmp_path / "report.html", "--no-cache", "--jobs", 1)[0] == 1
    page = visit((tmp_path / "report.html").read_text(encoding="utf-8"))
    lines = [int(place.split()[-1]) for place in page.locator(".place").all_inner_texts()]
    assert lines == sorted(lines)
    assert page.locator(".formula math").count() == len(lines) + 1  # and the fix
    assert "ε" in page.locator(".step.proved math").last.text_content()  # a macro of the draft
    for box in page.locator(".filters input:enabled:not(#show-refuted)").all():
        box.uncheck()
    (shown,) = page.locator(".step:visible").all_inner_texts()
    assert all(words in shown for words in ("✗", "refuted", "the left side is 0.1353", "Proved instead"))


def test_a_drafts_text_stays_text(visit, run, tmp_path):
    (draft := tmp_path / "<b id=planted>.tex").write_text(rf"Then $x = \text{{{MARKUP}}} + 1$ and $1 < 2 {MARKUP}$.")
    run("check", draft, "--html", tmp_path / "report.html", "--no-cache", "--jobs", 1)
    page = visit((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert page.locator("#planted, img, script").count() == 0
    assert "<b id=planted>" in page.locator("h1").inner_text()
    assert "<img" in page.locator("main").text_content()


def test_a_lemmas_words_stay_text(visit):
    lemma = symlt.Lemma(MARKUP, statement="x <= x^2 + 1", steps=[symlt.Step("it", "x <= x^2 + 1", MARKUP)])
    page = visit(lemma.explain().html())
    assert page.locator("#planted, img").count() == 0
    assert page.title() == page.locator("h1").inner_text()
    assert page.locator(".why").first.inner_text().startswith("<img src=x id=planted><script>")
    assert "<img" not in lemma._repr_html_()
