"""Non-negative solutions of small sparse linear systems, exactly: the first phase of the simplex method."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

from flint import fmpq

Key = TypeVar("Key", bound=Hashable)
_TARGET = -1


def _useful(columns: Sequence[Mapping[Key, fmpq]], target: Mapping[Key, fmpq]) -> list[int] | None:
    """Drop each column with an entry that nothing could cancel. None if the target is then out of reach."""
    signs = [[(key, value.p > 0) for key, value in column.items()] for column in columns]
    wanted = {(key, value.p > 0) for key, value in target.items()}
    live = list(range(len(columns)))
    while True:
        present = {entry for n in live for entry in signs[n]}
        if not wanted <= present:
            return None
        stuck = {(key, sign) for key, sign in present if (key, not sign) not in present} - wanted
        if not stuck:
            return live
        live = [n for n in live if stuck.isdisjoint(signs[n])]


def _eliminate(row: dict[int, fmpq], pivot: dict[int, fmpq], column: int) -> None:
    factor = -row[column]
    for n, value in pivot.items():
        updated = row[n] + factor * value if n in row else factor * value
        if updated:
            row[n] = updated
        else:
            del row[n]


def nonnegative_solution(
    columns: Sequence[Mapping[Key, fmpq]], target: Mapping[Key, fmpq], spend: Callable[[int], None]
) -> dict[int, fmpq] | None:
    """Positive weights, by column, with Σ weight·column = target. Earlier columns are preferred."""
    spend(1 + len(columns) // 4)
    live = _useful(columns, target)
    if live is None:
        return None
    table: dict[Key, dict[int, fmpq]] = {key: {_TARGET: abs(value)} for key, value in target.items()}
    for n in live:
        for key, value in columns[n].items():
            table.setdefault(key, {})[n] = -value if key in target and target[key].p < 0 else value
    rows = list(table.values())
    basis = [-2 - n for n in range(len(rows))]  # artificial variables, which leave first and never return
    cost: dict[int, fmpq] = {}
    for row in rows:
        for n, value in row.items():
            cost[n] = cost[n] + value if n in cost else value
    zero = fmpq(0)
    while cost.get(_TARGET):
        entering = next((n for n in sorted(cost) if n >= 0 and cost[n].p > 0), None)
        if entering is None:
            return None
        touched = [r for r, row in enumerate(rows) if entering in row]
        ratios = [
            (rows[r].get(_TARGET, zero) / rows[r][entering], basis[r], r) for r in touched if rows[r][entering].p > 0
        ]
        leaving = min(ratios)[2]
        divisor = rows[leaving][entering]
        pivot = rows[leaving] = {n: value / divisor for n, value in rows[leaving].items()}
        basis[leaving] = entering
        spend(1 + len(pivot) * len(touched) // 20)
        for r in touched:
            if r != leaving:
                _eliminate(rows[r], pivot, entering)
        _eliminate(cost, pivot, entering)
    return {n: row[_TARGET] for n, row in zip(basis, rows, strict=True) if n >= 0 and _TARGET in row}
