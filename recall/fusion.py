"""Words and embeddings together: one order for a search, and a gate for a turn. scripts/fit_fusion.py fits both.

The gate asks what the offline gate asks: whether the message needs a fact at all, and then which.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ..config import Settings
from ..model.recall import Hit
from . import fusion_weights
from .evidence import sigmoid
from .gate import Model, strictness
from .nearness import FEWEST_VECTORS, Nearness, Surroundings

MEANING = "meaning"
# The log odds that a need must reach. A general question must reach more, since the model can answer it unaided.
_NEED_BAR, _GENERAL_BAR = -0.3, 1.5
_COMPANION_SHARE = 0.08  # What a fact after the best must hold of the chance of being the one.
_BEYOND_DOUBT = 0.6  # What words admit with this relevance stays, so that a poor model cannot silence recall.
# What a search result by meaning alone must reach: a lift, and a share of the z that the luckiest unrelated fact has.
_SEARCH_LIFT, _SEARCH_LUCK = 0.12, 0.75
_PERFECT_SCORE = 16.0  # About what a fact scores against its own text.
_SUREST_ODDS = 4.0
_TYPICAL_VECTORS = 100


class Choice(NamedTuple):
    """If the text needs a fact, is it this one?"""

    words: float
    words_ratio: float  # To the best by words.
    relevance: float  # By the offline gate. A search does without it.
    cosine_z: float
    lift: float
    typicality: float


class Need(NamedTuple):
    """Does the store hold something that this message needs? Told from its wording and from the likeliest fact."""

    offline: float  # The offline gate's log odds.
    general: float  # The chance, from its wording alone, that it is not about the user's life.
    words: float
    cosine_z: float
    lift: float
    store_size: float


class Fusion(NamedTuple):
    order: Model
    choice: Model
    need: Model


@cache
def bundled() -> Fusion:
    return Fusion(
        Model.named(Choice._fields, fusion_weights.ORDER),
        Model.named(Choice._fields, fusion_weights.CHOICE),
        Model.named(Need._fields, fusion_weights.NEED),
    )


def choices(hits: Sequence[Hit], around: Surroundings) -> list[Choice]:
    """A fact that has no vector yet is taken to stand as high by meaning as it does among `hits`."""
    best = max((hit.word_score for hit in hits), default=0.0) or 1.0
    nearest = sorted(around.nearness.values(), reverse=True) + [Nearness(0.0, 0.0, 0.0)] * len(hits)
    return [
        Choice(hit.word_score, hit.word_score / best, hit.relevance, *around.nearness.get(hit.fact.fact_id, stand_in))
        for hit, stand_in in zip(hits, nearest, strict=False)
    ]


def need(likeliest: Choice, hits: Sequence[Hit], around: Surroundings, personal_odds: float) -> Need:
    doubt = sigmoid(-_SUREST_ODDS)
    chance = min(max(sum(hit.relevance for hit in hits), doubt), 1 - doubt)
    return Need(
        offline=math.log(chance / (1 - chance)),
        general=sigmoid(-personal_odds),
        words=likeliest.words,
        cosine_z=likeliest.cosine_z,
        lift=likeliest.lift,
        store_size=math.log(1 + around.vectors / _TYPICAL_VECTORS),
    )


def shares(model: Model, candidates: Sequence[Choice]) -> list[float]:
    """Each candidate's chance of being the one."""
    odds = [model.odds(choice) for choice in candidates]
    highest = max(odds)
    weights = [math.exp(its_odds - highest) for its_odds in odds]
    total = sum(weights)
    return [weight / total for weight in weights]


def rank(
    hits: Sequence[Hit], around: Surroundings, standing: Mapping[int, float], settings: Settings, fusion: Fusion
) -> list[Hit]:
    """A search's results: every hit by words, and those by meaning alone that stand out."""
    kept = [
        (hit, choice)
        for hit, choice in zip(hits, choices(hits, around), strict=True)
        if hit.kind != MEANING or _stands_out(hit, choice, around, settings)
    ]
    scored = [_scored(hit, choice, fusion.order, around, standing, settings) for hit, choice in kept]
    return sorted(scored, key=lambda hit: -hit.score)


def admit(
    hits: Sequence[Hit],
    around: Surroundings,
    personal_odds: float,
    standing: Mapping[int, float],
    settings: Settings,
    fusion: Fusion,
) -> list[Hit]:
    """A turn's facts, the best first. Those that words alone would not have admitted are of the kind `MEANING`."""
    if not hits:
        return []
    candidates, raised_by = choices(hits, around), strictness(settings.prefetch_min_coverage)
    chances = shares(fusion.choice, candidates)
    best = max(chances)
    evidence = need(candidates[chances.index(best)], hits, around, personal_odds)
    odds = fusion.need.odds(evidence)
    is_needed = odds >= _NEED_BAR + _GENERAL_BAR * evidence.general + raised_by
    bar = min(best, _COMPANION_SHARE * math.exp(raised_by / 2)) if is_needed else math.inf
    admitted = []
    for hit, choice, chance in zip(hits, candidates, chances, strict=True):
        if hit.fact.fact_id not in around.cosines:
            passes = hit.admitted
        elif around.vectors < FEWEST_VECTORS:
            passes = hit.admitted or (settings.embedding_min_score is not None and _clears_floor(hit, around, settings))
        elif hit.admitted:
            passes = chance >= bar or hit.relevance >= _BEYOND_DOUBT
        else:
            passes = chance >= bar and _clears_floor(hit, around, settings)
        if passes:
            kind = hit.kind if hit.admitted else MEANING
            judged = replace(hit, kind=kind, admitted=True, relevance=max(hit.relevance, sigmoid(odds) * chance))
            admitted.append(_scored(judged, choice, fusion.choice, around, standing, settings))
    return sorted(admitted, key=lambda hit: -hit.score)


def _stands_out(hit: Hit, choice: Choice, around: Surroundings, settings: Settings) -> bool:
    if settings.embedding_min_score is not None:
        return _clears_floor(hit, around, settings)
    luckiest = math.sqrt(2 * math.log(around.vectors))
    return choice.lift >= _SEARCH_LIFT and choice.cosine_z >= _SEARCH_LUCK * luckiest


def _clears_floor(hit: Hit, around: Surroundings, settings: Settings) -> bool:
    return settings.embedding_min_score is None or around.cosines[hit.fact.fact_id] >= settings.embedding_min_score


def _scored(
    hit: Hit, choice: Choice, model: Model, around: Surroundings, standing: Mapping[int, float], settings: Settings
) -> Hit:
    """The default `embedding_weight` gives the fitted balance, and any other tilts it."""
    by_words = model.odds(choice._replace(cosine_z=0.0, lift=0.0, typicality=0.0))
    weight, usual = settings.embedding_weight, Settings.embedding_weight
    fused = (1 - weight) / (1 - usual) * by_words + weight / usual * max(0.0, model.odds(choice) - by_words)
    fact_id = hit.fact.fact_id
    return replace(hit, score=fused / _PERFECT_SCORE * standing[fact_id], similarity=around.cosines.get(fact_id))
