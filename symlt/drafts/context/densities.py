"""A density that a sentence gives to a random variable, as in "X has density f(x) = 2x on [0, 1]"."""

import re
from collections.abc import Iterator

from symlt.drafts.context.domains import with_domain
from symlt.drafts.context.facts import Fact, definition, is_range
from symlt.drafts.context.notation import hypothesis, trait
from symlt.drafts.context.roles import placed
from symlt.drafts.context.sentences import SLOT, Sentence, Statement, any_of
from symlt.drafts.formulas.nodes import letter, lone

_NAME = r"(?:(?:probability )?density(?: function)?|p\.?d\.?f\.?)"
_GIVEN = re.compile(
    rf"({SLOT})\s*(?:(?:be|is) an? (?:continuous )?random variable with|has|have|with) (?:the |a )?"
    rf"(?-i:[A-Z]\w+ )?{_NAME}(?: given by)?[\s:]*({SLOT})|"
    rf"\bthe {_NAME} of\s*({SLOT})\s*(?:is|be)(?: given by)?[\s:]*({SLOT})|"
    rf"({SLOT})\s*(?:[の的]|具有)(?:確率|概率)?密度(?:[関函]数)?[はがを为是]?[\s,:]*({SLOT})",
    re.I,
)
_LEAD = re.compile(
    r"(^|\b(let|suppose|assume|that|if|consider|where)|[,、设若]|已知)\s*((the|an?) (continuous )?random variable|"
    r"(连续型?)?随机变量|確率変数)?\s*$",
    re.I,
)
_QUALIFIES = any_of(r"given(?! by)|condition\w*|under|prior|approximate\w*", "条件|もとで|下で|近似")


def given(sentence: Sentence) -> Iterator[tuple[Statement, Fact]]:
    """Only one that has a single formula, and at most one range."""
    found = _GIVEN.search(sentence.text)
    if not found or not _LEAD.search(sentence.text[: found.start()]) or _QUALIFIES.search(sentence.text):
        return
    subject, formula = map(sentence.at, filter(None, found.groups()))
    node, stated = lone(subject.chain.row), formula.chain
    new = definition(*stated.sides) if [sign.text for sign in stated.signs] == ["="] else None
    if not (node and node.plain and new and new.parameters and len(new.parameters) == 1):
        return
    others = [s.chain for s in sentence.statements if s is not formula and new.parameters[0] in s.chain.symbols]
    domain = with_domain(new, sentence, sentence.statements.index(formula)).domain
    if len(others) <= bool(domain) and all(is_range(other) and placed(other) for other in others):
        latex = r"S \sim \mathrm{density}(T; U; V)" if domain else r"S \sim \mathrm{density}(T; U)"
        fact = hypothesis(subject, latex, S=(node,), T=letter(*new.parameters), U=new.body, V=domain)
        fact.names -= {*new.parameters}
        yield from ((subject, trait("random", node, subject)), (subject, fact))
