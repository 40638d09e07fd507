"""The English keys that the lists lead to, and the rows that hold them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from ...lang import Term, read_word
from ...lang.meaning import PHRASE_JOINER
from .encoder import Embedded

# Below this cosine, two words with one stem mean different things: animal and anime, train and training.
SAME_MEANING = 0.6


@cache
def english(word: str) -> Term:
    return read_word(word, "en")


class EnglishKeys:
    """A word's key is its stem, or the word itself if it means something else than the stem's main word."""

    def __init__(self, embedded: Embedded) -> None:
        self._keys: dict[str, str] = {}
        self.main_words: dict[str, int] = {}  # From a key to a row of `embedded`, the most frequent first.
        self._plurals: dict[str, str] = {}
        vectors = embedded.vectors
        by_stem = defaultdict(list)
        for row, word in enumerate(embedded.words):
            if len(word) > 1 and word.isascii() and not english(word).function:
                by_stem[english(word).stem].append(row)
        for stem, rows in by_stem.items():
            common = [row for row in rows if row < 5 * rows[0] + 3000]
            main = next((row for row in common if embedded.words[row] == stem), rows[0])
            self.main_words[stem] = main
            for row in rows:
                word = embedded.words[row]
                singular = word.removesuffix("ies") + "y" if word.endswith("ies") else word.removesuffix("s")
                if singular not in (word, stem) and self._keys.get(singular) == singular:
                    self._keys[word], self._plurals[singular] = singular, word
                elif word == stem or _is_inflected(word) or vectors[row] @ vectors[main] >= SAME_MEANING:
                    self._keys[word] = stem
                else:
                    self._keys[word] = word
                    self.main_words[word] = row
        self.main_words = dict(sorted(self.main_words.items(), key=lambda entry: entry[1]))

    def __getitem__(self, word: str) -> str:
        if PHRASE_JOINER in word:
            return PHRASE_JOINER.join(english(part).stem for part in word.split(PHRASE_JOINER))
        return self._keys.get(word) or english(word).stem

    def with_plural(self, key: str) -> list[str]:
        """A key that is a whole word does not cover its plural, as a stem does."""
        return [key, self._plurals[key]] if key in self._plurals else [key]


def _is_inflected(word: str) -> bool:
    return word.endswith(("s", "ed")) and not word.endswith("ss")


def row_of(weights: Mapping[str, float], step: int = 5) -> str:
    """Weights are rounded to `step` percent, which makes the lists a third smaller."""
    groups = defaultdict(list)
    for key, weight in weights.items():
        groups[round(100 * weight / step) * step].append(key)
    return ",".join(f"{percent} {' '.join(groups[percent])}" for percent in sorted(groups, reverse=True))
