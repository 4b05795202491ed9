"""A witness with a finite probability space, as a table that a reader can check."""

from collections.abc import Mapping

from symlt.numeric.distributions.expansion import claim_heads, decided
from symlt.numeric.exact import folded
from symlt.terms.build import OMEGA, ONE, ZERO
from symlt.terms.claim import Claim
from symlt.terms.sorts import PROP
from symlt.terms.term import Term, num, subterms, var, variables
from symlt.terms.text import text

_NAMED = {"geometric_space": "geometric", "poisson_space": "Poisson"}


def _weights(space: Term) -> list[Term]:
    weights, left = list[Term](), ONE
    while space.op == "mixture":
        weights.append(folded(left * space.args[0]))
        left, space = folded(left * (1 - space.args[0])), space.args[2]
    return [*weights, left]


def _plain(t: Term) -> str:
    """A value, or whether an event, which is 0 < a value, occurs."""
    value = decided(t.args[1] if t.sort == PROP else t)
    if value.op != "num":
        return f"0 < {value}" if t.sort == PROP else text(value)
    return ("yes" if value.value > 0 else "no") if t.sort == PROP else str(value.value)


def _rows(name: str, f: Term, count: int, indices: tuple[str, ...] = ()) -> dict[str, str]:
    if isinstance(f.sort[1], str):
        label = f"{name}[{', '.join(indices)}]" if indices else name
        return {label: f"({', '.join(_plain(f(n + 1)) for n in range(count))})"}
    i = var("i·")
    keys = sorted({t.args[1].value for t in subterms(f(i)) if t.op == "le" and t.args[0] is i}) or [ZERO.value]
    members = {str(k): num(k) for k in (*keys, keys[-1] + 1)} if i in f(i).free else {"i": ONE}
    rows = [_rows(name, f(k), count, (*indices, shown)) for shown, k in members.items()]
    return {label: row for part in rows for label, row in part.items()}


def distribution_text(witness: Mapping[Term, Term], claim: Claim) -> tuple[dict[str, str], list[Term]]:
    """The probabilities of the outcomes and each random variable's values at them; and the other variables."""
    space, random = witness[OMEGA], variables(*claim_heads(claim))
    others = [v for v in variables(*witness) if v not in (*random, OMEGA)]
    if space.op in _NAMED:
        return {v.name: f"{_NAMED[space.op]}({text(space.args[0])})" for v in random}, others
    weights = _weights(space)
    table = {"probabilities": f"({', '.join(map(_plain, weights))})"}
    for v in random:
        table |= _rows(v.name, witness[v], len(weights))
    return table, others
