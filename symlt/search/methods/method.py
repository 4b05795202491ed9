"""What the search knows of a method, and the groups of operators that call for one.

A method is a function (context, goal, depth) that returns a theorem stating the goal, or None. It proves its subgoals
with `context.prove(subgoal, depth - 1)`, or at the same depth where the subgoal is plainly simpler.
"""

from typing import NamedTuple

LATE = 5  # from this depth on, a method is tried even where it looks hopeless
NEVER = 1000  # a depth that no search reaches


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
    splits: bool = False  # it takes cases, and so can wait while a simpler form of the goal is tried
    probed: bool = False  # it is dear, so a closer look for a counterexample to a subgoal comes first
    random: bool = False  # it is for problems that speak of a probability space
    amid_chance: int = NEVER  # the least depth at which it is tried in such a problem

    def suits(self, kind: str, present: frozenset[str], depth: int, random: bool) -> bool:
        """Whether to try it on a goal of this kind, which has these operators."""
        if depth < self.depth or (depth < self.amid_chance if random else self.random):
            return False
        return (not self.goals or kind in self.goals) and not (self.operators and present.isdisjoint(self.operators))


ORDER = ("le", "lt", "eq")
RELATED = ("independent", "mutually_independent", "same_law")
GIVEN_APP = "given app"  # counts as an operator of the goal if a fact has an unknown function
UNKNOWN = ("app", "inverse", GIVEN_APP)  # the goal, or a fact, has a function that is not known
CASES = ("abs", "min", "max", "ite")
GROWING = ("exp", "log", "pow", "sinh", "cosh", "tanh")
SMOOTH = (*GROWING, "sqrt", "sin", "cos", "tan", "atan", "erf", "erfc")
ERRORS = ("erf", "erfc")
COUNTS = ("factorial", "binomial")
OPAQUE = ("floor", "ceiling", "app", "lam", "factorial", "binomial", "gamma")
