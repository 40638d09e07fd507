"""What a text is analysed into. Named tuples, since a frozen dataclass takes several times as long to make."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

LONGEST_KEY = 100


class Key(NamedTuple):
    """One way for a word to meet another."""

    text: str  # Holds no white space or control character.
    weight: float  # What a match is worth, 0..1.
    kind: str  # exact, form, part or root; a query may gain spelling, related and translation.


class Term(NamedTuple):
    """One word of a text."""

    word: str  # Folded.
    start: int  # Offsets into the text as it was given.
    end: int
    keys: tuple[Key, ...]  # The heaviest first; no text twice.
    zipf: float  # How common the word is: log10 of its uses in a billion words, or 0 if no list knows it.
    function: bool  # A pronoun, question word, auxiliary or particle: it names no subject.
    identifier: bool  # A number, address, path or name from code, which means something only as it is spelled.
    capitalised: bool
    language: str = ""  # The language it was read in; empty for a script without a profile.
    stem: str = ""  # The key that all its forms share in that language.


class Analysis(NamedTuple):
    """A text's words, in order, and the language of most of them."""

    terms: tuple[Term, ...]
    language: str


class Reading(NamedTuple):
    """What a word is wherever it stands, and so what can be cached of a term."""

    word: str
    keys: tuple[Key, ...]
    zipf: float
    function: bool
    identifier: bool
    capitalised: bool
    language: str
    stem: str

    def at(self, start: int, end: int) -> Term:
        return Term(self.word, start, end, *self[1:])


def key_text(folded: str) -> str:
    """Some characters fold to several words, and some words have no end."""
    return "".join(folded.split())[:LONGEST_KEY]


def distinct(keys: Iterable[Key]) -> tuple[Key, ...]:
    """Keep the heaviest key of each text, heaviest first."""
    best: dict[str, Key] = {}
    for key in sorted(keys, key=lambda key: -key.weight):
        if key.text:
            best.setdefault(key.text, key)
    return tuple(best.values())
