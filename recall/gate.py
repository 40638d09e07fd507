"""Which facts a turn is given: two logistic models, fitted by scripts/fit_gate.py.

The first asks whether the store holds anything that the message needs; the second, for each fact, whether it is that
thing. Their product is the fact's relevance. Deciding them apart lets a question that is clearly about the user have
its likeliest few facts, while a general question that shares a word with the store gets none.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

from . import cues, weights
from .evidence import Choice, Need, choices, need, sigmoid
from .matching import Matching

BIAS = "bias"
# The log odds that a need must reach. A study question must reach more: the model can answer it unaided, so a miss
# costs less than when the user asks about their own life.
_BAR, _STUDY_BAR = -0.3, 1.0
# The model counts a store's size against a match too, and both together would all but silence a library of notes.
# So between these sizes the bar falls.
_LIBRARY_STUDY_BAR, _LIBRARY_FROM, _LIBRARY_AT = -1.3, 5_000, 20_000
# The relevance that a fact after the best must reach. Less will do where many facts are about one person or subject,
# and an answer may draw on several.
_COMPANION_BAR, _OPEN_COMPANION_BAR = 0.15, 0.08
_DEFAULT_COVERAGE, _ODDS_A_COVERAGE = 0.3, 8.0


class Model(NamedTuple):
    bias: float
    weights: Sequence[float]

    @classmethod
    def named(cls, features: Sequence[str], weights: Mapping[str, float]) -> Model:
        return cls(weights[BIAS], [weights[feature] for feature in features])

    def odds(self, features: Sequence[float]) -> float:
        return self.bias + sum(map(mul, self.weights, features), 0.0)


class Gate(NamedTuple):
    cues: cues.Weights
    need: Model
    choice: Model


class Verdict(NamedTuple):
    admitted: bool
    relevance: float


@cache
def bundled() -> Gate:
    return Gate(
        cues.bundled_weight, Model.named(Need._fields, weights.NEED), Model.named(Choice._fields, weights.CHOICE)
    )


def strictness(min_coverage: float) -> float:
    """The log odds by which `prefetch_min_coverage` raises the bar; 0 at its default."""
    return _ODDS_A_COVERAGE * (min_coverage - _DEFAULT_COVERAGE)


def verdicts(matching: Matching, gate: Gate, raised_by: float = 0.0) -> dict[int, Verdict]:
    """For each candidate, the best verdict that any segment of the message gives it."""
    found: dict[int, Verdict] = {}
    for asked, ranked in matching.rankings:
        evidence = need(matching.query, asked, ranked, cues.personal_odds(asked.cues, gate.cues))
        odds = gate.need.odds(evidence)
        bar = _BAR + _study_bar(matching.query.facts) * evidence.study
        is_needed, probability = odds >= bar + raised_by, sigmoid(odds)
        openness = evidence.acquaintance + evidence.study
        least = (_COMPANION_BAR + openness * (_OPEN_COMPANION_BAR - _COMPANION_BAR)) * math.exp(raised_by / 4)
        for fact, choice in zip(ranked, choices(matching.query, asked, ranked), strict=True):
            relevance = probability * sigmoid(gate.choice.odds(choice))
            verdict = Verdict(is_needed and (relevance >= least or fact.score == ranked[0].score), relevance)
            found[fact.candidate.fact_id] = max(verdict, found.get(fact.candidate.fact_id, verdict))
    return found


def _study_bar(facts: int) -> float:
    grown = min(1.0, max(0.0, (facts - _LIBRARY_FROM) / (_LIBRARY_AT - _LIBRARY_FROM)))
    return _STUDY_BAR + grown * (_LIBRARY_STUDY_BAR - _STUDY_BAR)
