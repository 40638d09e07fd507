"""Putting hits in the order of a reranker's scores."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..config import Settings
from ..model.recall import Hit

ALWAYS_KEPT = 2

Scores = Mapping[int, float]  # By fact id, as the reranker gave them.


def reorder(hits: Sequence[Hit], scores: Scores, settings: Settings) -> list[Hit]:
    """The scored hits, best first and under their new scores, and then those that were not sent."""
    scored = [hit for hit in hits if hit.fact.fact_id in scores]
    theirs = [scores[hit.fact.fact_id] for hit in scored]
    if weight := settings.rerank_weight:
        ours = _stretched([hit.score for hit in scored])
        blend = [weight * new + (1 - weight) * old for new, old in zip(_stretched(theirs), ours, strict=True)]
        order = blend
    else:
        blend, order = [_unit(score, settings) for score in theirs], theirs  # Large logits all round to 1.
    ranked = sorted(range(len(scored)), key=lambda at: -order[at])
    return [replace(scored[at], score=blend[at]) for at in ranked] + [
        hit for hit in hits if hit.fact.fact_id not in scores
    ]


def within_window(reordered: Sequence[Hit], scores: Scores, settings: Settings) -> list[Hit]:
    """Without the hits that the reranker, where it alone decides, put far below the best."""
    if settings.rerank_weight or not settings.rerank_window:
        return list(reordered)
    least = reordered[0].score - settings.rerank_window
    return [
        hit
        for place, hit in enumerate(reordered)
        if place < ALWAYS_KEPT or hit.fact.fact_id not in scores or hit.score >= least
    ]


def _unit(score: float, settings: Settings) -> float:
    return 0.5 + 0.5 * math.tanh(score / 2) if settings.rerank_scale == "logit" else score  # A sigmoid, at any size.


def _stretched(values: Sequence[float]) -> list[float]:
    """The values, moved so that they run from 0 to 1."""
    low, high = min(values), max(values)
    return [(value - low) / (high - low) if high > low else 1.0 for value in values]
