"""Which English words translate a foreign one, and how likely each is to be right.

The encoder's nearest word is often wrong, and confidently so: the words it does not know all lie close together. A
small model, fitted on the languages that have a public dictionary, tells the two cases apart.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...lang import fold
from ...lang.sounds import sound_of
from .encoder import Embedded, Matrix, largest
from .english import EnglishKeys
from .topics import Pair

_ENGLISH_WORDS = 32_000
_CANDIDATES = 12
_NEIGHBOURS = 10
_RARITY_PENALTY = 0.05  # In cosine, for each tenfold fall in frequency.
_LEAST_CHANCE = 0.03
_BLOCK = 1000


@dataclass(frozen=True)
class Candidates:
    words: list[str]
    english: list[list[str]]  # For each word.
    features: Matrix  # For each word and each of its English words.


class Aligner:
    def __init__(self, pivot: Embedded, english: Embedded) -> None:
        """`pivot` is English by the multilingual encoder; `english` is the same words by better ones."""
        rows = [row for row, word in enumerate(pivot.words[:_ENGLISH_WORDS]) if word.isascii() and len(word) > 1]
        self._words = np.array(pivot.words)[rows]
        self._sounds = np.array([sound_of(word) for word in self._words])
        self._vectors, self._meanings = pivot.vectors[rows], english.vectors[rows]
        self._ranks = _log_ranks(np.array(rows))
        # The multilingual encoder knows a word if the others agree with it on the word's neighbours.
        nearest, _ = _nearest(self._vectors, self._vectors, _NEIGHBOURS)
        agreement = [self._meanings[near] @ own for near, own in zip(nearest, self._meanings, strict=True)]
        self._understood = np.mean(agreement, axis=1)

    def candidates(self, foreign: Embedded) -> Candidates:
        nearest, cosines = _nearest(foreign.vectors, self._vectors, _CANDIDATES, _RARITY_PENALTY * self._ranks)
        _, back = _nearest(self._vectors, foreign.vectors[:25_000], _NEIGHBOURS)
        ranks = _log_ranks(np.arange(len(foreign.words)))[:, None]
        coherence = np.array([self._meanings[near] @ self._meanings[near].mean(axis=0) for near in nearest])
        sounds = np.array([sound_of(fold(word)) for word in foreign.words])[:, None]
        columns = (
            cosines,
            cosines - cosines.max(axis=1, keepdims=True),
            cosines - cosines.mean(axis=1, keepdims=True),
            cosines - back.max(axis=1)[nearest],
            cosines - back.mean(axis=1)[nearest],  # Holds hubs back (Conneau et al. 2018, "CSLS").
            coherence,
            coherence.mean(axis=1, keepdims=True),
            self._understood[nearest],
            self._understood[nearest].mean(axis=1, keepdims=True),
            self._ranks[nearest] - ranks,
            self._ranks[nearest] - self._ranks[nearest].min(axis=1, keepdims=True),
            (self._sounds[nearest] == sounds) * np.char.str_len(sounds),
        )
        features = np.stack(np.broadcast_arrays(*columns), axis=-1).astype(np.float32)
        return Candidates(foreign.words, self._words[nearest].tolist(), features)


def fit_judge(examples: Iterable[tuple[Candidates, list[Pair]]], keys: EnglishKeys) -> Any:
    """A classifier of candidates, taught by whether a dictionary lists them."""
    from sklearn.ensemble import HistGradientBoostingClassifier

    features, labels = [], []
    for candidates, dictionary in examples:
        listed = defaultdict(set)
        for word, meaning in dictionary:
            listed[word.lower()].add(keys[meaning])
        for row, word in enumerate(candidates.words[:20_000]):
            if word in listed:
                features.append(candidates.features[row])
                labels += [keys[meaning] in listed[word] for meaning in candidates.english[row]]
    return HistGradientBoostingClassifier(random_state=0).fit(np.concatenate(features), labels)


def likelihoods(candidates: Candidates, judge: Any) -> dict[str, dict[str, float]]:
    """For each word, the chance that a dictionary would list each of its candidates."""
    features = candidates.features
    chances = judge.predict_proba(features.reshape(-1, features.shape[-1]))[:, 1].reshape(features.shape[:2])
    rows = zip(candidates.words, candidates.english, chances.tolist(), strict=True)
    return {
        word: {meaning: chance for meaning, chance in zip(english, row, strict=True) if chance >= _LEAST_CHANCE}
        for word, english, row in rows
    }


def _nearest(
    vectors: Matrix, others: Matrix, count: int, handicaps: Matrix | float = 0.0
) -> tuple[NDArray[np.intp], Matrix]:
    """Each vector's nearest `others`, and its cosines with them."""
    columns, cosines = [], []
    for start in range(0, len(vectors), _BLOCK):
        block = vectors[start : start + _BLOCK] @ others.T
        columns.append(largest(block - handicaps, count))
        cosines.append(np.take_along_axis(block, columns[-1], axis=1))
    return np.concatenate(columns), np.concatenate(cosines)


def _log_ranks(ranks: NDArray[np.intp]) -> Matrix:
    logarithms: Matrix = np.log10(ranks + 300).astype(np.float32)
    return logarithms
