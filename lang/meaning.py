"""Keys by which a word meets other words for the same thing: related words, and translations through English.

A row of these lists holds English keys in groups, each after its weight in percent: `75 brother sister,40 famili`.
"""

from __future__ import annotations

import sys
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat

from ..data import word_list
from .analyser import read_word
from .lexicon import lexicon
from .profiles import PROFILES
from .sounds import sound_of
from .spelling import intended_word
from .terms import Key, Term
from .words import PART_MARK

PIVOT = "~"  # Marks a key that a fact has only by way of another language.
SOUND = "^"  # Marks a name's consonants, by which it is known in another script.
PHRASE_JOINER = "_"
PHRASES = "en-phrases"
RELATED = ("en-related-common", "en-related-rare")  # Two lists, so that most messages load only the first.

_INDEXED_TRANSLATIONS = 2
_INDEXED_WEIGHT = 0.5
_WIDENED_TRANSLATIONS = 2
_PIVOT_TRUST = 0.85  # A fact's translation may be of another sense of its word.
_PART_TRUST = 0.6
_CORRECTION_TRUST = 0.75
_LEAST_WEIGHT = 0.12
_SOUND_WEIGHTS = (0, 0, 0, 0.5, 0.7, 0.85)  # By the number of consonants.
_NAME_ZIPF = 4.7  # A commoner name has a translation.
_SURE_TRANSLATION = 0.8

Weights = Mapping[str, float]
Forms = tuple[str, ...]
Meanings = Iterator[tuple[Iterable[tuple[str, float]], float, str]]


def meaning_keys(terms: Sequence[Term], at: int, known: Container[str], limit: int = sys.maxsize) -> list[Key]:
    """Those of the `known` keys that mean what the query's word `terms[at]` does, or answer it; the heaviest first.

    Its neighbours are read for phrases, such as "how old" and "for a living".
    """
    term = terms[at]
    own = _forms(term)
    found: dict[str, Key] = {}

    def meet(text: str, weight: float, kind: str) -> None:
        if text not in own and (text not in found or found[text].weight < weight):
            found[text] = Key(text, weight, kind)

    for weights, trust, kind in _meanings(terms, at, known):
        enough = len(found) + limit  # A row falls in weight, so the rest of it cannot be among the heaviest.
        for text, weight in weights:
            if text in known:
                meet(text, trust * weight, kind)
            if PIVOT + text in known:
                meet(PIVOT + text, _PIVOT_TRUST * trust * weight, kind)
            if len(found) >= enough:
                break
    if sound := _sound(term):
        text = (PIVOT if term.word.isascii() else "") + SOUND + sound
        if text in known:
            meet(text, _SOUND_WEIGHTS[min(len(sound), len(_SOUND_WEIGHTS) - 1)], "translation")
    return sorted(found.values(), key=lambda key: -key.weight)[:limit]


def pivot_keys(term: Term) -> tuple[str, ...]:
    """The keys by which other languages reach a fact's word: its English translations, and a name's sound."""
    if term.function or term.identifier:
        return ()
    best = list(_translations(term.language, _forms(term)).items())[:_INDEXED_TRANSLATIONS]
    keys = [PIVOT + text for text, weight in best if weight >= _INDEXED_WEIGHT]
    if not keys:
        parts = (next(iter(_translations(term.language, (part,))), "") for part in _compound_parts(term))
        keys = [PIVOT + text for text in parts if text]
    if sound := _sound(term):
        keys.append(("" if term.word.isascii() else PIVOT) + SOUND + sound)
    return tuple(keys)


