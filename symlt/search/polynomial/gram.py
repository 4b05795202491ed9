"""Exact solutions of Σ weight·(sum of squares) + Σ number·polynomial = target, suggested by semidefinite programming.

Each sum of squares is bᵀ·G·b for a basis b of polynomials and a positive semidefinite matrix G. A numerical solution
with every G definite can be rounded. Where the inequality is tight, G is singular: its range is then spanned by short
whole vectors, which lattice reduction finds, and the problem is solved again in that smaller basis.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import pairwise
from math import sqrt
from typing import Any, NamedTuple

import clarabel
import numpy as np
from flint import fmpq, fmpq_mat, fmpz_mat
from scipy import sparse

from symlt.kernel.polynomial import Polynomial, add_to, multiply
from symlt.search.algebra import scale

Column = Mapping[Any, fmpq]
Squares = list[tuple[fmpq, Polynomial]]
MAX_HEIGHT = 300  # bits in a coefficient; beyond it floats are no guide, and exact elimination takes minutes
MAX_REDUCTIONS = 5
_ROOT_TWO = sqrt(2)


class Block(NamedTuple):
    """`weight` times a sum of squares of combinations of `basis`. A weight may have keys other than monomials only if
    its basis is the number 1."""

    weight: Column
    basis: list[Polynomial]


class Solution(NamedTuple):
    squares: list[Squares]  # for each block
    numbers: list[fmpq]  # for each free column


def _pairs(size: int) -> list[tuple[int, int]]:
    return [(i, j) for j in range(size) for i in range(j + 1)]


def _columns(block: Block) -> list[Column]:
    """What each entry of the upper triangle of G contributes."""
    if block.basis == [{(): 1}]:
        return [block.weight]
    weighted = [multiply(dict(block.weight), b) for b in block.basis]
    doubled = [scale(b, 2) for b in block.basis]
    return [multiply(weighted[i], block.basis[j] if i == j else doubled[j]) for i, j in _pairs(len(block.basis))]


class _Problem:
    def __init__(self, blocks: Sequence[Block], free: Sequence[Column], target: Column, spend: Callable[[int], None]):
        self.blocks, self.spend, self.target = blocks, spend, target
        self.sizes = [len(block.basis) for block in blocks if block.basis]
        spend(300 + sum(4 * n * n + n**4 // 60 for n in self.sizes) + 6 * len(free))
        self.columns = [column for block in blocks for column in _columns(block)] + list(free)
        self.entries = len(self.columns) - len(free)
        self.index: dict[Hashable, int] = {}
        for column in (target, *self.columns):
            for name in column:
                self.index.setdefault(name, len(self.index))
        spend(len(self.index) ** 2 // 25 + sum(map(len, self.columns)))

    def numerical(self) -> Any:
        """The entries of every G, then the free numbers; in the relative interior of the set of solutions."""
        height, width = len(self.index), len(self.columns)
        cells = [(self.index[name], n, float(c)) for n, column in enumerate(self.columns) for name, c in column.items()]
        cells += [
            (height + n, n, -1.0 if i == j else -_ROOT_TWO)
            for n, (i, j) in enumerate(pair for size in self.sizes for pair in _pairs(size))
        ]
        if not self.entries:
            return None
        rows, columns, values = zip(*cells, strict=True)
        matrix = sparse.csc_matrix((values, (rows, columns)), shape=(height + self.entries, width))
        right = np.zeros(height + self.entries)
        right[: len(self.target)] = [float(c) for c in self.target.values()]
        cones = [clarabel.PSDTriangleConeT(n) if n > 1 else clarabel.NonnegativeConeT(1) for n in self.sizes]
        settings = clarabel.DefaultSettings()
        settings.verbose, settings.max_iter, settings.max_threads = False, 40, 1
        settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = 1e-11
        settings.chordal_decomposition_enable = False
        nothing = sparse.csc_matrix((width, width))
        cones = [clarabel.ZeroConeT(height), *cones]
        result = clarabel.DefaultSolver(nothing, np.zeros(width), matrix, right, cones, settings).solve()
        x = np.array(result.x)
        solved = "Infeasible" not in str(result.status) and np.isfinite(x).all()
        return x if solved and np.abs((matrix @ x - right)[:height]).max() < 1e-5 else None

    def matrices(self, x: Sequence[Any]) -> list[list[list[Any]]]:
        values, found = iter(x), []
        for block in self.blocks:
            matrix = [[0] * len(block.basis) for _ in block.basis]
            for i, j in _pairs(len(block.basis)):
                matrix[i][j] = matrix[j][i] = next(values)
            found.append(matrix)
        return found

    def rounded(self, x: Any, bits: int) -> Solution | None:
        """Round, then restore the equations exactly by changing as few unknowns as there are equations."""
        values = [fmpq(round(float(value) * 2**bits), 2**bits) for value in x]
        width = len(values)
        self.spend(len(self.index) * width // 30 + sum(n**3 // 10 for n in self.sizes))
        order = sorted(range(width), key=lambda n: (n < self.entries, len(self.columns[n])))
        system, rest = fmpq_mat(len(self.index), width + 1), dict(self.target)
        for place, n in enumerate(order):
            add_to(rest, dict(self.columns[n]), -values[n])
            for name, c in self.columns[n].items():
                system[self.index[name], place] = c
        for name, c in rest.items():
            system[self.index[name], width] = c
        echelon, rank = system.rref()
        place = 0
        for row in range(rank):
            while not echelon[row, place]:
                place += 1
            if place == width:
                return None
            values[order[place]] += echelon[row, width]
        found = []
        for block, matrix in zip(self.blocks, self.matrices(values), strict=True):
            if (squares := _squares(matrix, block.basis)) is None:
                return None
            found.append(squares)
        return Solution(found, values[self.entries :])


def _squares(matrix: list[list[fmpq]], basis: Sequence[Polynomial]) -> Squares | None:
    """Complete the squares, unless the matrix is not positive semidefinite."""
    found, size = [], len(basis)
    for i in range(size):
        pivot = matrix[i][i]
        if pivot < 0 or (not pivot and any(matrix[i][i:])):
            return None
        if pivot:
            base: Polynomial = {}
            for j in range(i, size):
                ratio = matrix[i][j] / pivot
                add_to(base, basis[j], ratio)
                for k in range(j, size) if j > i and ratio else ():
                    matrix[j][k] -= ratio * matrix[i][k]
            found.append((pivot, base))
    return found


def _range(block: Block, kernel: Any, accuracy: float) -> Block:
    """The block in a basis of short whole combinations that are orthogonal to the numerical kernel."""
    size, nullity = kernel.shape
    if nullity in (0, size):
        return Block(block.weight, [] if nullity else block.basis)
    lattice = np.hstack([np.eye(size), np.rint(kernel / accuracy)])
    vectors = sorted(
        fmpz_mat([[int(c) for c in row] for row in lattice]).lll().tolist(), key=lambda v: sum(c * c for c in v)
    )
    lengths = [2.0] + [sqrt(int(sum(c * c for c in vector))) for vector in vectors]
    rank = max(range(size - nullity + 1), key=lambda r: lengths[r + 1] / lengths[r] * (3 if r == size - nullity else 1))
    basis: list[Polynomial] = [{} for _ in range(rank)]
    for combination, vector in zip(basis, vectors, strict=False):
        for c, b in zip(vector, block.basis, strict=False):
            add_to(combination, b, int(c))
    return Block(block.weight, basis)


def _faces(blocks: Sequence[Block], spectra: Sequence[Any]) -> list[list[Block]]:
    """Smaller bases, for the widest gaps between the eigenvalues that are nearly 0 and the others."""
    values = sorted(max(float(value), 1e-13) for spectrum in spectra for value in spectrum[0])
    gaps = [(high / max(low, 1e-10), low, high) for low, high in pairwise(values) if low < 1e-3 * values[-1]]
    faces = []
    for ratio, low, high in sorted(gaps, reverse=True)[:2]:
        accuracy = min(max(sqrt(low / high), 1e-6), 3e-3)
        kernels = [vectors[:, spectrum < sqrt(low * high)] for spectrum, vectors in spectra]
        if ratio > 20:
            faces.append([_range(block, kernel, accuracy) for block, kernel in zip(blocks, kernels, strict=True)])
    return faces


def solve(
    blocks: Sequence[Block], free: Sequence[Column], target: Column, spend: Callable[[int], None], reductions: int = 0
) -> Solution | None:
    problem = _Problem(blocks, free, target, spend)
    if any(c.height_bits() > MAX_HEIGHT for column in (*problem.columns, target) for c in dict(column).values()):
        return None
    x = problem.numerical()
    if x is None:
        return None
    spectra = [np.linalg.eigh(np.array(m, dtype=float).reshape(len(m), len(m))) for m in problem.matrices(x)]
    least = min(float(value) for spectrum, _ in spectra for value in spectrum)
    for bits in (2, 6, 11, 18, 26, 36):
        if (
            (bits == 2 or least * 2**bits > 2)
            and least > (1e-9 if bits > 2 else -1)
            and (found := problem.rounded(x, bits))
        ):
            return found
    for face in _faces(blocks, spectra) if reductions < MAX_REDUCTIONS else ():
        if found := solve(face, free, target, spend, reductions + 1):
            return found
    return None
