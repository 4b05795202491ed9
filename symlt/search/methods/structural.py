"""The methods that take apart logic, calculus, probability, sums and matrices, cheapest first."""

from collections.abc import Callable
from functools import partial

from symlt.search.algebra import breadth, operators
from symlt.search.context import Context
from symlt.search.methods.method import COUNTS, ERRORS, LATE, ORDER, RELATED, UNKNOWN, Method
from symlt.terms.build import ZERO
from symlt.terms.random import LAW_NAMES
from symlt.terms.sorts import MATRIX
from symlt.terms.term import Term

RANGED = ("sum", "product", "maximum", "minimum")
RECURRENT = ("sum", "product", "app", "sin", "cos", *COUNTS)
BROAD = 150  # monomials
Opening = partial(Method, amid_chance=0)  # it is tried in a problem about chance too


def _is_broad(_: Context, goal: Term) -> bool:
    return breadth(goal) > BROAD


def _has_chance_and_mean(_: Context, goal: Term) -> bool:
    return goal.op == "le" and {"expect", "ite"} <= operators(goal)


def _has_nested_sums(ctx: Context, goal: Term) -> bool:
    is_plain = not ctx.random and goal.args[0] is not ZERO
    return is_plain and "sum" in operators(goal) and any(v.sort == MATRIX for v in goal.free)


