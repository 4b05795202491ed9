"""The referee's limits, derivatives, series and integrals, by numbers. Where they do not settle, it is unsure."""

from fractions import Fraction
from itertools import accumulate, pairwise

from reals import Rough, UndefinedError, UnsureError, mid, mp, need, rough, sign, sure

INFINITIES = (mp.inf, -mp.inf)
_ODD = [Fraction(n, 7) for n in (8, 11, 13, 17, 19, 23)]  # so that no probe is special


def _approach(f, probes):
    """The limit along probes that close in fast: a number, or ±∞."""
    values, undefined = [], 0
    for x in probes:
        try:
            values.append(rough(f(x)))
        except UndefinedError:
            undefined += 1
    need(undefined < len(probes))
    sure(not undefined)
    steps = [abs(b.mid - a.mid) + a.error + b.error for a, b in pairwise(values)]
    if max(steps[len(steps) // 2 :]) < 1e-12:
        return Rough(values[-1].mid, max(steps) + mp.mpf(10) ** -40)
    late = values[len(values) // 2 :]
    sure(all(x.error < 1e-6 * (1 + abs(x.mid)) for x in values))
    if len({sign(x) for x in late}) == 1 and all(abs(a.mid) + 1 < abs(b.mid) for a, b in pairwise(late)):
        return sign(late[0]) * mp.inf
    is_slowing = all(b < a for a, b in pairwise(steps))
    need(is_slowing or min(steps) < 1e-2)  # it still swings
    raise UnsureError


def one_sided(f, to, side=1, whole=False):
    """At ±∞, or from the right (1) or the left (-1) of a number."""
    sure(mp.dps < 2000)
    digits = mp.dps // 2
    scales = [odd * 10 ** (digits + 3 * place) for place, odd in enumerate(_ODD)]
    if to in INFINITIES:
        probes = [sign(to) * (Fraction(2 * int(s) + place) if whole else s) for place, s in enumerate(scales)]
    else:
        sure(not isinstance(to, Rough))
        probes = [to + side / s for s in scales]
    with mp.workdps(4 * mp.dps):
        return _approach(f, probes)


def limit(f, to, whole=False):
    if to in INFINITIES:
        return one_sided(f, to, whole=whole)
    left, right = one_sided(f, to, -1), one_sided(f, to, 1)
    if left in INFINITIES or right in INFINITIES:
        need(left == right)
        return left
    need(abs(left.mid - right.mid) < 1e-6)
    return Rough(left.mid, abs(left.mid - right.mid) + left.error + right.error)


def finite(x):
    need(x not in INFINITIES)
    return x


def derivative(f, x):
    f(x)
    return finite(limit(lambda h: (f(x + h) - f(x)) / h, Fraction(0)))


def _tail(term):
    """Refuse a series whose terms do not fall fast enough."""
    far = one_sided(term, mp.inf, whole=True)
    need(abs(finite(far).mid) < 1e-6)
    a, b, c, d = (term(Fraction(10**30 + k)) for k in range(4))
    if mid(a * b) < 0 and mid(b * c) < 0 and mid(c * d) < 0:
        sure(abs(mid(a + b)) < abs(mid(a)) / 1000 or abs(mid(a)) < 1e-40)
    else:
        weighted = one_sided(lambda k: k * term(k), mp.inf, whole=True)
        need(abs(finite(weighted).mid) < 1e-6)


def series(term, low):
    terms = [term(Fraction(k)) for k in range(low, max(low, 0) + 60)]
    _tail(term)
    sums = [rough(s) for s in accumulate(terms)]
    if all(abs(mid(t)) < 1e-15 for t in terms[-9:]):
        return Rough(sums[-1].mid, sums[-1].error + 1e-12)
    sure(all(mid(t) for t in terms[-40:]))
    with mp.workdps(2 * mp.dps):
        sums = [mid(s) for s in accumulate(term(Fraction(k)) for k in range(low, max(low, 0) + 60))]
        first, second = (mp.levin(variant="u").update_psum(sums[-40:end])[0] for end in (-10, None))
    return Rough(second, abs(first - second) + 1e-20)


def _converges_at(f, end, side):
    """Refuse an integrand that is like 1/x, or worse, at an end."""
    try:
        found = one_sided(lambda x: f(x) * (x if end in INFINITIES else x - end), end, side)
    except UndefinedError:
        raise UnsureError from None  # it may swing, and converge
    need(abs(finite(found).mid) < 1e-6)


def integral(f, low, high, suspects):
    """`suspects` are points at which the integrand may be undefined or may bend."""
    if low in INFINITIES or high in INFINITIES:
        order = (high == mp.inf or low == -mp.inf) - (low == mp.inf or high == -mp.inf)
    else:
        order = sign(high - low)
    if order <= 0:
        return -integral(f, high, low, suspects) if order else Fraction(0)
    ends = [end if end in INFINITIES else mid(end) for end in (low, high)]
    inside = sorted({x for x in suspects if ends[0] + 1e-30 < mid(x) < ends[1] - 1e-30})
    for x in inside:
        f(x)
    worst = 0

    def plain(x):
        nonlocal worst
        with mp.workdps(60):
            value = rough(f(Rough(x)))
        worst = max(worst, min(value.error, abs(value.mid)))
        return value.mid

    cuts = [ends[0], *(mid(x) for x in inside if x in (-1, 0, 1)), ends[1]]
    with mp.workdps(18):
        found, error = mp.quad(plain, cuts, error=True, maxdegree=4)
    for end, side in ((low, 1), (high, -1)):
        if not isinstance(end, Rough):
            _converges_at(f, end, side)
    sure(error < 1e-10 and abs(found) < 1e6)
    return Rough(found, worst + 1e-8)
