"""The methods of the search, cheapest first.

A method is a function (context, goal, depth) that returns a theorem stating the goal, or None. It proves its subgoals
with `context.prove(subgoal, depth - 1)`, or at the same depth where the subgoal is plainly simpler.
"""

from typing import NamedTuple

from symlt.terms.random import LAW_NAMES


class Method(NamedTuple):
    path: str  # module:function
    goals: tuple[str, ...] = ("le", "lt")  # the goal's operator, or "not"; empty for any
    depth: int = 1  # the least depth at which it is tried; routine arithmetic is depth 0
    operators: tuple[str, ...] = ()  # if any are listed, the goal must contain one
    reduced: bool = False  # it gets the goal as 0 ~ core: over one denominator, without factors of known sign
    recursive: bool = True  # more depth can help it
    work: int = 10**9  # the most that one call may spend
    rationed: bool = False  # it may spend only a share that grows with the depth, so that later methods get a turn
    algebraic: bool = False  # it knows of exp, log, sin and cos only signs and order (it must be `reduced` too)
    random: bool = False  # it is for problems that speak of a probability space


# In such problems, the other methods get their turn once the expectations have been named as variables.
STRUCTURAL = (
    "probability",
    "ground",
    "connectives",
    "instances",
    "sums",
    "linear",
    "sequences",
    "calculus",
    "monotone",
)
ORDER = ("le", "lt", "eq")
RELATED = ("independent", "mutually_independent", "same_law")
UNKNOWN = ("app", "inverse", "given app")  # the goal, or a fact, has a function that is not known
CASES = ("abs", "min", "max", "ite")
GROWING = ("exp", "log", "pow", "sinh", "cosh", "tanh")
SMOOTH = (*GROWING, "sqrt", "sin", "cos", "tan", "atan", "erf", "erfc")
ERRORS = ("erf", "erfc")
COUNTS = ("factorial", "binomial")
OPAQUE = ("floor", "ceiling", "app", "lam", "factorial", "binomial", "gamma")