# For comparisons whose normal form would be dear. These come even before routine arithmetic.
SHORTCUTS: list[tuple[Callable[[Context, Term], bool], Method]] = [
    (_is_broad, Method("naming:by_naming_bases")),
    (_has_chance_and_mean, Method("probability.markov:by_markov", work=4_000, rationed=True)),
    (_has_nested_sums, Method("frames:by_frame", work=8_000, rationed=True)),
    (_has_nested_sums, Method("linear.solver:by_matrices")),
]
STRUCTURAL = [
    Opening("calculus.nearby:by_neighbourhood", ("near",), 0),
    Opening("calculus.slopes:by_differentiating", ("has_derivative", "continuous"), 0),
    Opening("calculus.points:by_order", ("before",), 0),
    Opening("calculus.limits:by_limit", ("tends",), 0),
    Opening("calculus.denials:by_denying", ("not",), 0, ("tends", "near", "has_derivative")),
    Opening("calculus.integrals:by_integrating", ("has_integral",), 0),
    Opening("calculus.divergence:by_divergence", ("not",), 0, ("has_integral",)),
    Opening("calculus.cuts:by_cutting", ORDER, 0, ("integral",), rationed=True),
    Opening("calculus.values:by_values", ORDER, 0, ("derivative", "limit", "integral")),
    Opening("calculus.enclosures:by_enclosures", depth=0, operators=(*ERRORS, "gamma", "integral"), recursive=False),
    Method("tableau:by_solving", ("exists",), 0, work=10_000),
    Method("tableau:by_exhausting", ("not",), 0, ("exists",), recursive=False, work=20_000),
    Opening("sums.convergence:by_convergence", ("summable",), 0),
    Opening("sums.convergence:by_divergence", ("not",), 1, ("summable",)),
    Opening("sums.endless:by_tails", ORDER, 0, ("series",), work=4_000, rationed=True),
    Opening("sums.series:by_series", ORDER, 0, ("series",)),
    Opening("ground:by_evaluation", (), 0, recursive=False),
    Opening("probability.finite:by_construction", (*RELATED, *LAW_NAMES, "determined"), 0, recursive=False),
    Opening("probability.existence:by_existence", ("integrable",)),
    Opening("probability.independence:by_independence", RELATED, 0),
    Opening("probability.laws:by_law", tuple(LAW_NAMES), 0),
    Opening("frames:by_frame", ORDER, 0, (*RANGED, "expect"), work=8_000, rationed=True),
    Opening("probability.methods:by_probability", (*ORDER, "false", "integer", "exists"), 0, random=True),
    Method("tableau:by_denying", ORDER, 0, ("ite",), recursive=False, work=20_000),
    Opening("connectives:negation", ("not",), 0),
    Opening("connectives:disjunction", ("or",), 0),
    Opening("connectives:existence", ("exists",), 0),
    Opening("connectives:chosen", (), 0),
    Opening("linear.solver:by_injectivity", ("invertible",), 0),
    Opening("linear.literal:by_null_vector", ("not",), 0, ("invertible",)),
    Opening("means.convexity:by_properties", ORDER, 0, UNKNOWN, rationed=True),
    Opening("linear.solver:by_matrices", ORDER, 0, UNKNOWN),
    Opening("instances:by_direct_instance", ORDER, 0, ("app", *RANGED), recursive=False, work=6000),
    Method("sums.parts:by_one_term", ("le",), 0, ("sum",), recursive=False, work=1500),
    Opening("sums.cases:by_only_value", ORDER, 0, ("sum", "product", *COUNTS)),
    Method("means.supports:by_supporting_line", ("le",), 0, ("exp", "log"), recursive=False, work=2_500),
    Method("means.supports:by_gaussian", ("le",), 1, ("exp",), recursive=False, work=1_000),
    Method("means.supports:by_chord", ("le",), 0, ("pow",), recursive=False, work=1_000),
    Opening("sums.summing:by_summing", depth=0, operators=("sum",), work=3_000, rationed=True),
    Opening("sums.convexity:by_mean", ("le",), 0, ("log", "exp", "pow"), work=3_000, rationed=True),
    Opening("sums.totals:by_totals", ORDER, 0, ("sum",), work=5_000, rationed=True),
    Opening("sums.closed:by_closed_forms", ORDER, 0, ("sum",), work=5_000, rationed=True),
    Method("sums.sizes:by_deviations", ORDER, 1, ("abs", "sqrt"), work=150_000, recursive=False),
    Method("sums.counting:by_parity", ORDER, 1, ("floor", "ceiling"), work=100_000, recursive=False),
    Opening("sums.counting:by_pascal", ORDER, 0, ("binomial",), work=5_000, rationed=True),
    Opening("sums.alignment:by_alignment", ORDER, 0, ("sum", "product"), work=6_000, rationed=True),
    Opening("sums.termwise:by_terms", ORDER, 0, ("sum",), work=8_000, rationed=True),
    Opening("sums.factors:by_factors", ORDER, 0, ("product",), work=8_000, rationed=True),
    Opening("sums.extremes:by_attainment", ORDER, 0, ("maximum", "minimum"), work=20_000, rationed=True),
    Method("sums.parts:by_parts", depth=0, operators=("sum",), work=5_000, rationed=True, amid_chance=LATE),
    Opening("calculus.comparison:by_integrands", depth=0, operators=("integral",), rationed=True),
    Opening("calculus.special:by_order_of_arguments", operators=ERRORS, rationed=True),
    Opening("linear.solver:by_vectors", ORDER, 0, UNKNOWN, rationed=True),
    Opening("linear.solver:by_gram", ("le",), 1, UNKNOWN, recursive=False, work=40_000),
    Method("sums.unrolling:by_accumulating", operators=("sum",), recursive=False, work=20_000),
    Opening("sums.schwarz:by_cauchy_schwarz", operators=("sum",), rationed=True),
    Opening("sums.convexity:by_tangent", operators=("sum",), rationed=True),
    Opening("sums.estimates:by_larger_sums", operators=("sum",), rationed=True),
    Opening("sums.estimates:by_integrals", operators=("sum",), rationed=True),
    Opening("sums.products:by_exponential", operators=("product",), rationed=True),
    Opening("sums.stirling:by_counts", operators=COUNTS, rationed=True),
    Method("sums.triangle:by_triangle", operators=("sin", "cos"), work=4000, recursive=False, amid_chance=LATE),
    Opening("sums.stirling:by_stirling", depth=2, operators=COUNTS, rationed=True),
    Method("sums.induction:by_induction", ORDER, 1, RECURRENT, rationed=True, amid_chance=LATE),
    Opening("sums.counting:by_factorials", ORDER, 0, ("binomial",), work=3_000, rationed=True),
    Opening("instances:by_instances", (), 0),
]
