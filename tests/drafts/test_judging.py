import subprocess
import sys

import pytest

from symlt.drafts import check, check_text
from symlt.drafts.checking.context import Context
from symlt.drafts.checking.judge import Judge
from symlt.drafts.checking.missing import ends_of_chain
from symlt.drafts.checking.store import Store, cache_file
from symlt.drafts.fingerprint import fingerprints
from symlt.drafts.judging import checked
from symlt.drafts.recall import Recall
from symlt.drafts.run import sections
from symlt.terms.build import eq
from symlt.terms.term import var

TEXT = r"""
\section{One} Let $C>0$, $t>0$ and $s=4t/C$. Then \[ -st+\frac{s^2C}{8} = -\frac{t^2}{C} \]
\section{Two} For all $x$ we have $(x+1)^2 = x^2+2x+1 \ge 2x$.
"""


@pytest.fixture
def draft(tmp_path):
    (tmp_path / "ch.tex").write_text(TEXT)
    return tmp_path / "ch.tex"


@pytest.mark.parametrize("cache", [False, True])
def test_a_step_from_a_worker_has_its_evidence_when_asked(draft, cache):
    here, there = check(draft, cache=False), check(draft, jobs=2, cache=cache)
    assert here == there
    assert [step.claim for step in here] == [step.claim for step in there]
    settled = [step for step in there if step.verdict != "given"]
    assert [step.result.evidence.verdict for step in settled] == ["refuted", "proved", "proved"]
    assert settled[0].fix_result.verdict == "proved"


def test_a_defined_letter_is_kept_with_the_range_that_its_formula_has(tmp_path):
    filler = "".join(f"Also ${n}+1={n + 1}$. " for n in range(50))  # a long draft is searched less
    text = r"""Let $u<0<v$ and $r>0$. Put $q = \frac{-u}{v-u}$ and $w = r(v-u)$. Then
    \[ \log(1-q+qe^{w}) - qw \le \frac{w^2}{8}. \]"""
    (tmp_path / "ch.tex").write_text(f"{text}\n\\section{{More}} {filler}")
    assert [step.verdict for step in check(tmp_path / "ch.tex") if "log" in step.step] == ["proved"]


def test_watch_checks_again_when_a_macro_elsewhere_is_saved(tmp_path):
    root = "\\documentclass{article}\\newcommand{\\ans}{%d}\\begin{document}\\input{parts/one}\\end{document}"
    (tmp_path / "book.tex").write_text(root % 5)
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/one.tex").write_text("So $2+2=\\ans$.")
    command = ["timeout", "60", sys.executable, "-m", "symlt", "check", "parts/one.tex", "--watch"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        summaries = (line for line in process.stdout if line.startswith("1 step:"))
        try:
            assert "1 refuted" in next(summaries)
            (tmp_path / "book.tex").write_text(root % 4)
            assert any("1 proved" in line for line in summaries)
        finally:
            process.terminate()


UNDECIDED = "\\section{A}\nLet $f$ be a function. Then\n\\[ f(x) + f(y) \\le f(xy) + 3. \\]\n"


def test_an_undecided_step_is_not_read_again_after_it_has_moved(tmp_path, monkeypatch):
    (path := tmp_path / "ch.tex").write_text(UNDECIDED)
    (before,) = check(path)
    path.write_text("\\section{New}\nWords.\n\nMore words.\n" + UNDECIDED)
    with monkeypatch.context() as patch:
        patch.setattr(Judge, "run", None)
        (after,) = check(path)
    assert (after.verdict, after.notes, after.line) == ("unknown", before.notes, before.line + 4)
    assert after.claim == before.claim


@pytest.mark.parametrize("change", ["Suppose that $f(x) + f(y) \\le f(xy)$.", "Let $x>0$.", "It is convex."])
def test_a_change_to_what_an_undecided_step_rests_on_is_seen(tmp_path, change):
    (path := tmp_path / "ch.tex").write_text(UNDECIDED)
    (section,) = sections(path)
    path.write_text(UNDECIDED.replace("Then", f"{change} Then"))
    assert fingerprints(sections(path)[0])[-1] != fingerprints(section)[-1]


def test_no_verdict_with_evidence_is_recalled(tmp_path):
    (path := tmp_path / "ch.tex").write_text(UNDECIDED)
    store = Store(cache_file())
    store.put({fingerprints(sections(path)[0])[0]: b'["proved", []]'})
    store.save()
    assert [step.verdict for step in check(path)] == ["unknown"]


SUPREMA = r"\[ \sup_{h\in\mathcal H} (L(h) + K(h)) \le \sup_{h\in\mathcal H} L(h) + \sup_{h\in\mathcal H} K(h). \]"


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        (rf"Let $\mathcal H$ be a class. Then {SUPREMA}", ["H is finite"]),
        (rf"Let $\mathcal H$ be an infinite class. Then {SUPREMA}", ["H is finite"]),
        (rf"Let $\mathcal H$ be a class of finite VC dimension. Then {SUPREMA}", ["H is finite"]),
        (rf"Let $\mathcal H$ be a finite class. Then {SUPREMA}", []),
        (r"Let $x\in[a,b]$. Then \[ \frac{b-x}{b-a} + \frac{x-a}{b-a} = 1. \]", ["a < b"]),
    ],
)
def test_what_the_text_leaves_unsaid_is_a_condition(text, needs):
    step = check_text(text)[-1]
    assert (step.verdict, step.needs) == ("conditional" if needs else "proved", needs)


