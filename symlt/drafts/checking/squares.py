"""What a proof supposes of matrices of unsaid sizes: UUᵀ = I follows from UᵀU = I only if U is square."""

from symlt.drafts.checking.context import Context
from symlt.drafts.checking.oracle import Oracle
from symlt.drafts.checking.reading import Reading
from symlt.drafts.formulas import arrays
from symlt.drafts.formulas.nodes import Unread
from symlt.drafts.formulas.sizes import APART, sizes
from symlt.kernel.verdict import Proof
from symlt.terms.linear import DIMENSION


def supposed_square(context: Context, reading: Reading, proof: Proof, oracle: Oracle) -> list[str]:
    """The matrices that need not be square, if the step seems to fail where they are not."""
    reader, has_hypotheses = reading.reader, any(not p.free.isdisjoint(reading.reader.arrays) for p in proof.used)
    is_unsaid = DIMENSION in proof.claim.variables or reader.has("one size", "")
    if not (has_hypotheses and is_unsaid and reader.traits.names("has two sizes")):
        return []
    try:
        apart = context.read({**reader.choices, APART: 1})
        shapes = {key: arrays.shape(apart.reader, key) for key in sorted(apart.reader.traits.names("has two sizes"))}
        oblong = [key for key, rows in shapes.items() if rows and len({*sizes(apart.reader, rows, key)}) > 1]
    except Unread:
        return []
    used = {fact for p in proof.used if (fact := reading.earlier.get(p))}
    claim = apart.claim(*(p for p, fact in apart.earlier.items() if fact in used))
    if not oblong or len(apart.aside) > len(reading.aside) or not oracle.fails_somewhere(claim):
        return []
    return [f"{key.removeprefix('bf_').rstrip('_')} is square" for key in oblong]
