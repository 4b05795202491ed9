"""The methods for relations between numbers, cheapest first.

In a problem about chance, most get their turn only once the expectations have been named as variables.
"""

from symlt.search.methods.method import CASES, ERRORS, GROWING, LATE, OPAQUE, ORDER, SMOOTH, Method

SCALAR = [
    # Routine arithmetic, and integers.
    Method(
        "calculus.enclosures:by_enclosures", operators=(*ERRORS, "gamma", "integral"), reduced=True, recursive=False
    ),
    Method("polynomial.piecewise:by_linear_cases", depth=0, operators=CASES, recursive=False, work=40_000),
    Method("integers.cuts:by_cuts", depth=0, operators=("floor", "ceiling"), reduced=True, rationed=True),
    Method("polynomial.solver:by_routine_algebra", algebraic=True, depth=0, reduced=True, recursive=False, work=1200),
    Method("integers.cuts:learn_cuts", operators=SMOOTH, recursive=False, work=6000),
    Method("integers.cuts:by_cuts", depth=0, reduced=True, rationed=True),
    Method("integers.cuts:by_cuts", ("false",), 0),
    Method("integers.residues:by_residues", (), 0, ("floor", "ceiling", "integer"), rationed=True),
    Method("integers.residues:by_residues", ("false",), rationed=True),
    Method("integers.branching:by_branching", ("false",), rationed=True),
    Method("integers.branching:by_branching", reduced=True, rationed=True, algebraic=True),
    Method("integers.branching:by_branching", depth=2, rationed=True),  # a factor that may be 0 can matter
    # Goals of a shape that is quick to recognise.
    Method("calculus.tails:by_limit_at_end", operators=ERRORS, rationed=True, amid_chance=0),
    Method("calculus.humps:by_hump", operators=ERRORS, recursive=False, work=40_000, amid_chance=0),
    Method("boxes.subdivision:by_margin", operators=SMOOTH, recursive=False, work=230_000),
    Method("atoms.circular:by_multiples", ("eq",), 0, ("sin", "cos"), recursive=False),
    Method("equations:by_solving", ORDER, 0),
    Method("equations:by_solving_for_square", ORDER, 1, ("pow",), rationed=True),
    Method("polynomial.solver:by_inconsistency", (*ORDER, "false"), 0, rationed=True),
    Method("separation:by_separation", operators=SMOOTH, rationed=True),
    Method("separation:by_tangent_lines", operators=SMOOTH, rationed=True),
    Method("means.jensen:by_jensen", operators=("exp", "log", "pow"), recursive=False, work=25_000),
    Method("means.norms:by_duality", operators=("pow",), recursive=False, work=60_000),
    Method("means.exponents:by_extreme_exponent", operators=("pow",), recursive=False, work=60_000),
    # Take the goal apart, or take cases.
    Method("splitting:by_factors", reduced=True, depth=0),
    Method("monotone:by_monotony", ORDER, 0, rationed=True, amid_chance=0),
    Method("monotone:by_squares_of_sides", operators=("sqrt", "abs"), rationed=True),
    Method("triangles:by_triangle", operators=("abs",), rationed=True),
    Method("splitting:by_cases", (), 0, CASES, splits=True),
    Method("splitting:by_zero_base", ORDER, 1, ("pow",), splits=True),
    Method("splitting:by_cases_in_facts", (), 0),
    # Algebra, and bounds that take an atom out of the goal.
    Method("polynomial.solver:by_algebra", algebraic=True, reduced=True, recursive=False),
    Method("elimination:by_worst_phase", operators=("sin", "cos"), rationed=True),
    Method("logarithms:by_exponentials", operators=("log",), reduced=True, rationed=True, probed=True),
    Method("thresholds:by_threshold", operators=("log",), reduced=True, rationed=True),
    Method("divergences:by_quadratic_minorant", recursive=False, work=80_000),
    Method("thresholds:by_implicit_bound", rationed=True),
    Method("logarithms:by_logarithms", ORDER, 1, GROWING, reduced=True, rationed=True, probed=True),
    Method("elimination:by_tangents", operators=GROWING, rationed=True, probed=True),
    Method("elimination:by_endpoints", reduced=True, rationed=True),
    Method("elimination:by_facts", reduced=True, rationed=True),
    Method("polynomial.solver:by_hard_algebra", algebraic=True, depth=2, reduced=True, recursive=False),
    Method("logarithms:by_logarithms_of_facts", rationed=True),
    Method("polynomial.solver:by_isolating_root", depth=2, operators=("sqrt",), reduced=True, rationed=True),
    Method("splitting:by_sign_of_base", depth=2, operators=("pow",), rationed=True),
    # Changes of variable, derivatives and subdivision.
    Method("naming:by_naming", operators=OPAQUE),
    Method("substitution:by_fewer_variables", depth=2, operators=SMOOTH, reduced=True, rationed=True),
    Method("calculus.special:by_gamma_bounds", operators=("gamma",), rationed=True, amid_chance=0),
    Method("symmetry:by_symmetry", depth=3, operators=SMOOTH, rationed=True),
    Method("calculus.tails:by_removable_end", depth=2, operators=SMOOTH, rationed=True),
    Method("descent:by_descent", operators=SMOOTH, rationed=True, probed=True),
    Method("elimination:by_pade", operators=("log",), reduced=True, rationed=True),
    Method("boxes.subdivision:by_subdivision", recursive=False, work=120_000),
    Method("substitution:by_substitution", depth=2, operators=SMOOTH, reduced=True, rationed=True),
    Method("boxes.subdivision:by_pieces", depth=3, operators=SMOOTH, rationed=True),
    Method("sums.induction:by_induction", ORDER, 2, ("pow",), rationed=True, amid_chance=LATE),
    # Last resorts.
    Method("turning:by_place_of_minimum", depth=3, operators=SMOOTH, rationed=True),
    Method("turning:by_tight_point", depth=4, operators=SMOOTH, rationed=True),
    Method("logarithms:by_isolating", depth=2, operators=GROWING, reduced=True, rationed=True),
    Method("calculus.tails:by_limit_at_end", depth=3, operators=SMOOTH, rationed=True, amid_chance=0),
    Method("calculus.humps:by_hump", depth=3, operators=SMOOTH, recursive=False, work=20_000, amid_chance=0),
    Method("polynomial.solver:by_hardest_algebra", algebraic=True, depth=3, reduced=True, recursive=False),
    Method("contradiction:by_contraposition", depth=2, rationed=True, amid_chance=0),
    Method("integers.branching:by_enumeration", (), 2, rationed=True),
    Method("contradiction:by_denying_a_fact", ("false",), rationed=True),
    Method("connectives:by_alternatives", (), 0, amid_chance=0),
    Method("connectives:both_ways", ("eq",), 0, amid_chance=0),
]
