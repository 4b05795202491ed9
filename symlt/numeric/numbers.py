"""What a number system must supply for terms to be evaluated in it. Its numbers support + - * / and abs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeAlias

from symlt.terms.term import Term

Number: TypeAlias = Any
Point: TypeAlias = Mapping[Term, Any]  # numbers; callables for functions; pairs (outcome, weight) for a space
Compiled: TypeAlias = Callable[[Point], Any]

ELEMENTARY = ("sqrt", "exp", "log", "sin", "cos", "tan", "atan", "sinh", "cosh", "tanh", "erf", "erfc", "gamma")


class UnknownError(ArithmeticError):
    """The value is too large, too costly or too uncertain to give."""


class UnrefutedError(UnknownError):
    """A universal statement held at each probe, but its range was not exhausted."""


UNDEFINED = (ValueError, ZeroDivisionError)  # how evaluation says that there is no value
NO_VALUE = (ArithmeticError, ValueError, LookupError, TypeError, RecursionError)  # that, or it is not known
_NO_SETTING = nullcontext()


class Numbers(ABC):
    """A number system, with the terms compiled for it and a count of the loop steps that evaluation may still take."""

    tolerance: float  # the relative error that integrals, series and limits aim for
    of: Callable[[Any], Number]  # an int, a float or an fmpq in this system
    shortcuts: Mapping[str, Callable[..., Any]] = {}  # faster forms of operators, with the same meaning

    def __init__(self) -> None:
        self.compiled: dict[Term, tuple[Compiled, int]] = {}
        self.fuel = 0
        self.ties = 0  # guesses made: that two close numbers are equal, or that an extrapolation is right

    def working(self) -> AbstractContextManager[Any]:
        """The setting in which to compile and evaluate."""
        return _NO_SETTING

    def power(self, base: Number, exponent: Number) -> Number:
        """For a positive base, or an exponent that is an int."""
        return base**exponent

    def spend(self, steps: int) -> None:
        if steps > self.fuel:
            raise UnknownError
        self.fuel -= steps

    @abstractmethod
    def pi(self) -> Number: ...

    @abstractmethod
    def function(self, name: str) -> Callable[[Number], Number]:
        """One of ELEMENTARY, for arguments in its domain."""

    @abstractmethod
    def compare(self, a: Number, b: Number) -> int:
        """The sign of a − b; 0 if they cannot be told apart."""

    @abstractmethod
    def floor(self, x: Number) -> int: ...

    @abstractmethod
    def binomial(self, n: int, k: int) -> Number:
        """For 0 ≤ k ≤ n."""

    def blur(self, value: Number, error: Number) -> Number:
        """A value that is known only to within `error`."""
        if not float(error) <= 1e3 * self.tolerance * (1 + abs(float(value))):
            raise UnknownError
        return value

    def whole(self, x: Number) -> int:
        n = self.floor(x)
        if self.compare(x, self.of(n)):
            raise ValueError("not an integer")
        return n

    def is_whole(self, x: Number) -> bool:
        return not self.compare(x, self.of(self.floor(x)))

    def centre(self, x: Number) -> Number:
        """`x` without any record of its error."""
        return x
