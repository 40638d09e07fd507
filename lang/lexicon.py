"""What is known of one language's words: its profile, its lists and its stemmer, each loaded on first use."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from importlib import import_module
from importlib.util import find_spec

from ..data import word_list
from .folding import fold, tidy
from .profiles import PROFILES, Profile

LITERAL = "="  # In a list of lemmas, marks a name: it is its own key, since stemming would join Аня and Анна.
_WITH_STRANGE_ACCENTS = 3.0  # French thé is not as common in English as "the".


class Lexicon:
    """Its methods take a word as `spelling` returns it."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.code = profile.code
        self.spelling = lru_cache(maxsize=256)(self._spelling)  # Reading one word asks for it several times.

    def _spelling(self, typed: str) -> tuple[str, float]:
        """The word in lower case with the accents it was typed without, and its Zipf frequency.

        A row of the frequency list is a folded word, then each spelling of it after its frequency in tenths:
        `te<TAB>66 48té`.
        """
        word = self.profile.lower(tidy(typed))
        folded = fold(word)
        row = self.row("frequency", folded)
        if len(row) <= 2:
            zipf = int(row or 0) / 10
            return word, zipf if word == folded else min(zipf, _WITH_STRANGE_ACCENTS)
        spellings = {entry[2:] or folded: int(entry[:2]) / 10 for entry in row.split()}
        if word not in spellings:
            word = next(iter(spellings))
        return word, spellings[word]

    def zipf(self, word: str) -> float:
        return self.spelling(word)[1]

    def stem(self, word: str) -> str:
        """A key: the folded stem, or the word itself where too little of it would be left."""
        if word.startswith(LITERAL):
            return word[1:]
        stem = fold(self._stemmer(word))
        return stem if len(stem) >= 2 else fold(word)

    def lemmas(self, word: str) -> list[str]:
        """The dictionary forms that the stemmer alone would not reach, the likeliest first."""
        lemmas = self.row("lemmas", word).split()
        if not lemmas and self.profile.guess_lemmas and word not in self.function_words:
            for guess in self.profile.guess_lemmas(word, self.zipf):
                guess = self.spelling(guess)[0]
                lemmas += [*self.row("lemmas", guess).split(), guess]
        return list(dict.fromkeys(lemmas))

    def row(self, kind: str, key: str) -> str:
        """The value of `key` in one of the language's lists; empty if either is missing."""
        return word_list(f"{self.code}-{kind}").get(key) or "" if kind in self.profile.lists else ""

    @cached_property
    def function_words(self) -> frozenset[str]:
        return self.self_words | self._words(self.profile.function_words)

    @cached_property
    def self_words(self) -> frozenset[str]:
        return self._words(self.profile.self_words)

    @cached_property
    def endings(self) -> frozenset[str]:
        return frozenset(self.profile.endings.split())

    @cached_property
    def namesakes(self) -> frozenset[str]:
        return frozenset(self.profile.namesakes.split())

    @cached_property
    def _stemmer(self) -> Callable[[str], str]:
        stemmer = self.profile.stemmer
        return _snowball(stemmer) if isinstance(stemmer, str) else stemmer or str

    def _words(self, listed: str) -> frozenset[str]:
        return frozenset(self.profile.lower(tidy(listed)).split())


@cache
def lexicon(code: str) -> Lexicon:
    """A language's lexicon. For a code without a profile it knows nothing, so words match only as they are."""
    return Lexicon(PROFILES.get(code) or Profile(code="", script="", lists=()))


@cache
def languages_in(script: str) -> tuple[str, ...]:
    return tuple(code for code, profile in PROFILES.items() if profile.script == script)


@cache
def has_stemmer() -> bool:
    """Hermes 0.19 installs no plugin's dependencies. Until someone does, words match as they are."""
    return any(map(find_spec, ("Stemmer", "snowballstemmer")))


def _snowball(algorithm: str) -> Callable[[str], str]:
    if not has_stemmer():
        return str
    try:
        from Stemmer import Stemmer

        stemmer = Stemmer(algorithm, 0)
    except (ImportError, KeyError):
        # The same algorithm in pure Python. By its module, since the package's own factory defers to PyStemmer.
        stemmer = getattr(import_module(f"snowballstemmer.{algorithm}_stemmer"), f"{algorithm.title()}Stemmer")()
    lock = threading.Lock()  # A stemmer keeps the word it is working on.

    def stem(word: str) -> str:
        with lock:
            return str(stemmer.stemWord(word))

    return stem
