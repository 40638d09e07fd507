"""Holographic reduced representations (Plate 1995), which see the structure that a bag of words cannot.

A vector of `dim` numbers is held as its `dim / 2` Fourier phases, where binding, a circular convolution, is a product.
A text's trace bundles its words bound to their neighbours, and to the role of its topic. So "the garden key" is closer
to "key for the garden gate" than to a fact that has the two words far apart, and "Where does Ann work?" is closer to a
fact about Ann than to one that mentions her in passing.
"""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.complex64]
# The weight of each binding of two atoms, which are given by their places in a list of names.
Structure = Mapping[tuple[int, int], float]

_PHASES = 256


@lru_cache(maxsize=256)
def atom(name: str, dim: int) -> Vectors:
    """A vector that is the same for a name everywhere, and nearly orthogonal to that of any other."""
    phases = hashlib.shake_128(name.encode(errors="replace")).digest(dim // 2)
    return _unit_circle().take(np.frombuffer(phases, np.uint8))


def bind(first: Vectors, second: Vectors) -> Vectors:
    """A vector for the pair, unlike either."""
    return first * second


def bundle(vectors: Vectors, weights: Sequence[float]) -> Vectors:
    """A vector that is like each of the rows, by its weight."""
    total: Vectors = np.einsum("i,ij->j", np.array(weights, np.float32), vectors.view(np.float32)).view(np.complex64)
    return total


def similarity(vectors: Vectors, other: Vectors) -> NDArray[np.float32]:
    """For each row: 1 if it is `other` or one of the atoms bundled in it, and near 0 if it is unrelated."""
    # Not a matrix product, for which BLAS would start threads.
    products: NDArray[np.float32] = np.einsum("ij,j->i", vectors.view(np.float32), other.view(np.float32))
    return products / np.float32(len(other))


def resemblances(names: Sequence[str], query: Structure, facts: Sequence[Structure], dim: int) -> list[float]:
    """The similarity of each fact's trace to the query's.

    Bundling is linear, so each binding is compared once, however many facts share it.
    """
    pairs = list({**query, **{pair: 0.0 for fact in facts for pair in fact}})
    atoms = np.array([atom(name, dim) for name in names])
    firsts, seconds = zip(*pairs, strict=True)
    bound = bind(atoms.take(firsts, axis=0), atoms.take(seconds, axis=0))
    trace = bundle(bound[: len(query)], list(query.values()))
    alike = dict(zip(pairs, similarity(bound, trace).tolist(), strict=True))
    return [sum(weight * alike[pair] for pair, weight in fact.items()) for fact in facts]


@cache
def _unit_circle() -> Vectors:
    return np.exp(2j * np.pi * np.arange(_PHASES) / _PHASES).astype(np.complex64)
