"""Arrays as variables: functions of them, and derivatives in them."""

from symlt.errors import SymltError
from symlt.terms import build
from symlt.terms.build import ONE, ZERO
from symlt.terms.linear.arrays import (
    ARRAY,
    COLUMN,
    OF_ARRAY,
    ROW,
    array,
    constant,
    describe,
    entries,
    entry,
    entrywise,
    indexed,
    involves_arrays,
    is_array,
    matrix,
    shape,
    vector,
)
from symlt.terms.sorts import FUNCTION, REAL
from symlt.terms.term import Term, fresh, lam, make, spine, substitute, var


def unknown(a: Term) -> Term:
    """The variable of a vector or matrix that was declared."""
    if a.op == "var":
        return a
    head = spine(entry(a, ROW, COLUMN))[0]
    if head.op != "var" or a not in (vector(head.name, shape(a)[0]), matrix(head.name, *shape(a))):
        raise SymltError("expected the name of a variable, a vector or a matrix")
    return head


def as_function(a: Term) -> Term:
    """What stands for the variable of a vector or matrix that has this value."""
    return a if not is_array(a) else lam(ROW, entry(a, ROW)) if shape(a)[1] is ONE else entries(a)


def unpacked(t: Term) -> Term:
    """An ordinary term for anything that a name may mean: also for a family of arrays, or a function of one."""
    if t.sort == OF_ARRAY:
        t = t.args[0].args[1]
    if t.op == "lam" and involves_arrays(t.sort):
        x = fresh(t.name, t, sort=t.sort[0])
        return lam(x, unpacked(t(x)))
    return as_function(t)


def abstracted(x: Term, body: Term) -> Term:
    """The function x ↦ body, where x is a variable, or a vector or matrix that was declared."""
    if not is_array(x):
        return lam(x, body)
    function = lam(unknown(x), body)
    return var("function·", (function.sort, (ARRAY, OF_ARRAY)))(function, constant(0, *shape(x)))


def applied(f: Term, *arguments: Term) -> Term:
    """A function at its arguments, or an array at its indices."""
    if not arguments:
        return f
    if is_array(f):
        return indexed(f, *arguments)
    if f.sort != OF_ARRAY:
        return applied(f(arguments[0]), *arguments[1:])
    wanted, given = f.args[1], constant(0, *shape(f.args[1])) if arguments[0] is ZERO else arguments[0]
    if shape(given) != shape(wanted) and given.sort != f.args[0].args[1].sort[0]:  # or the entries, as a Lambda
        raise SymltError(f"the function takes {describe(wanted)}, not {describe(given)}")
    return applied(f.args[0].args[1](as_function(given)), *arguments[1:])


def partial(value: Term, x: Term, i: Term, j: Term = ONE) -> Term:
    """The derivative of value(x + t·eᵢⱼ) at t = 0."""
    if x.sort == REAL:
        return build.derivative(value, x)
    name, t = unknown(x), fresh("t··", value)
    p, q = fresh("p··", value), fresh("q··", value)
    step = t * build.indicator(build.eq(p, i))
    moved = (
        lam(p, name(p) + step)
        if name.sort == FUNCTION
        else lam(p, lam(q, name(p, q) + step * build.indicator(build.eq(q, j))))
    )
    return make("derivative", lam(t, substitute(value, {name: moved})), ZERO)


def gradient(value: Term, x: Term) -> Term:
    """The partial derivatives of a number in the entries of the variable x, in the shape of x."""
    if is_array(value):
        raise SymltError(f"a gradient is of a number, not of {describe(value)}")
    return array(*shape(x), lambda i, j: partial(value, x, i, j))


def jacobian(value: Term, x: Term) -> Term:
    """Row i is the gradient of entry i."""
    if not is_array(x):
        return entrywise(lambda v: build.derivative(v, x), value)
    if shape(value)[1] is not ONE or shape(x)[1] is not ONE:
        raise SymltError("a Jacobian is of a vector in a vector")
    return array(shape(value)[0], shape(x)[0], lambda i, j: partial(entry(value, i), x, j, ONE))


def hessian(value: Term, x: Term) -> Term:
    return jacobian(gradient(value, x), x)
