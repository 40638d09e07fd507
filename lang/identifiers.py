"""The keys of a number, address, path, version or name from code: whole, joined up, and in parts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from .detection import Setting
from .folding import fold, tidy
from .lexicon import Lexicon, lexicon
from .terms import Key, Reading, distinct, key_text
from .words import stem_of

_MOST_KEYS = 32
_SAME_THING = 0.95
_UNKNOWN_NUMBER = 2.5
_NUMBER_ZIPF = {1: 5.5, 2: 4.7, 3: 3.7, 4: 3.5}  # By its length; about what English text has.

# From the widest cut to the finest. A dot between digits is never cut, so an address or a version stays whole.
_CUTS = (
    r"[/\\@]+|:(?!\d)",
    r":",
    r"(?<!\d)\.|\.(?!\d)",
    r"[-_&'+#]+",
    r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)",
)
_TIME = r"\d\d?:\d\d(?::\d\d)?"
_SAME_THING_WRITTEN_AS = (
    (r"^v(?=\d+(?:\.\d|$))", ""),  # v1.2.3
    (r"(?<=\d),(?=\d)", ""),  # 1,000
    (r"^0(?=\d(?::\d\d)?$)", ""),  # 09:15
    (r"(?<=\d)(?:st|nd|rd|th)$", ""),  # 14th
    (r"^(?:https?://)?(?:www\.)?", ""),
    (r"(?<!\d)[-_.]+|[-_.]+(?!\d)", ""),  # pve02, nodejs, and max_retry as maxRetry
)


@lru_cache(maxsize=4096)
def read_identifier(typed: str, setting: Setting) -> Reading:
    language = lexicon(setting.language)
    plain = re.sub("'s$", "", tidy(typed))
    word = key_text(fold(plain))
    keys = [Key(word, 1.0, "exact")]
    keys += [Key(variant, _SAME_THING, "form") for variant in _variants(word)]
    if word.isalpha():  # JavaScript, iPhones
        keys.append(Key(stem_of(plain, language), 0.9, "form"))
    if not re.fullmatch(_TIME, word):
        for part in _parts(plain):
            keys += _part_keys(part, len(word), language)
    zipf = _NUMBER_ZIPF.get(len(word), _UNKNOWN_NUMBER) if word.isdecimal() else language.zipf(plain)
    function = word in language.function_words
    return Reading(word, distinct(keys)[:_MOST_KEYS], zipf, function, True, typed[0].isupper(), language.code, word)


def _variants(word: str) -> Iterator[str]:
    if not word.isdecimal() or word.startswith("0"):
        for pattern, replacement in _SAME_THING_WRITTEN_AS[: -1 if re.search(r"[/\\@:]", word) else None]:
            yield re.sub(pattern, replacement, word)


def _parts(identifier: str) -> list[str]:
    """The pieces at each fineness: a@b.c-d gives a, b.c-d, b, c-d, c and d."""
    parts: dict[str, None] = {}
    pieces = [identifier]
    if not identifier.isdecimal():
        for cut in _CUTS:
            pieces = [part for piece in pieces for part in re.split(cut, piece) if part]
            parts |= dict.fromkeys(pieces)
    return [part for part in parts if part != identifier]


def _part_keys(part: str, whole_length: int, language: Lexicon) -> Iterator[Key]:
    word = key_text(fold(part))
    if (len(word) == 1 and word.isalpha()) or word in language.function_words:
        return
    weight = round(0.25 + 0.5 * min(1, len(word) / whole_length), 2)
    yield Key(word, weight, "part")
    if word.isalpha():
        yield Key(stem_of(part, language), weight, "part")
    elif not word.isdecimal():
        yield from (Key(variant, weight, "part") for variant in _variants(word))
