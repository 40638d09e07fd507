"""Unit vectors as rows of int8 with a scale each: a quarter of the memory of float32.

Turning int8 into floats takes longer than a float32 product, so a large matrix is first sifted by one bit a
dimension, and only the rows that pass are scored.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Floats: TypeAlias = "NDArray[np.float32]"
Rows: TypeAlias = "NDArray[np.intp]"

BLOCK = 512
SIFTED_FROM = 16_384  # Rows.
SHORTLIST = 8192
SAMPLE = 1024


class Scan(NamedTuple):
    """A query's cosines with the rows that may matter, and with a fair sample of all."""

    ids: NDArray[np.int64]
    cosines: Floats
    sample: Floats

    def nearest(self, count: int) -> dict[int, float]:
        return self._by_id(best_rows(self.cosines, count))

    def among(self, ids: Collection[int]) -> dict[int, float]:
        return self._by_id(_places(self.ids, ids))

    def _by_id(self, rows: Rows) -> dict[int, float]:
        return dict(zip(self.ids[rows].tolist(), self.cosines[rows].tolist(), strict=True))


class Matrix:
    """Rows live in blocks of a fixed size, so growing never copies them."""

    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self._ids = np.empty(0, np.int64)
        self._scales = np.empty(0, np.float32)
        self._blocks: list[NDArray[np.int8]] = []
        self._sum = np.zeros(dimensions)
        self._sieve: _Sieve | None = None
        self._unsifted: set[int] = set()  # Blocks that changed since the sieve saw them.

    def __len__(self) -> int:
        return len(self._ids)

    @property
    def centre(self) -> Floats:
        return (self._sum / len(self)).astype(np.float32)

    def append(self, ids: Sequence[int], vectors: Floats) -> None:
        """Add rows under ids that it does not hold. The vectors must be finite and not zero."""
        rows = np.rint(vectors / np.abs(vectors).max(axis=1, keepdims=True) * 127)
        done = 0
        while done < len(rows):
            block, at = divmod(len(self) + done, BLOCK)
            if block == len(self._blocks):
                self._blocks.append(np.zeros((BLOCK, self.dimensions), np.int8))
            some = rows[done : done + BLOCK - at]
            self._blocks[block][at : at + len(some)] = some
            self._unsifted.add(block)
            done += len(some)
        scales = 1 / np.linalg.norm(rows, axis=1)
        self._sum += scales @ rows
        self._scales = np.concatenate([self._scales, scales], dtype=np.float32)
        self._ids = np.concatenate([self._ids, np.array(ids, np.int64)])

    def remove(self, ids: Collection[int]) -> None:
        """The last row fills each gap."""
        for gap in _places(self._ids, ids)[::-1].tolist():
            last = len(self) - 1
            self._sum -= self._vector(gap)
            self._blocks[gap // BLOCK][gap % BLOCK] = self._blocks[last // BLOCK][last % BLOCK]
            self._unsifted.add(gap // BLOCK)
            self._ids[gap], self._scales[gap] = self._ids[last], self._scales[last]
            self._ids, self._scales = self._ids[:last], self._scales[:last]
        del self._blocks[-(-len(self) // BLOCK) :]

    def scan(self, query: Floats, wanted: Collection[int] = ()) -> Scan:
        """Score a unit vector against its likely neighbours and the `wanted` ids. The matrix must not be empty."""
        if len(self) < SIFTED_FROM or not hasattr(np, "bitwise_count"):  # It came with NumPy 2.
            products = [self._rows(block).astype(np.float32) @ query for block in range(len(self._blocks))]
            cosines = np.concatenate(products) * self._scales
            return Scan(self._ids.copy(), cosines, cosines)
        stride = len(self) // SAMPLE
        chosen = self._current_sieve().passes(query, len(self))
        chosen[::stride] = chosen[_places(self._ids, wanted)] = True
        rows = np.flatnonzero(chosen)
        within, cuts = rows % BLOCK, np.searchsorted(rows, BLOCK * np.arange(len(self._blocks) + 1)).tolist()
        products = [
            block.take(within[start:end], axis=0).astype(np.float32).dot(query)
            for block, (start, end) in zip(self._blocks, pairwise(cuts), strict=True)
        ]
        cosines = np.concatenate(products) * self._scales[rows]
        return Scan(self._ids[rows], cosines, cosines[rows % stride == 0])

    def products(self, vector: Floats, ids: Collection[int]) -> dict[int, float]:
        """The dot product of any vector with the rows of a few ids."""
        return {int(self._ids[row]): float(self._vector(row) @ vector) for row in _places(self._ids, ids).tolist()}

    def _vector(self, row: int) -> Floats:
        vector: Floats = self._blocks[row // BLOCK][row % BLOCK] * self._scales[row]
        return vector

    def _rows(self, block: int) -> NDArray[np.int8]:
        return self._blocks[block][: len(self) - block * BLOCK]

    def _vectors(self, block: int) -> Floats:
        return self._rows(block) * self._scales[block * BLOCK : (block + 1) * BLOCK, None]

    def _current_sieve(self) -> _Sieve:
        blocks = range(len(self._blocks))
        if self._sieve is None:
            self._sieve = _Sieve(self.centre)
        for block in sorted(self._unsifted.intersection(blocks), reverse=True):  # It then grows only once.
            self._sieve.put(block * BLOCK, self._vectors(block))
        self._unsifted.clear()
        return self._sieve


class _Sieve:
    """For each row and dimension, on which side of the centre it lies."""

    def __init__(self, centre: Floats) -> None:
        self._centre = centre
        self._sides = np.empty((-(-len(centre) // 64), 0), np.uint64)  # A column for each row.

    def put(self, first_row: int, vectors: Floats) -> None:
        if (lacking := first_row + BLOCK - self._sides.shape[1]) > 0:
            self._sides = np.pad(self._sides, ((0, 0), (0, lacking)))
        self._sides[:, first_row : first_row + len(vectors)] = self._packed(vectors > self._centre).T

    def passes(self, query: Floats, rows: int) -> NDArray[np.bool_]:
        """Marks the rows that most often lie on the query's side, in the dimensions where it is far from the centre."""
        offset = query - self._centre
        sides, telling = self._packed(np.stack([offset > 0, np.abs(offset) >= np.median(np.abs(offset))]))
        misses = np.zeros(rows, np.uint16)
        for word, side, mask in zip(self._sides, sides, telling, strict=True):
            misses += np.bitwise_count((word[:rows] ^ side) & mask)
        passed: NDArray[np.bool_] = misses <= np.searchsorted(np.bincount(misses).cumsum(), SHORTLIST)
        return passed

    def _packed(self, bits: NDArray[np.bool_]) -> NDArray[np.uint64]:
        packed = np.zeros((len(bits), 8 * len(self._sides)), np.uint8)
        packed[:, : -(-bits.shape[1] // 8)] = np.packbits(bits, axis=1)
        return packed.view(np.uint64)


def best_rows(scores: Floats, count: int) -> Rows:
    """Where the `count` highest scores are, the highest first."""
    rows = np.argpartition(scores, -count)[-count:] if count < len(scores) else np.arange(len(scores))
    return rows[np.argsort(-scores[rows], kind="stable")]


def _places(held: NDArray[np.int64], ids: Collection[int]) -> Rows:
    return np.flatnonzero(np.isin(held, np.fromiter(ids, np.int64)))
