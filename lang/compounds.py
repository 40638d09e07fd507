"""Split a German or Dutch compound into its words."""

from __future__ import annotations

from functools import lru_cache

from .lexicon import Lexicon

_SHORTEST_PART = 3
_LONGEST_PART = 18
_LONGEST_COMPOUND = 64
_LINKS = ("", "s", "n", "e", "en", "es")
# In Zipf units. Each part must be this common to pay for itself, which keeps names from falling into syllables.
_COST_OF_A_PART = 7.0
_COST_OF_A_SHORT_PART = 1.0
_COMMON_WORD = 4.7


def compound_parts(word: str, zipf: float, language: Lexicon) -> tuple[str, ...]:
    """The stems of a folded word's parts, or nothing if it is one word.

    A word is split only into words that are on average commoner than itself (Koehn and Knight, 2003).
    """
    if "parts" not in language.profile.lists or not 7 <= len(word) <= _LONGEST_COMPOUND or zipf >= _COMMON_WORD:
        return ()
    parts = _best_split(word, language)[1]
    if not parts or sum(frequency for _, frequency in parts) / len(parts) <= zipf:
        return ()
    return tuple(stem for part, frequency in parts for stem in _stems(part, frequency, language))


def _stems(part: str, zipf: float, language: Lexicon) -> tuple[str, ...]:
    return language.row("parts", part).split()[1], *compound_parts(part, zipf, language)


_Split = tuple[float, tuple[tuple[str, float], ...]]
_NO_SPLIT: _Split = (float("-inf"), ())


def _best_split(word: str, language: Lexicon) -> _Split:
    best = _NO_SPLIT
    for end in range(_SHORTEST_PART, min(len(word) - _SHORTEST_PART, _LONGEST_PART) + 1):
        score, first = _as_one_part(word[:end], language)
        if first:
            for link in filter(lambda link: word.startswith(link, end), _LINKS):
                rest_score, rest = _best_reading(word[end + len(link) :], language)
                best = max(best, (score + rest_score - 0.2 * len(link), first + rest)) if rest else best
    return best


@lru_cache(maxsize=1024)
def _best_reading(rest: str, language: Lexicon) -> _Split:
    return max(_as_one_part(rest, language), _best_split(rest, language))


def _as_one_part(part: str, language: Lexicon) -> _Split:
    row = language.row("parts", part)
    if not row:
        return _NO_SPLIT
    zipf = int(row[:2]) / 10
    return zipf - _COST_OF_A_PART - _COST_OF_A_SHORT_PART * (len(part) == _SHORTEST_PART), ((part, zipf),)
