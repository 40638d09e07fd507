"""How near a text is to some facts, in terms that hold for any model: one model's cosine of 0.8 is another's 0.3."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .matrix import Floats, Matrix, Scan

FEWEST_VECTORS = 20  # Fewer do not show what an ordinary cosine is.
_TINY = 1e-6


class Nearness(NamedTuple):
    """None of these changes if all cosines are squeezed towards 1, as many models do."""

    cosine_z: float  # In standard deviations above the text's mean cosine.
    lift: float  # How much of the way from that mean to 1 it goes.
    typicality: float  # The same for the fact's own mean cosine. A typical fact is near to many texts, by no merit.


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What embeddings say about one text."""

    cosines: Mapping[int, float]  # By fact id, for the candidates that have a vector.
    nearness: Mapping[int, Nearness]
    vectors: int  # How many it was compared with.


def survey(
    matrix: Matrix, query: Floats, scan: Scan, fact_ids: Collection[int], backdrop: Floats | None
) -> Surroundings:
    """`backdrop` holds vectors of unrelated texts, which make up the numbers in a small store."""
    sample, centre, count = scan.sample, matrix.centre, len(matrix)
    if backdrop is not None and count < FEWEST_VECTORS:
        sample = np.concatenate([sample, backdrop @ query])
        centre, count = (centre * count + backdrop.sum(axis=0)) / len(sample), len(sample)
    mean, deviation, usual = float(sample.mean()), max(float(sample.std()), _TINY), float(centre @ centre)
    cosines, own_means = scan.among(fact_ids), matrix.products(centre, fact_ids)
    nearness = {
        fact_id: Nearness((cosine - mean) / deviation, _lift(cosine, mean), _lift(own_means[fact_id], usual))
        for fact_id, cosine in cosines.items()
    }
    return Surroundings(cosines, nearness, count)


def _lift(cosine: float, mean: float) -> float:
    return max(-1.0, min(1.0, (cosine - mean) / max(1 - mean, _TINY)))
