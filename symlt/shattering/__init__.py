"""Classes of hypotheses: which labellings they realise, with the kernel's proof of each answer.

See docs/shattering.md.
"""

from symlt.shattering.answers import Growth, Labelling, Restriction, Shattering
from symlt.shattering.classes import halfspaces, intervals, rays, rectangles, sines
from symlt.shattering.hypotheses import HypothesisClass

__all__ = [
    "Growth",
    "HypothesisClass",
    "Labelling",
    "Restriction",
    "Shattering",
    "halfspaces",
    "intervals",
    "rays",
    "rectangles",
    "sines",
]