ON_MATRICES = Method("linear.solver:by_matrices", ORDER, 0, UNKNOWN)
METHODS = [
    Method("calculus.nearby:by_neighbourhood", ("near",), 0),
    Method("calculus.slopes:by_differentiating", ("has_derivative", "continuous"), 0),
    Method("calculus.points:by_order", ("before",), 0),
    Method("calculus.limits:by_limit", ("tends",), 0),
    Method("calculus.limits:by_denying", ("not",), 0, ("tends", "near", "has_derivative")),
    Method("calculus.integrals:by_integrating", ("has_integral",), 0),
    Method("calculus.comparison:by_divergence", ("not",), 0, ("has_integral",)),
    Method("calculus.values:by_values", ORDER, 0, ("derivative", "limit", "integral")),
    Method("calculus.enclosures:by_enclosures", depth=0, operators=(*ERRORS, "gamma", "integral"), recursive=False),
    Method("tableau:by_solving", ("exists",), 0, work=10_000),
    Method("tableau:by_exhausting", ("not",), 0, ("exists",), recursive=False, work=20_000),
    Method("sums.convergence:by_convergence", ("summable",), 0),
    Method("sums.convergence:by_divergence", ("not",), 1, ("summable",)),
    Method("sums.series:by_series", ORDER, 0, ("series",)),
    Method("ground:by_evaluation", (), 0, recursive=False),
    Method("probability.finite:by_construction", (*RELATED, *LAW_NAMES, "determined"), 0, recursive=False),
    Method("probability.methods:by_existence", ("integrable",)),
    Method("probability.independence:by_independence", RELATED, 0),
    Method("probability.methods:by_law", tuple(LAW_NAMES), 0),
    Method("probability.methods:by_probability", (*ORDER, "false", "integer", "exists"), 0, random=True),
    Method("tableau:by_denying", ORDER, 0, ("ite",), recursive=False, work=20_000),
    Method("connectives:negation", ("not",), 0),
    Method("connectives:disjunction", ("or",), 0),
    Method("connectives:existence", ("exists",), 0),
    Method("connectives:chosen", (), 0),
    Method("linear.solver:by_injectivity", ("invertible",), 0),
    Method("linear.literal:by_null_vector", ("not",), 0, ("invertible",)),
    Method("linear.convexity:by_properties", ORDER, 0, UNKNOWN, rationed=True),
    ON_MATRICES,
    Method("instances:by_direct_instance", ORDER, 0, ("sum", "product"), recursive=False, work=6000),
    Method("sums.cases:by_only_value", ORDER, 0, ("sum", "product", *COUNTS)),
    Method("sums.convexity:by_totals", ORDER, 0, ("sum",), work=5_000, rationed=True),
    Method("sums.closed:by_closed_forms", ORDER, 0, ("sum",), work=5_000, rationed=True),
    Method("sums.counting:by_pascal", ORDER, 0, ("binomial",), work=5_000, rationed=True),
    Method("sums.alignment:by_alignment", ORDER, 0, ("sum", "product"), work=6_000, rationed=True),
    Method("sums.termwise:by_terms", ORDER, 0, ("sum",), work=8_000, rationed=True),
    Method("sums.termwise:by_factors", ORDER, 0, ("product",), work=8_000, rationed=True),
    Method("sums.extremes:by_attainment", ORDER, 0, ("maximum", "minimum"), work=20_000, rationed=True),
    Method("sums.parts:by_parts", depth=0, operators=("sum",), work=5_000, rationed=True),
    Method("calculus.comparison:by_integrands", depth=0, operators=("integral",), rationed=True),
    Method("calculus.special:by_order_of_arguments", operators=ERRORS, rationed=True),
    Method("linear.solver:by_vectors", ORDER, 0, UNKNOWN, rationed=True),
    Method("linear.solver:by_gram", ("le",), 1, UNKNOWN, recursive=False, work=40_000),
    Method("sums.convexity:by_cauchy_schwarz", operators=("sum",), rationed=True),
    Method("sums.convexity:by_tangent", operators=("sum",), rationed=True),
    Method("sums.estimates:by_larger_sums", operators=("sum",), rationed=True),
    Method("sums.estimates:by_integrals", operators=("sum",), rationed=True),
    Method("sums.products:by_exponential", operators=("product",), rationed=True),
    Method("sums.counting:by_counts", operators=COUNTS, rationed=True),
    Method("sums.parts:by_triangle", operators=("sin", "cos"), work=4000, recursive=False),
    Method("sums.counting:by_stirling", depth=2, operators=COUNTS, rationed=True),
    Method("sums.induction:by_induction", ORDER, 1, ("sum", "product", "app", "sin", "cos", *COUNTS), rationed=True),
    Method("sums.counting:by_factorials", ORDER, 0, ("binomial",), work=3_000, rationed=True),
    Method("instances:by_instances", (), 0),
    Method("polynomial.piecewise:by_linear_cases", depth=0, operators=CASES, recursive=False, work=40_000),
    Method("polynomial.solver:by_routine_algebra", algebraic=True, depth=0, reduced=True, recursive=False, work=1200),
    Method("polynomial.integers:by_cuts", depth=0, reduced=True, rationed=True),
    Method("polynomial.integers:by_cuts", ("false",), 0),
    Method("polynomial.integers:by_residues", (), 0, ("floor", "ceiling", "integer"), rationed=True),
    Method("polynomial.integers:by_residues", ("false",), rationed=True),
    Method("polynomial.integers:by_branching", ("false",), rationed=True),
    Method("polynomial.integers:by_branching", reduced=True, rationed=True, algebraic=True),
    Method("polynomial.integers:by_branching", depth=2, rationed=True),  # a factor that may be 0 can matter
    Method("calculus.tails:by_limit_at_end", operators=ERRORS, rationed=True),
    Method("calculus.humps:by_hump", operators=ERRORS, recursive=False, work=40_000),
    Method("boxes.subdivision:by_margin", operators=SMOOTH, recursive=False, work=230_000),
    Method("equations:by_solving", ORDER, 0),
    Method("polynomial.solver:by_inconsistency", (*ORDER, "false"), 0, rationed=True),
    Method("splitting:by_factors", reduced=True, depth=0),
    Method("monotone:by_monotony", ORDER, 0, rationed=True),
    Method("splitting:by_cases", (), 0, CASES),
    Method("splitting:by_zero_base", ORDER, 1, ("pow",)),
    Method("splitting:by_cases_in_facts", (), 0),
    Method("polynomial.solver:by_algebra", algebraic=True, reduced=True, recursive=False),
    Method("logarithms:by_exponentials", operators=("log",), reduced=True, rationed=True),
    Method("elimination:by_tangents", operators=GROWING, rationed=True),
    Method("elimination:by_endpoints", reduced=True, rationed=True),
    Method("elimination:by_facts", reduced=True, rationed=True),
    Method("polynomial.solver:by_hard_algebra", algebraic=True, depth=2, reduced=True, recursive=False),
    Method("logarithms:by_logarithms", ORDER, 1, GROWING, reduced=True, rationed=True),
    Method("logarithms:by_logarithms_of_facts", rationed=True),
    Method("polynomial.solver:by_isolating_root", depth=2, operators=("sqrt",), reduced=True, rationed=True),
    Method("polynomial.naming:by_sign_of_base", depth=2, operators=("pow",), rationed=True),
    Method("substitution:by_naming", operators=OPAQUE),
    Method("substitution:by_substitution", depth=2, operators=SMOOTH, reduced=True, rationed=True),
    Method("calculus.special:by_gamma_bounds", operators=("gamma",), rationed=True),
    Method("symmetry:by_symmetry", depth=3, operators=SMOOTH, rationed=True),
    Method("descent:by_descent", operators=SMOOTH, rationed=True),
    Method("boxes.subdivision:by_subdivision", recursive=False, work=120_000),
    Method("boxes.subdivision:by_pieces", depth=3, operators=SMOOTH, rationed=True),
    Method("sums.induction:by_induction", ORDER, 2, ("pow",), rationed=True),
    Method("turning:by_place_of_minimum", depth=3, operators=SMOOTH, rationed=True),
    Method("turning:by_turning_point", depth=3, operators=SMOOTH, rationed=True),
    Method("turning:by_tight_point", depth=4, operators=SMOOTH, rationed=True),
    Method("turning:by_halves", depth=5, operators=SMOOTH, reduced=True, rationed=True),
    Method("logarithms:by_isolating", depth=2, operators=GROWING, reduced=True, rationed=True),
    Method("calculus.tails:by_limit_at_end", depth=3, operators=SMOOTH, rationed=True),
    Method("calculus.humps:by_hump", depth=3, operators=SMOOTH, recursive=False, work=20_000),
    Method("polynomial.solver:by_hardest_algebra", algebraic=True, depth=3, reduced=True, recursive=False),
    Method("connectives:by_contraposition", depth=2, rationed=True),
    Method("polynomial.integers:by_enumeration", (), 2, rationed=True),
    Method("connectives:by_alternatives", (), 0),
    Method("connectives:both_ways", ("eq",), 0),
]
