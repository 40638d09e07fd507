"""Words in Chinese, Japanese, Korean and Thai, cut out by dictionary.

A cut is a guess, and a fact and a question may be cut differently. So a fact is also indexed under every listed word
inside it, every pair of neighbouring letters and, where a letter is a word's worth, every letter.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from ..data import word_list
from .detection import Setting
from .folding import fold, is_han
from .lexicon import Lexicon, lexicon
from .terms import Key, Reading, Term, distinct, key_text
from .tokens import Token, units

_LONGEST_WORD = 12
_LONGEST_LOANWORD = 30
_ALL_WORDS = 9.0  # The Zipf frequency of a word that filled every text, so that Zipf minus this is a log probability.
_UNLISTED_LETTER = 1.0
_UNLISTED_LOANWORD = 1.0

_FORM = 0.9
_PAIR = 0.8
_LETTERS = 0.75  # Shared among the letters of a word.

_Words = list[list[tuple[int, float]]]  # For each letter, the end and the frequency of each word that starts there.


def read_run(token: Token, setting: Setting) -> Iterator[Term]:
    typed = units(token.text)
    offsets = list(accumulate(map(len, typed), initial=token.start))
    letters = [_folded(unit) for unit in typed]
    words = _listed_words(letters, lexicon(setting.language))
    pairs = [first + second for first, second in pairwise(letters)]
    for start, end in _likeliest_cut(words):
        parts: tuple[str, ...] = ()
        if not setting.query:
            inside = ("".join(letters[at:to]) for at in range(start, end) for to, _ in words[at] if to - at > 2)
            parts = (*pairs[start:end], *inside)
        elif end - start == 1:
            # A name that no list has falls into single letters, which the fact may have cut otherwise.
            parts = tuple(pairs[max(start - 1, 0) : end])
        reading = _read_among("".join(letters[start:end]), start > 0, parts, setting)
        yield reading.at(offsets[start], offsets[end])


def read_uncut(word: str, code: str) -> Reading:
    return _read(fold(word), False, Setting(code))


@lru_cache(maxsize=10_000)
def _read_among(folded: str, follows: bool, parts: tuple[str, ...], setting: Setting) -> Reading:
    reading = _read(folded, follows, setting)
    if not parts or (setting.query and reading.function):
        return reading
    return reading._replace(keys=distinct([*reading.keys, *(Key(key_text(part), _PAIR, "part") for part in parts)]))


def _listed_words(letters: list[str], language: Lexicon) -> _Words:
    words: _Words = []
    for start, piece in enumerate(letters):
        zipf, goes_on = _look_up(piece, language)
        here = [(start + 1, zipf or _UNLISTED_LETTER)]
        end = start + 1
        while goes_on and end < min(len(letters), start + _LONGEST_WORD):
            piece += letters[end]
            end += 1
            zipf, goes_on = _look_up(piece, language)
            if zipf:
                here.append((end, zipf))
        if _is_katakana(letters[start]) and not (start and _is_katakana(letters[start - 1])):
            limit = min(len(letters), start + _LONGEST_LOANWORD)
            end = next((at for at in range(start, limit) if not _is_katakana(letters[at])), limit)
            here.append((end, _UNLISTED_LOANWORD))
        words.append(here)
    return words


def _likeliest_cut(words: _Words) -> Iterator[tuple[int, int]]:
    """The path through the words with the greatest product of probabilities (Viterbi)."""
    best = [(0.0, 0)] * (len(words) + 1)
    for start in reversed(range(len(words))):
        best[start] = max((zipf - _ALL_WORDS + best[end][0], end) for end, zipf in words[start])
    start = 0
    while start < len(words):
        yield start, best[start][1]
        start = best[start][1]


@lru_cache(maxsize=20_000)
def _read(folded: str, follows: bool, setting: Setting) -> Reading:
    language, word = lexicon(setting.language), key_text(folded)
    letters = units(word)
    function = word in _function_words(language) or (follows and word in language.endings) or _is_lone_kana(word)
    # A word or two of Han may be Chinese or Japanese.
    codes = () if function else (setting.language, *setting.held)
    lemmas = [lemma for code in codes for lemma in lexicon(code).lemmas(word)]
    keys = [Key(word, 1.0, "exact"), *(Key(lemma, _FORM, "form") for lemma in lemmas)]
    if len(letters) > 1 and not (setting.query and function):
        share = round(_LETTERS / len(letters), 2)
        keys += [Key(letter, share, "part") for letter in letters if _is_word_sized(letter)]
        keys += _inner_words(letters, language) if setting.query else ()
    zipf = _look_up(word, language)[0]
    stem = (language.lemmas(word) or [word])[0]
    return Reading(word, distinct(keys), zipf, function, False, False, language.code, stem)


@cache
def _function_words(language: Lexicon) -> frozenset[str]:
    return frozenset(map(fold, language.function_words))


def _inner_words(letters: list[str], language: Lexicon) -> Iterator[Key]:
    """The pairs and the listed words inside a word, each worth its share of it."""
    for start, words in enumerate(_listed_words(letters, language)):
        for end in sorted({start + 2, *(end for end, _ in words)} - {start + 1}):
            part = "".join(letters[start:end])
            if end <= len(letters) and part not in _function_words(language):
                yield Key(part, round(_PAIR * (end - start) / len(letters), 2), "part")


@lru_cache(maxsize=50_000)
def _look_up(piece: str, language: Lexicon) -> tuple[float, bool]:
    """Its frequency as a word, and whether a word starts with it."""
    if "frequency" not in language.profile.lists:
        return 0.0, False
    frequencies = word_list(f"{language.code}-frequency")
    if not frequencies.has_prefix(piece):
        return 0.0, False
    return int(frequencies.get(piece) or 0) / 10, True


@lru_cache(maxsize=10_000)
def _folded(unit: str) -> str:
    return key_text(fold(unit))


def _is_word_sized(letter: str) -> bool:
    return is_han(letter[0]) or "가" <= letter[0] <= "힣"


def _is_katakana(letter: str) -> bool:
    return "ァ" <= letter <= "ー"


def _is_lone_kana(word: str) -> bool:
    return len(word) == 1 and "ぁ" <= word <= "ー"
