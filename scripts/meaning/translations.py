"""A language's words in English: the encoder's nearest words, helped by dictionaries."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np

from ...lang import Term, read_word
from .encoder import Embedded, Matrix, largest
from .english import EnglishKeys, english, row_of
from .topics import Pair

Weights = dict[str, float]

ENGLISH_WORDS = 35_000
ROWS = 15_000
KEPT = 4
HUB_PENALTY = 0.5
RARITY_PENALTY = 0.04  # In cosine, for each tenfold gap between the two words' ranks by frequency.
DICTIONARY_BONUS = 0.15
DICTIONARY_WEIGHT = 0.65
UNSURE_COSINE, SURE_COSINE = 0.35, 0.75
RUNNER_UP_FALL = 0.15  # A cosine this far behind the best has 1/e of its weight.
BEST_WEIGHT, LEAST_WEIGHT = 0.9, 0.25
# The encoder was not trained on these, and pairs their words at random.
UNREAD = ("bn",)


@cache
def _read(word: str, language: str) -> Term:
    return read_word(word, language)


def encoder_translations(
    foreign: Embedded, english_words: Embedded, keys: EnglishKeys, dictionary: Iterable[Pair]
) -> dict[str, Weights]:
    """Each word's nearest English keys, with hubs held back (Conneau et al. 2018, "CSLS")."""
    ranks = [row for row, word in enumerate(english_words.words[:ENGLISH_WORDS]) if word.isascii() and len(word) > 1]
    targets = [english_words.words[row] for row in ranks]
    vectors = english_words.vectors[ranks]
    column = {word: at for at, word in enumerate(targets)}
    listed = defaultdict(list)
    for word, meaning in dictionary:
        if meaning in column:
            listed[word.lower()].append(column[meaning])
    crowding = _crowding(vectors, foreign.vectors[:20_000])
    handicaps = HUB_PENALTY * (crowding - crowding.mean())
    log_ranks = np.log10(np.array(ranks, np.float32) + 500)
    found = {}
    for start in range(0, len(foreign.words), 500):
        block = foreign.vectors[start : start + 500] @ vectors.T
        block -= handicaps + RARITY_PENALTY * np.maximum(0, log_ranks - math.log10(start + 750))
        words = foreign.words[start : start + 500]
        for scores, word in zip(block, words, strict=True):
            scores[listed[word]] += DICTIONARY_BONUS
        for scores, nearest, word in zip(block, largest(block, 16), words, strict=True):
            found[word] = _weigh({targets[at]: float(scores[at]) for at in nearest}, keys)
    return found


def translation_rows(
    language: str, encoded: dict[str, Weights], dictionary: Iterable[Pair], everyday: Iterable[Pair], keys: EnglishKeys
) -> dict[str, str]:
    """A row for each stem, and one for each word that the row of its stem would mistranslate."""
    by_word = {word: {} if language in UNREAD else dict(weights) for word, weights in encoded.items()}
    for word, meaning in dictionary:
        if not english(meaning).function and (language in UNREAD or word.lower() in by_word):
            weights = by_word.setdefault(word.lower(), {})
            unsure = max(weights.values(), default=0) <= DICTIONARY_WEIGHT
            weights[keys[meaning]] = max(weights.get(keys[meaning], 0), DICTIONARY_WEIGHT if unsure else 0.4)
    certain: dict[str, Weights] = defaultdict(dict)
    for word, meaning in everyday:
        certain[word.lower()][keys[meaning]] = BEST_WEIGHT
    for word, weights in certain.items():
        by_word[word] = {key: 0.6 * weight for key, weight in by_word.get(word, {}).items()} | weights

    by_stem: dict[str, list[tuple[Term, Weights, float]]] = defaultdict(list)
    for rank, (word, weights) in enumerate(by_word.items()):
        term = _read(word, language)
        if weights and term.stem and not term.function:
            by_stem[term.stem].append((term, weights, 1.0 if word in certain else 1 / (rank + 100)))
    rows: list[tuple[float, str, Weights]] = []
    for stem, forms in by_stem.items():
        shared = _shared_meaning(stem, forms)
        rows.append((sum(use for _, _, use in forms), stem, shared))
        for term, weights, use in forms:
            best = max(weights, key=weights.__getitem__)
            if term.word != stem and weights[best] >= 0.6 and shared.get(best, 0) < 0.45:
                rows.append((use / 2, term.word, weights))
    kept: dict[str, str] = {}
    for _, key, weights in sorted(rows, key=lambda row: (-row[0], row[1]))[:ROWS]:
        heaviest = sorted(weights, key=lambda other: (-weights[other], other))[:KEPT]
        if row := row_of({other: weights[other] for other in heaviest if weights[other] >= LEAST_WEIGHT}, step=10):
            kept.setdefault(key, row)
    return kept


def _shared_meaning(stem: str, forms: list[tuple[Term, Weights, float]]) -> Weights:
    """The forms vote by frequency, which evens out the encoder's slips. One spelled as the stem has no other row."""
    votes: Weights = defaultdict(float)
    for _, weights, use in forms:
        for key, weight in weights.items():
            votes[key] += weight * math.sqrt(use)
    scale = max(max(weights.values()) for _, weights, _ in forms) / max(votes.values())
    shared = {key: vote * scale for key, vote in votes.items()}
    for term, weights, _ in forms:
        if term.word == stem:
            best = max(weights, key=weights.__getitem__)
            shared[best] = max(shared[best], weights[best])
    return shared


def _weigh(cosines: Weights, keys: EnglishKeys) -> Weights:
    best = max(cosines.values())
    sureness = min(1.0, (best - UNSURE_COSINE) / (SURE_COSINE - UNSURE_COSINE))
    weights: Weights = {}
    for word, cosine in sorted(cosines.items(), key=lambda entry: -entry[1]):
        weight = BEST_WEIGHT * sureness * math.exp((cosine - best) / RUNNER_UP_FALL)
        if weight > LEAST_WEIGHT / 2 and not english(word).function:
            weights.setdefault(keys[word], weight)
    return weights


def _crowding(vectors: Matrix, others: Matrix) -> Matrix:
    blocks = (vectors[start : start + 1000] @ others.T for start in range(0, len(vectors), 1000))
    return np.concatenate([np.partition(block, -10, axis=1)[:, -10:].mean(axis=1) for block in blocks])
