"""A language's list of translations, from the encoder's candidates, the dictionaries and the everyday words."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from ...lang import Term, read_word
from .english import EnglishKeys, english, row_of
from .topics import Pair

Weights = dict[str, float]

ROWS = 18_000
KEPT = 4
BEST_WEIGHT, LEAST_WEIGHT = 0.9, 0.25
# Dictionaries list only some of a word's translations, so an even chance of being listed is as good as certain.
CERTAIN_CHANCE = 0.55
LISTED_CHANCE = 0.25  # Added for a translation that a dictionary does list.
CURVE = 0.6
EVERYDAY_USE = 0.02  # Above that of any word known only by its rank.
UNREAD = ("bn",)  # The encoder was not trained on these, and pairs their words at random.


class Form(NamedTuple):
    term: Term
    weights: Weights
    use: float  # Roughly its share of the language's text.


def translate_words(
    language: str,
    chances: Mapping[str, Weights],
    dictionary: Iterable[Pair],
    everyday: Iterable[Pair],
    keys: EnglishKeys,
) -> list[Form]:
    listed, certain = _by_word(dictionary, keys), _by_word(everyday, keys)
    forms = []
    for rank, word in enumerate(dict.fromkeys([*chances, *certain])):
        by_key: Weights = defaultdict(float)
        for meaning, chance in chances.get(word, {}).items() if language not in UNREAD else ():
            if not english(meaning).function:
                by_key[keys[meaning]] = max(by_key[keys[meaning]], chance)
        for key in listed.get(word, ()):
            by_key[key] += LISTED_CHANCE * (1 + 1 / len(listed[word]))
        weights = {key: BEST_WEIGHT * min(1, chance / CERTAIN_CHANCE) ** CURVE for key, chance in by_key.items()}
        if word in certain:
            weights = {key: 0.6 * weight for key, weight in weights.items()} | dict.fromkeys(certain[word], BEST_WEIGHT)
        term = _read(word, language)
        if max(weights.values(), default=0) >= LEAST_WEIGHT and term.stem and not term.function:
            forms.append(Form(term, weights, EVERYDAY_USE if word in certain else 1 / (rank + 100)))
    return forms


def translation_rows(forms: Iterable[Form]) -> dict[str, str]:
    """A row for each stem, and one for each word that would otherwise be mistranslated."""
    by_stem, by_word = defaultdict(list), defaultdict(list)
    for form in forms:
        by_stem[form.term.stem].append(form)
        by_word[form.term.word].append(form)
    rows = {stem: _shared_meaning(family) for stem, family in by_stem.items()}
    worth = {stem: sum(form.use for form in by_stem[stem]) * max(rows[stem].values()) ** 2 for stem in rows}
    # Folding makes one key of mère and mere, and a word may be spelled like another word's stem.
    for word, spellings in by_word.items():
        commonest = max(spellings, key=lambda form: form.use)
        weights = _shared_meaning(spellings)
        best = _heaviest(weights)[0]
        reached = rows.get(word) or rows[commonest.term.stem]
        if word in by_stem:
            share = min(1, commonest.use / worth[word]) ** 0.15
            rows[word] = reached | {best: max(reached.get(best, 0), share * weights[best])}
        elif weights[best] >= 0.7 and reached.get(best, 0) < (0.8 if commonest.use == EVERYDAY_USE else 0.5):
            rows[word] = weights
        worth[word] = max(worth.get(word, 0), commonest.use / 2)
    kept = sorted(rows, key=lambda key: (-worth[key], key))[:ROWS]
    return {key: row for key in kept if (row := _row(rows[key]))}


def _shared_meaning(forms: list[Form]) -> Weights:
    """The forms vote by frequency, which evens out the encoder's slips."""
    votes: Weights = defaultdict(float)
    for form in forms:
        for key, weight in form.weights.items():
            votes[key] += weight**2 * math.sqrt(form.use)
    top, most = max(max(form.weights.values()) for form in forms), max(votes.values())
    return {key: top * (vote / most) ** 0.7 for key, vote in votes.items()}


def _row(weights: Weights) -> str:
    floor = max(LEAST_WEIGHT, max(weights.values()) / 2.5)
    return row_of({key: weights[key] for key in _heaviest(weights)[:KEPT] if weights[key] >= floor}, step=10)


def _heaviest(weights: Weights) -> list[str]:
    return sorted(weights, key=lambda key: (-weights[key], key))


def _by_word(pairs: Iterable[Pair], keys: EnglishKeys) -> dict[str, set[str]]:
    meanings = defaultdict(set)
    for word, meaning in pairs:
        if not english(meaning).function:
            meanings[word.lower()].add(keys[meaning])
    return meanings


@cache
def _read(word: str, language: str) -> Term:
    return read_word(word, language)
