"""Synonyms, kinds and opposites from Princeton WordNet's database files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj"}
_SENSES = 3
_LEVELS = 3


@dataclass(frozen=True)
class Synset:
    words: list[str]
    links: dict[str, list[str]]  # From WordNet's pointer symbol to the ids of other synsets.


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._synsets: dict[str, Synset] = {}
        self._senses: dict[str, list[str]] = defaultdict(list)
        for letter, name in _PARTS_OF_SPEECH.items():
            for fields in _records(folder / f"data.{name}"):
                self._synsets[letter + fields[0]] = _synset(fields)
            for fields in _records(folder / f"index.{name}"):
                self._senses[fields[0]] += [letter + offset for offset in fields[-int(fields[2]) :][:_SENSES]]

    def __contains__(self, word: str) -> bool:
        return word in self._senses

    def synonyms(self, word: str) -> set[str]:
        return {other for sense in self._senses.get(word, ()) for other in self._words([sense])}

    def relatives(self, word: str) -> set[str]:
        """Words of the same root, and adjectives with their nouns: tooth, dental."""
        return self._words(self._follow(self._senses.get(word, []), "+", "\\", "=", "&"))

    def opposites(self, word: str) -> set[str]:
        return self._words(self._follow(self._senses.get(word, []), "!"))

    def classes(self, word: str) -> set[str]:
        """What the word is a kind or an instance of, a few levels up."""
        found: set[str] = set()
        senses = self._senses.get(word, [])
        for _ in range(_LEVELS):
            senses = self._follow(senses, "@", "@i")
            found |= self._words(senses)
        return found

    def _follow(self, senses: list[str], *pointers: str) -> list[str]:
        links = (self._synsets[sense].links.get(pointer, ()) for sense in senses for pointer in pointers)
        return [target for targets in links for target in targets if target in self._synsets]

    def _words(self, senses: list[str]) -> set[str]:
        """The words that have one of these among their common senses."""
        return {word for sense in senses for word in self._synsets[sense].words if sense in self._senses.get(word, ())}


def _records(path: Path) -> Iterator[list[str]]:
    return (line.partition("|")[0].split() for line in path.read_text().splitlines() if not line.startswith(" "))


def _synset(fields: list[str]) -> Synset:
    words_end = 4 + 2 * int(fields[3], 16)
    links = defaultdict(list)
    for at in range(words_end + 1, words_end + 1 + 4 * int(fields[words_end]), 4):
        pointer, offset, letter = fields[at : at + 3]
        links[pointer].append(letter.replace("s", "a") + offset)
    return Synset([word.lower().partition("(")[0] for word in fields[4:words_end:2]], links)
