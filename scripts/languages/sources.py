"""The packages that the lists are read from, each imported only by the builders that need it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from ...lang.folding import fold, tidy
from ...lang.profiles import PROFILES
from ...lang.tokens import Kind, tokenise


def package_text(package: str, path: str) -> str:
    return Path(str(distribution(package).locate_file(path))).read_text(encoding="utf-8")


@lru_cache(maxsize=1)
def ranked_words(code: str) -> dict[str, float]:
    """wordfreq's words in the language's script, spelled as the analyser does, by falling share of all text."""
    import wordfreq

    profile = PROFILES[code]
    shares: dict[str, float] = {}
    for word, share in list(wordfreq.get_frequency_dict(code).items())[:200_000]:
        tokens = tokenise(word)
        is_one_word = len(tokens) == 1 and tokens[0].text == word and tokens[0].kind in (Kind.WORD, Kind.RUN)
        if is_one_word and tokens[0].script == profile.script:
            spelling = fold(word) if tokens[0].kind is Kind.RUN else profile.lower(tidy(word))
            if spelling and " " not in spelling:
                shares[spelling] = shares.get(spelling, 0) + share
    return dict(sorted(shares.items(), key=lambda item: (-item[1], item[0])))


@lru_cache(maxsize=1)
def dictionary(code: str) -> Mapping[str, str]:
    """simplemma's forms and their lemmas; empty if it lacks the language."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES, DefaultDictionaryFactory

    if code not in SUPPORTED_LANGUAGES:
        return {}
    forms: Mapping[str, str] = DefaultDictionaryFactory(cache_max_size=1).get_dictionary(code)
    return forms


def is_in_dictionary(word: str, code: str) -> bool:
    if code == "ru":
        return bool(russian_morphology().word_is_known(word))
    spellings = (word, word.capitalize(), word.replace("ss", "ß"), word.replace("ss", "ß").capitalize())
    return any(spelling in dictionary(code) for spelling in spellings)


@cache
def russian_morphology() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()
