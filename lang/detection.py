"""Which language a text is in, among those that share a script, and which a word of it is in."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from .folding import tidy
from .lexicon import languages_in, lexicon
from .tokens import Kind, Token

# All in Zipf units, so that one unit is odds of ten to one.
_UNLISTED = 1.8
_RARE = 3.0
_COMMON = 4.8
_EXPECTED = 2.0  # The head start of a language that the store is known to hold.
_FOREIGN = 1.5  # How much commoner a word must be elsewhere to be read as a loan.
_PLAUSIBLE = 0.7

_NAME_WEIGHT = 0.3
_WORDS_JUDGED = 60


class Setting(NamedTuple):
    """What the words of one script in one text are read against."""

    language: str
    open_minded: bool = False  # Whether the text has given reason to look at the other languages' lists.
    query: bool = False
    held: tuple[str, ...] = ()  # For a query, the store's languages in this script.


def detect(script: str, tokens: Sequence[Token], expected: Collection[str], query: bool) -> Setting:
    """Take the language in which the words are likeliest, favouring the `expected` ones."""
    candidates = languages_in(script)
    if len(candidates) <= 1:
        return Setting(candidates[0] if candidates else "", query=query)
    favoured = tuple(code for code in candidates if code in expected) or candidates[:1]
    held = favoured if query else ()
    if script == "CJK":
        return Setting(_chinese_or_japanese(tokens, favoured), False, query, held)
    words = [token.text for token in tokens if token.kind is Kind.WORD][:_WORDS_JUDGED]
    if not words or (favoured == candidates[:1] and _fits_first_language(words, script)):
        return Setting(favoured[0], False, query, held)
    scores = [_EXPECTED * (code in favoured) for code in candidates]
    for position, word in enumerate(words):
        weight = _NAME_WEIGHT if position and word[0].isupper() else 1.0
        scores = [score + weight * zipf for score, zipf in zip(scores, _frequencies(word, script), strict=True)]
    return Setting(candidates[scores.index(max(scores))], True, query, held)


def word_languages(word: str, setting: Setting) -> list[str]:
    """The languages to read a word in, the likeliest first: its text's, and those it may be borrowed from."""
    home = lexicon(setting.language)
    candidates = languages_in(home.profile.script)
    spelling, zipf = home.spelling(word)
    if len(candidates) <= 1 or spelling in home.function_words:
        return [setting.language]
    languages = [setting.language]
    if setting.open_minded or (not zipf and not word.isascii()):
        frequencies = _frequencies(word, home.profile.script)
        best = max(frequencies)
        if best >= max(zipf + _FOREIGN, _RARE):
            # A capitalised word is more often a name that another language happens to know.
            languages.insert(1 if word[0].isupper() and zipf else 0, candidates[frequencies.index(best)])
    for code in setting.held:
        if code not in languages and (zipf < _RARE or lexicon(code).zipf(word) >= zipf - _PLAUSIBLE):
            languages.append(code)
    return languages


def _chinese_or_japanese(tokens: Sequence[Token], favoured: tuple[str, ...]) -> str:
    has_kana = any("ぁ" <= letter <= "ヺ" or "ｦ" <= letter <= "ﾝ" for token in tokens for letter in token.text)
    # Japanese goes without kana only for a word or two.
    short = sum(len(token.text) for token in tokens) <= 8
    return "ja" if has_kana or (short and favoured == ("ja",)) else "zh"


def _fits_first_language(words: list[str], script: str) -> bool:
    """Judge by its own list alone, so that a store in English never loads the others."""
    return sum(_support(word, script) for word in words) > 0


@lru_cache(maxsize=20_000)
def _support(word: str, script: str) -> float:
    first = lexicon(languages_in(script)[0])
    spelling, zipf = first.spelling(word)
    if spelling in first.function_words:
        return 0.5 if spelling in _other_function_words(script) else 2
    if word[0].isupper() and zipf < _COMMON:
        return 0.1 if zipf >= _RARE + 1 else -0.1
    if zipf < _COMMON and spelling in _other_function_words(script):
        return -3
    if not word.isascii():
        return -2
    return 1 if zipf >= _RARE + 1 else 0.3 if zipf >= _RARE else -0.3 if zipf else -1.2


@cache
def _other_function_words(script: str) -> frozenset[str]:
    return frozenset().union(*(lexicon(code).function_words for code in languages_in(script)[1:]))


@lru_cache(maxsize=20_000)
def _frequencies(word: str, script: str) -> tuple[float, ...]:
    return tuple(_likelihood(word, code) for code in languages_in(script))


def _likelihood(word: str, code: str) -> float:
    language = lexicon(code)
    spelling, zipf = language.spelling(word)
    # Accents that the list does not know speak against the language, and missing ones a little.
    if spelling != language.profile.lower(tidy(word)):
        zipf -= 0.5 if word.isascii() else 2
    return max(zipf, _UNLISTED)
