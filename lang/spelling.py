"""Keys by which a misspelled word meets the right one.

Close spellings are made from the word and looked up, so the cost does not grow with the store.
"""

from __future__ import annotations

from collections.abc import Container, Iterator
from functools import lru_cache

from ..data import word_list
from .lexicon import lexicon
from .profiles import PROFILES
from .terms import Key, Term

_SHORTEST, _LONGEST = 4, 24
_ANY_EDIT_FROM = 5  # Changing any letter of a shorter word makes too many others.
_TWO_SLIPS_FROM = 6
_ONE_SLIP, _ONE_EDIT, _TWO_SLIPS = 0.85, 0.75, 0.6
_LEAST_INTENDED_ZIPF = 3.0

_ALPHABETS = {
    "LATIN": "abcdefghijklmnopqrstuvwxyz",
    "CYRILLIC": "абвгдежзийклмнопрстуфхцчшщъыьэюя",
    "ARABIC": "ابتثجحخدذرزسشصضطظعغفقكلمنهويءؤئ",
    "DEVANAGARI": "".join(map(chr, range(0x0902, 0x094E))),
    "BENGALI": "".join(map(chr, range(0x0981, 0x09CE))),
}
# Spellings that sound alike, which writers take for one another.
_ALIKE = ("a e i o u", "i y", "c k ck ch q", "c s z", "f ph v", "g j", "t th", "ee ea ie i", "а о", "е и я", "з с")


def spelling_keys(term: Term, known: Container[str]) -> list[Key]:
    """Those of the `known` keys that a query's word may be a misspelling of, the likeliest first."""
    if not may_be_misspelled(term) or term.word in known or term.stem in known:
        return []
    word = term.word
    found = _among(known, _slips(word), _ONE_SLIP)
    if not found and len(word) >= _ANY_EDIT_FROM:
        found = _among(known, _edits(word, _alphabet(term.language)), _ONE_EDIT)
    # The store may hold the word with another ending only.
    if not found and term.stem != word and len(term.stem) >= _ANY_EDIT_FROM:
        found = _among(known, _edits(term.stem, _alphabet(term.language)), _TWO_SLIPS)
    if not found and len(word) >= _TWO_SLIPS_FROM:
        found = _among(known, (twice for once in _slips(word) for twice in _slips(once)), _TWO_SLIPS)
    return found


def may_be_misspelled(term: Term) -> bool:
    """False for real words, numbers and identifiers, and in scripts that are not typed letter by letter."""
    if term.zipf or term.identifier or term.function:
        return False
    return _SHORTEST <= len(term.word) <= _LONGEST and set(term.word).issubset(_alphabet(term.language))


def intended_word(term: Term) -> str | None:
    """The common word that a misspelling stands for, through which it can still meet related words."""
    if not may_be_misspelled(term) or len(term.word) < _ANY_EDIT_FROM or term.capitalised:
        return None
    return _commonest_neighbour(term.word, term.language)


@lru_cache(maxsize=1024)
def _commonest_neighbour(word: str, language: str) -> str | None:
    frequencies = word_list(f"{language}-frequency")
    # An edit cannot help once the letters before it open no word.
    reach = next((end for end in range(1, len(word)) if not frequencies.has_prefix(word[:end])), len(word) + 1)
    listed = [other for other in _edits(word, _alphabet(language), reach) if frequencies.get(other)]
    zipf, best = max(((lexicon(language).zipf(other), other) for other in listed), default=(0.0, ""))
    return best if zipf >= _LEAST_INTENDED_ZIPF and best != word else None


def _alphabet(language: str) -> str:
    return _ALPHABETS.get(PROFILES[language].script, "") if language in PROFILES else ""


def _among(known: Container[str], spellings: Iterator[str], weight: float) -> list[Key]:
    held = {spelling for spelling in spellings if spelling in known and len(spelling) >= _SHORTEST}
    return [Key(spelling, weight, "spelling") for spelling in sorted(held)]


def _edits(word: str, alphabet: str, reach: int = _LONGEST + 1) -> Iterator[str]:
    """Every spelling at one deletion, transposition, substitution or insertion (Damerau 1964).

    The first letter is seldom wrong, and another one makes another name: Karin, Marin.
    """
    for at in range(min(reach, len(word) + 1)):
        head, tail = word[:at], word[at:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        if at:
            rest = tail[1:]
            yield head + rest
            yield from [head + letter + tail for letter in alphabet]
            yield from [head + letter + rest for letter in alphabet]


def _slips(word: str) -> Iterator[str]:
    """The commonest mistakes: letters swapped, doubled or not doubled, and a sound spelled another way."""
    for at in range(1, len(word)):
        before, letter = word[at - 1], word[at]
        yield word[: at - 1] + letter + before + word[at + 1 :]
        yield word[:at] + word[at + 1 :] if letter == before else word[:at] + letter + word[at:]
    for written, others in _sound_alikes().items():
        at = word.find(written)
        while at >= 0:
            yield from [word[:at] + other + word[at + len(written) :] for other in others]
            at = word.find(written, at + 1)


@lru_cache(maxsize=1)
def _sound_alikes() -> dict[str, list[str]]:
    alikes: dict[str, list[str]] = {}
    for group in map(str.split, _ALIKE):
        for written in group:
            alikes.setdefault(written, []).extend(other for other in group if other != written)
    return alikes
