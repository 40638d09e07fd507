"""Words and embeddings together. docs/models.md gives the method, and scripts/fit_fusion.py fits the weights.

No feature is a bare cosine: one model's 0.8 is another's 0.3. Each says how far a fact stands out from the rest.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ..config import Settings
from ..model.recall import Hit
from .matrix import Floats, best_rows

FEWEST_VECTORS = 20


@dataclass(frozen=True, slots=True)
class Crowd:
    """How a query's cosines with all the vectors are spread."""

    size: int
    mean: float
    deviation: float

    @classmethod
    def of(cls, cosines: Floats) -> Crowd:
        return cls(len(cosines), float(cosines.mean()), max(float(cosines.std()), 1e-6))


def rank(hits: Sequence[Hit], crowd: Crowd, settings: Settings) -> list[Hit]:
    z = lambda hit: ((hit.similarity or crowd.mean) - crowd.mean) / crowd.deviation
    return sorted(
        (hit for hit in hits if hit.kind != "meaning" or z(hit) > 3), key=lambda hit: -(hit.word_score + z(hit) / 8)
    )


def admit(hits: Sequence[Hit], crowd: Crowd, settings: Settings) -> list[Hit]:
    return [hit for hit in rank(hits, crowd, settings) if hit.admitted or hit.kind == "meaning"]
