"""A step about a variable with a named law or a density, as one about numbers."""

import dataclasses

from symlt.drafts.checking.reading import Reading, unknowns
from symlt.drafts.formulas.densities import Integration
from symlt.drafts.formulas.nodes import Unread
from symlt.terms import random
from symlt.terms.build import OMEGA
from symlt.terms.claim import Claim
from symlt.terms.term import subterms


def by_density(reading: Reading, like: Reading | None) -> Reading:
    """The step about integrals. What else is assumed of chance is set aside, unless it is about integrals too."""
    laws = like.laws if like else tuple(reading.stated)
    integration = Integration(reading.goal, laws)
    if reading.premise or (goal := integration.of(reading.goal)) is None:
        raise Unread("it is about more than the means of one variable")
    law = reading.stated.get(integration.source)
    others = {p: fact for p, fact in reading.stated.items() if not integration.is_given_by(p) and p.op != "integrable"}
    integrated = [(integration.of(p), fact) for p, fact in others.items()]
    stated = dict.fromkeys(integration.density.needs, law) | {q: fact for q, fact in integrated if q}
    for square in [t for t in subterms(*integration.density.needs) if t.op == "pow" and t.args[0].op == "var"]:
        root = square.args[0]
        if root not in unknowns(*others) and not reading.reader.has("real", root.name):  # the σ of N(μ, σ²)
            reading.reader.customary[root > 0] = None
            stated |= {root > 0: law} if (square > 0) in stated else {}
    aside = [*reading.aside, *(fact for q, fact in integrated if fact and not q)]
    earlier = {q: fact for p, fact in reading.earlier.items() if (q := integration.of(p))}
    return dataclasses.replace(
        reading, goal=goal, stated=stated, earlier=earlier, aside=aside, laws=laws, law=law, simpler=list
    )


def by_moments(reading: Reading, like: Reading | None) -> Reading:
    """The step about numbers that is left when each mean is replaced by the value that the kernel derives for it."""
    from symlt.search.probability.densities import without_laws

    laws = like.laws if like else tuple(reading.stated)
    numbers = without_laws(Claim(reading.goal, tuple(dict.fromkeys([*laws, *random.existence(reading.goal)]))))
    if numbers is None:
        raise Unread("its means have no closed form")
    law = next((fact for p, fact in reading.stated.items() if fact and OMEGA in p.free), None)
    stated = {p: reading.stated.get(p, law) for p in numbers.assumptions}
    earlier = {p: fact for p, fact in reading.earlier.items() if unknowns(p) == p.free}
    return dataclasses.replace(reading, goal=numbers.goal, stated=stated, earlier=earlier, laws=laws, simpler=list)