def test_a_law_gives_the_range_of_its_parameter():
    text = r"Let $X\sim\text{Poisson}(r)$. Then \[ \sum_{k=0}^\infty \frac{(re^s)^k}{k!} = \exp(re^s). \]"
    assert check_text(text)[-1].verdict == "proved"


@pytest.mark.parametrize(("assumed", "is_worked"), [("x>0", True), (r"x\in(0,1)", True), (r"x\ge0", False)])
def test_a_worked_form_is_differentiated_only_inside_its_range(tmp_path, assumed, is_worked):
    (path := tmp_path / "ch.tex").write_text(rf"Let ${assumed}$ and \[ g(x) = |x|^3 = x^3. \] Then \[ g'(x) = 3x^2. \]")
    (links,) = sections(path)
    reading = Context(links[-1], {link: "proved" if link.at else "given" for link in links[:-1]}).read({})
    assert any("Abs" not in str(form.goal) and "x**3" in str(form.goal) for form in reading.simpler()) == is_worked


def test_the_ends_of_a_chain_follow_from_its_steps():
    a, b, c, d = map(var, "abcd")
    assert ends_of_chain([b <= d, a <= b, eq(b, c), c < d]) == (a < d, [a <= b, eq(b, c), c < d])
    assert ends_of_chain([b <= a, eq(b, c), d <= c])[0] is (d <= a)  # a ≥ b = c ≥ d
    assert ends_of_chain([b <= a, eq(b, c)])[0] is (c <= a)
    assert ends_of_chain([a <= b, c <= d]) is None


def test_what_is_said_of_a_variable_is_not_said_of_its_mean():
    text = r"Let $X$ with mean $m$ be given. If $X$ with mean $m$ is $s$-sub-Gaussian, then \[ e^{m} \le e^{s^2/2}. \]"
    assert check_text(text)[-1].verdict != "proved"


def test_a_watched_section_that_has_only_moved_is_not_judged_again_and_cites_its_new_lines(tmp_path, monkeypatch):
    text = "\\section{A}\nLet $x>0$.\nThen $x+1/x\\ge2$,\nand $x+1/x\\ge3$. So $x + (1 \\le 2x^2+1$.\n"
    (path := tmp_path / "ch.tex").write_text(text)
    way = Recall().judged
    list(checked(sections(path), cache=False, way=way))
    path.write_text("\n\n" + text)
    expected = [step.record() for step in check(path, cache=False)]
    judged, run = [], Judge.run
    monkeypatch.setattr(Judge, "run", lambda self: judged.append(step := run(self)) or step)
    assert [step.record() for part in checked(sections(path), cache=False, way=way) for step in part] == expected
    assert [step.verdict for step in judged] == ["unread"]
    assert expected[1]["using"] == ["x>0 (line 4)"]


def test_the_sentence_after_a_step_is_part_of_its_fingerprint(tmp_path):
    (path := tmp_path / "ch.tex").write_text(UNDECIDED + "This is well known.")
    (section,) = sections(path)
    path.write_text(UNDECIDED + "This is false.")
    assert fingerprints(sections(path)[0]) != fingerprints(section)


@pytest.mark.parametrize("is_watched", [False, True])
def test_a_section_is_judged_again_from_its_first_change(tmp_path, monkeypatch, is_watched):
    text = UNDECIDED + "Words.\n\nLet $z>0$.\nThen $z+1/z\\ge2$. Words. More words.\n\nThen $(z+2)^2=z^2+4z+%d$.\n"
    (path := tmp_path / "ch.tex").write_text(text % 4)
    options = {"cache": False, "way": Recall().judged} if is_watched else {}
    list(checked(sections(path), **options))
    path.write_text("\n" + text % 5)
    expected = [step.record() for step in check(path, cache=False)]
    seen, run = [], Judge.run
    monkeypatch.setattr(Judge, "run", lambda self: seen.append(step := run(self)) or step)
    assert [step.record() for part in checked(sections(path), **options) for step in part] == expected
    assert [step.verdict for step in seen] == (["refuted"] if is_watched else ["proved", "refuted"])
