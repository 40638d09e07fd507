"""Holographic reduced representations (Plate 1995), which see the structure that a bag of words cannot.

A vector of `dim` numbers is held as its `dim / 2` Fourier phases, where binding, a circular convolution, is a sum.
A text's trace bundles its words bound to their neighbours, and to the role of its topic. So "the garden key" is closer
to "key for the garden gate" than to a fact that has the two words far apart, and "Where does Ann work?" is closer to a
fact about Ann than to one that mentions her in passing.
"""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Phases = NDArray[np.uint8]  # In 256ths of a turn, so that they wrap by themselves.
Vectors = NDArray[np.float32]
# The weight of each binding of two atoms, which are given by their places in a list of names.
Structure = Mapping[tuple[int, int], float]


def atoms(names: Sequence[str], dim: int) -> Phases:
    """For each name a row that is the same everywhere, and nearly orthogonal to that of any other name."""
    return np.frombuffer(b"".join([_atom(name, dim) for name in names]), np.uint8).reshape(len(names), -1)


def bind(first: Phases, second: Phases) -> Phases:
    """A vector for the pair, unlike either."""
    return first + second


def as_vectors(phases: Phases) -> Vectors:
    """The cosine and sine of each phase: the form in which vectors are added and compared."""
    return _unit_circle().take(phases).view(np.float32)


def bundle(vectors: Vectors, weights: Sequence[float]) -> Vectors:
    """A vector that is like each of the rows, by its weight."""
    total: Vectors = np.einsum("i,ij->j", np.array(weights, np.float32), vectors)
    return total


def similarity(vectors: Vectors, trace: Vectors) -> Vectors:
    """For each row, near the weight with which it was bundled into `trace`, and near 0 if it was not."""
    products: Vectors = np.einsum("ij,j->i", vectors, trace)  # For a matrix product, BLAS would start threads.
    return products * np.float32(2 / len(trace))


def resemblances(names: Sequence[str], query: Structure, facts: Sequence[Structure], dim: int) -> list[float]:
    """The similarity of each fact's trace to the query's.

    Bundling is linear, so each binding is compared once, however many facts share it.
    """
    pairs = list(dict.fromkeys(chain(query, *facts)))
    firsts, seconds = atoms(names, dim).take(list(zip(*pairs, strict=True)), axis=0)
    bound = as_vectors(bind(firsts, seconds))
    trace = bundle(bound[: len(query)], list(query.values()))
    alike = dict(zip(pairs, similarity(bound, trace).tolist(), strict=True))
    return [sum([weight * alike[pair] for pair, weight in fact.items()]) for fact in facts]


@lru_cache(maxsize=512)
def _atom(name: str, dim: int) -> bytes:
    return hashlib.shake_128(name.encode(errors="replace")).digest(dim // 2)


@cache
def _unit_circle() -> NDArray[np.complex64]:
    return np.exp(2j * np.pi * np.arange(256) / 256).astype(np.complex64)