def _meanings(terms: Sequence[Term], at: int, known: Container[str]) -> Meanings:
    """Groups of English keys, each with how far it is trusted and its kind."""
    term = terms[at]
    forms = _forms(term)
    if term.identifier:
        yield _related(forms[:1]), 1.0, "related"  # k8s, c++
        return
    yield from _word_meanings(term.language, forms, 1.0)
    if _is_likelier_english(term):
        yield from _word_meanings("en", _forms(read_word(term.word, "en")), 1.0)
    for first, second in _pairs_around(terms, at):
        if term.language == "en":
            yield _weighted(word_list(PHRASES).get(first.stem + PHRASE_JOINER + second.stem)), 1.0, "related"
        elif first.end == second.start:  # A script without spaces, in which the cut may have parted a word.
            yield from _translated(term.language, (first.word + second.word,), 1.0)
    if not _translations(term.language, forms):
        for part in _compound_parts(term):
            yield from _translated(term.language, (part,), _PART_TRUST)
        if not any(form in known for form in forms) and (intended := intended_word(term)):
            corrected = _forms(read_word(intended, term.language))
            yield dict.fromkeys(corrected, 1.0).items(), _CORRECTION_TRUST, "spelling"
            yield from _word_meanings(term.language, corrected, _CORRECTION_TRUST)


def _word_meanings(language: str, forms: Forms, trust: float) -> Meanings:
    if _translations(language, forms):
        yield from _translated(language, forms, trust)
    elif forms[0].isascii():
        # English, or a word that another language may have borrowed from it.
        yield {PIVOT + form: _PIVOT_TRUST for form in forms}.items(), trust, "translation"
        yield _related(forms if language == "en" else forms[:1]), trust, "related"


def _translated(language: str, forms: Forms, trust: float) -> Meanings:
    if translations := _translations(language, forms):
        yield translations.items(), trust, "translation"
        yield _related_to_translations(language, forms).items(), trust, "related"


def _is_likelier_english(term: Term) -> bool:
    """A short query is read in the store's language, though "dog" is far commoner than the Turkish doğ."""
    if term.language == "en" or not term.word.isascii():
        return False
    return lexicon("en").zipf(term.word) > lexicon(term.language).zipf(term.word) + 1


def _forms(term: Term) -> Forms:
    """The word before its stem: a word has a row of its own where the stem's would mislead (casado, casa)."""
    return (term.word, term.stem, *(key.text for key in term.keys if key.kind == "form"))


def _compound_parts(term: Term) -> Iterable[str]:
    parts = (key.text.removeprefix(PART_MARK) for key in term.keys if key.text.startswith(PART_MARK))
    return (part for part in parts if part != term.stem)


def _pairs_around(terms: Sequence[Term], at: int) -> Iterable[tuple[Term, Term]]:
    return ((terms[start], terms[start + 1]) for start in range(max(at - 1, 0), min(at + 1, len(terms) - 1)))


def _sound(term: Term) -> str:
    """Empty unless the word may be a name, and has consonants enough to tell it from others."""
    if term.identifier or term.zipf >= _NAME_ZIPF or len(term.word) < 3:
        return ""
    is_name = term.capitalised
    if not is_name and not term.word.isascii():  # Most other scripts have no capitals.
        is_name = max(_translations(term.language, _forms(term)).values(), default=0) < _SURE_TRANSLATION
    sound = sound_of(term.stem if term.language == "ru" else term.word) if is_name else ""
    return sound if _SOUND_WEIGHTS[min(len(sound), len(_SOUND_WEIGHTS) - 1)] else ""


@lru_cache(maxsize=4096)
def _translations(language: str, forms: Forms) -> Weights:
    if language == "en" or language not in PROFILES:
        return {}
    return dict(_weighted(next(filter(None, map(word_list(f"{language}-english").get, forms)), None)))


def _related(forms: Forms) -> Iterator[tuple[str, float]]:
    rows = (word_list(name).get(form) for name in RELATED for form in forms)
    return _weighted(next(filter(None, rows), None))


@lru_cache(maxsize=512)
def _related_to_translations(language: str, forms: Forms) -> Weights:
    related: dict[str, float] = {}
    for translation, trust in list(_translations(language, forms).items())[:_WIDENED_TRANSLATIONS]:
        for text, weight in _related((translation,)):
            if trust * weight > related.get(text, _LEAST_WEIGHT):
                related[text] = trust * weight
    return dict(sorted(related.items(), key=lambda pair: -pair[1]))


def _weighted(row: str | None) -> Iterator[tuple[str, float]]:
    """A row's keys, parsed only as far as they are read: a large store holds the first few."""
    for group in row.split(",") if row else ():
        percent, *keys = group.split()
        yield from zip(keys, repeat(int(percent) / 100))
