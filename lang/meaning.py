"""Keys by which a word meets other words for the same thing: related words, and translations through English.

A row of these lists holds English keys in groups, each after its weight in percent: `75 brother sister,40 famili`.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache

from ..data import word_list
from .profiles import PROFILES
from .terms import Key, Term

PIVOT = "~"  # Marks an English key that a fact has only by translation.
PHRASE_JOINER = "_"
PHRASES = "en-phrases"
RELATED = ("en-related-common", "en-related-rare")  # Two lists, so that most messages load only the first.

_INDEXED_TRANSLATIONS = 2
_INDEXED_WEIGHT = 0.45
_PIVOT_WEIGHT = 0.85  # A fact's translation may be of another sense of its word.
_WIDENED_TRANSLATIONS = 2
_LEAST_WEIGHT = 0.12

Weights = Mapping[str, float]


def meaning_keys(terms: Sequence[Term], at: int, known: Container[str]) -> list[Key]:
    """Those of the `known` keys that mean what a query's word does, or answer it; the heaviest first.

    The word's neighbours are read for phrases: "for a living" is not about where one lives.
    """
    term = terms[at]
    own = _forms(term)
    found: dict[str, Key] = {}

    def meet(weights: Weights, kind: str) -> None:
        for text, weight in weights.items():
            if text in known and text not in own and (text not in found or found[text].weight < weight):
                found[text] = Key(text, weight, kind)
            if (pivot := PIVOT + text) in known and (pivot not in found or found[pivot].weight < weight):
                found[pivot] = Key(pivot, weight * _PIVOT_WEIGHT, kind)

    translations = _translations(term.language, own)
    if translations:
        meet(translations, "translation")
        meet(_related_to_translations(term.language, own), "related")
    else:
        meet(dict.fromkeys(own, 1.0), "translation")
        meet(_related(own), "related")
        for phrase in _phrases_around(terms, at):
            meet(_weights(word_list(PHRASES).get(phrase)), "related")
    return sorted(found.values(), key=lambda key: -key.weight)


def pivot_keys(term: Term) -> tuple[str, ...]:
    """The English keys under which a fact's word is indexed too; none if it is English."""
    if term.function:
        return ()
    best = list(_translations(term.language, _forms(term)).items())[:_INDEXED_TRANSLATIONS]
    return tuple(PIVOT + text for text, weight in best if weight >= _INDEXED_WEIGHT)


def _forms(term: Term) -> tuple[str, ...]:
    """The word before its stem: a word has a row of its own where the stem's would mislead (casado, casa)."""
    return (term.word, term.stem, *(key.text for key in term.keys if key.kind == "form"))


def _phrases_around(terms: Sequence[Term], at: int) -> Iterable[str]:
    for start in range(max(at - 1, 0), min(at + 1, len(terms) - 1)):
        yield terms[start].stem + PHRASE_JOINER + terms[start + 1].stem


@lru_cache(maxsize=4096)
def _translations(language: str, forms: tuple[str, ...]) -> Weights:
    if language == "en" or language not in PROFILES:
        return {}
    return _weights(next(filter(None, map(word_list(f"{language}-english").get, forms)), None))


@lru_cache(maxsize=512)
def _related(forms: tuple[str, ...]) -> Weights:
    rows = (word_list(name).get(form) for name in RELATED for form in forms)
    return _weights(next(filter(None, rows), None))


@lru_cache(maxsize=512)
def _related_to_translations(language: str, forms: tuple[str, ...]) -> Weights:
    related: dict[str, float] = {}
    for translation, trust in list(_translations(language, forms).items())[:_WIDENED_TRANSLATIONS]:
        for text, weight in _related((translation,)).items():
            if trust * weight > related.get(text, _LEAST_WEIGHT):
                related[text] = trust * weight
    return related


def _weights(row: str | None) -> Weights:
    weights: dict[str, float] = {}
    for group in row.split(",") if row else ():
        percent, *keys = group.split()
        weights |= dict.fromkeys(keys, int(percent) / 100)
    return weights
