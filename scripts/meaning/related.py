"""English related words: the encoders' neighbours, corrected by WordNet and by the lexicon of topics."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ...lang.meaning import PHRASE_JOINER, PHRASES, RELATED
from ..list_file import write_list
from .encoder import Embedded, Matrix, largest, unit
from .english import EnglishKeys, english, row_of
from .topics import Pair, Topics
from .wordnet import WordNet

Related = dict[str, dict[str, float]]

COMMON_KEYS, KEYS = 7_000, 24_000
COMMON_NEIGHBOURS, RARE_NEIGHBOURS = 40, 12
CANDIDATES = 120
UNRELATED_COSINE = 0.25
SAME_COSINE = 0.9
LEAST_WEIGHT = 0.13
RARITY_PENALTY = 0.03  # In cosine, for each tenfold fall in frequency.
HUB_PENALTY = 0.3
WORDNET_BONUS = 0.15
LOOKALIKE_PENALTY = 0.25
RIVAL_SHARE = 0.45  # What is left of a link between opposites, or between two kinds of one thing.
SYNONYM, KIND, ANSWER = 0.8, 0.75, 0.6
CLASS, QUESTION = 0.3, 0.25  # The same links, followed backwards.
SECOND_HAND = 0.5


def joined(encodings: Sequence[Embedded]) -> Embedded:
    """Its cosines are the mean of the encoders', each of which has accidents of its own."""
    return Embedded(encodings[0].words, unit(np.hstack([embedded.vectors for embedded in encodings])))


def find_related(embedded: Embedded, keys: EnglishKeys, wordnet: WordNet, topics: Topics) -> Related:
    related = _neighbours(embedded, keys, wordnet)

    def keyed(pairs: Iterable[Pair]) -> set[Pair]:
        return {(keys[asked], keys[held]) for asked, held in pairs}

    for asked, held in keyed(topics.rivals | topics.contrasts):
        if held in related[asked]:
            related[asked][held] *= RIVAL_SHARE
    for pairs, forwards, backwards in (
        (topics.synonyms, SYNONYM, SYNONYM),
        (topics.kinds, KIND, CLASS),
        (topics.answers, ANSWER, QUESTION),
    ):
        for asked, held in keyed(pairs):
            related[asked][held] = max(forwards, related[asked].get(held, 0))
            related[held][asked] = max(backwards, related[held].get(asked, 0))
    for asked, held, weight in _through_synonyms(keyed(topics.synonyms), keyed(topics.kinds), keyed(topics.answers)):
        related[asked][held] = max(weight, related[asked].get(held, 0))
    return related


def write_related(related: Related, keys: EnglishKeys, topics: Topics) -> None:
    everyday = {keys[word] for pair in topics.synonyms | topics.kinds | topics.answers for word in pair}
    common = everyday.union(list(keys.main_words)[:COMMON_KEYS])
    lists: dict[str, dict[str, str]] = defaultdict(dict)
    for asked, weights in related.items():
        kept = {
            form: weight
            for held, weight in sorted(weights.items())
            for form in keys.with_plural(held)
            if weight >= LEAST_WEIGHT and held != asked and PHRASE_JOINER not in held
        }
        if kept:
            name = PHRASES if PHRASE_JOINER in asked else RELATED[asked not in common]
            lists[name] |= dict.fromkeys(keys.with_plural(asked), row_of(kept))
    for name, rows in lists.items():
        write_list(name, rows)


def _through_synonyms(synonyms: set[Pair], kinds: set[Pair], answers: set[Pair]) -> Iterator[tuple[str, str, float]]:
    """What answers "doctor" answers "physician" too, but less surely: a synonym may be for another sense."""
    same = defaultdict(list)
    for word, other in synonyms:
        same[word].append(other)
    for pairs, weight in ((kinds, KIND * SECOND_HAND), (answers, ANSWER * SECOND_HAND)):
        for asked, held in pairs:
            yield from ((other, held, weight) for other in same[asked])
            yield from ((asked, other, weight) for other in same[held])


def _neighbours(embedded: Embedded, keys: EnglishKeys, wordnet: WordNet) -> Related:
    names, rows = zip(*list(keys.main_words.items())[:KEYS], strict=True)
    words = [embedded.words[row] for row in rows]
    vectors = embedded.vectors[list(rows)]
    column = {key: at for at, key in enumerate(names)}
    linked, opposed = _wordnet_links(embedded.words, keys, wordnet)
    handicaps = _handicaps(vectors, np.array(rows))
    related: Related = defaultdict(dict)
    for start in range(0, len(names), 1000):
        block = vectors[start : start + 1000] @ vectors.T - handicaps
        for at, (scores, nearest) in enumerate(zip(block, largest(block, CANDIDATES), strict=True), start):
            key, weights = names[at], {}
            for other in {*nearest.tolist(), *(column[link] for link in linked[key] if link in column)} - {at}:
                cosine = float(scores[other])
                if names[other] in linked[key]:
                    cosine += WORDNET_BONUS
                elif _look_alike(words[at], words[other]):
                    cosine -= LOOKALIKE_PENALTY
                weight = min(SYNONYM, (cosine - UNRELATED_COSINE) / (SAME_COSINE - UNRELATED_COSINE))
                if names[other] in opposed[key]:
                    weight *= RIVAL_SHARE
                weights[names[other]] = weight
            best = sorted(weights, key=lambda other: (-weights[other], other))
            count = COMMON_NEIGHBOURS if at < COMMON_KEYS else RARE_NEIGHBOURS
            related[key] = {other: weights[other] for other in best[:count]}
    return related


def _handicaps(vectors: Matrix, ranks: Matrix) -> Matrix:
    """What each word loses as a neighbour: for being rare, and for being a hub that lies near everything."""
    crowding = np.concatenate(
        [
            np.partition(vectors[start : start + 1000] @ vectors[:COMMON_KEYS].T, -30, axis=1)[:, -30:].mean(axis=1)
            for start in range(0, len(vectors), 1000)
        ]
    )
    rarity = np.log10(np.maximum(ranks, 2000) / 2000)
    handicaps: Matrix = (HUB_PENALTY * (crowding - crowding.mean()) + RARITY_PENALTY * rarity).astype(np.float32)
    return handicaps


def _wordnet_links(words: list[str], keys: EnglishKeys, wordnet: WordNet) -> tuple[dict[str, set[str]], ...]:
    """Each key's synonyms, relatives and kinds; then its opposites."""
    vocabulary = set(words)
    linked: dict[str, set[str]] = defaultdict(set)
    opposed: dict[str, set[str]] = defaultdict(set)
    for word in words:
        if word in wordnet and not english(word).function:
            key = keys[word]
            linked[key] |= {keys[other] for other in (wordnet.synonyms(word) | wordnet.relatives(word)) & vocabulary}
            opposed[key] |= {keys[other] for other in wordnet.opposites(word) & vocabulary}
            for other in wordnet.classes(word) & vocabulary:
                linked[keys[other]].add(key)
    return linked, opposed


def _look_alike(word: str, other: str) -> bool:
    """Encoders pair words that open with the same token, such as pet and petrol."""
    shared = sum(word[:end] == other[:end] for end in range(1, min(len(word), len(other)) + 1))
    return 3 <= shared < 6 or shared == min(len(word), len(other)) < 3
