"""Names: when two are the same, which may be declared, and whether a text mentions one."""

from __future__ import annotations

import unicodedata
from functools import lru_cache

from ..lang import fold, name_form
from ..model.limits import NAME_CHARS
from .guessing import Guess, guess, is_german
from .patterns import MARKS, QUOTED, SINGLE_QUOTED, UNSPACED, blanked, compiled, word_set

__all__ = [
    "Guess",
    "folded_name_key",
    "guess",
    "invalid_name",
    "loose_key",
    "mention_keys",
    "mentions",
    "name_key",
    "old_name_key",
    "only_quoted",
]

_OLD_EDGES = " .,;:!?'\"«»“”„"
_EDGES = _OLD_EDGES + "‘’"

_NOT_NAMES = (
    (r"://|^www\.", "it is a URL"),
    (r"^(?:[/\\]|~[/\\]|\.\.?[/\\]|[A-Za-z]:[/\\])|^\S*(?:\\|/\S*/|/\S*\.[a-z]+$|/$)", "it is a path"),
    (r"^\d+(?:\.\d+){3}\b|^\[?[\da-fA-F]{0,4}(?::[\da-fA-F]{0,4}){2,7}(?:$|[\]/%])", "it is an IP address"),
    (r"=", "it is an assignment"),
    (r"^--?[^\W\d]", "it is a command-line flag"),
    (r"[,，、]", "it is a list; send each name on its own"),
)

_LETTER = rf"(?:[^\W_{UNSPACED}]|[{MARKS}])"
# A unit is a word, one character of an unspaced script, or a pause that no name runs across.
_UNIT = (
    rf"(?:(?<![\w.])\.(?=[A-Za-z]))?{_LETTER}+(?:\.{_LETTER}+|(?<=n)['’]t\b)*(?:\+\+|#(?!\w))?"
    rf"|[{UNSPACED}]|[,;!?\n|。、]|(?<=\w{{3}})(?<!Prof)(?<!Mrs)\.(?=\s)"
)
_PAUSES = frozenset(",;!?\n|。、.")
_PAUSE = "|"
_READ_CHARS = 4000
_LONGEST_IN_WORDS = 6
_LONGEST_IN_CHARACTERS = 16

# In lower case these are grammar, whoever is called Will or works in IT.
_NAMES_ONLY_IN_CAPITALS = word_set("will may can it us who an do he so on in as at the are was one my me no")

# What Korean, Bengali and Arabic write onto a name.
_ENDINGS = (
    r"(?<=[가-힣]{2})(?:씨|님)?(?:에게서|에게|한테|에서|께서|으로|이랑|하고|부터|까지|입니다|이다|[은는이가을를의와과도에로랑께만씨님])"
    r"[은는도의]?$|(?<=[\u0980-\u09ff]{2})(?:য়ের|ের|কে|তে|য়|র|ে)$"
)
_BEGINNINGS = r"^(?:و[بل]?|[بلف])(?=[\u0621-\u064a]{3})"


def name_key(name: str) -> str:
    """A name's identity in the file, which other writers compute alike.

    >>> name_key("«Harbor-Lamp»"), name_key(".NET")
    ('harbor lamp', '.net')
    """
    spaced = _spaced(name).replace("ё", "е")
    key = spaced.strip(_EDGES)
    edge = spaced[: len(spaced) - len(spaced.lstrip(_EDGES))]
    return "." + key if edge.endswith(".") and not edge.endswith("..") and key[:1].isalnum() else key


def old_name_key(name: str) -> str:
    """The key as early writers made it; their tombstones still hold it."""
    return _spaced(name).strip(_OLD_EDGES)


def folded_name_key(name: str) -> str:
    """The key without accents or variant characters: the third form that a tombstone holds."""
    return fold(name_key(name))


def loose_key(name: str) -> str:
    """One key for every spelling and grammatical case of a name.

    >>> loose_key("Zoë Müller") == loose_key("zoe-muller")
    True
    """
    return " ".join(map(_form, _units(name))).strip(_PAUSE + " ") or name_key(name)


def invalid_name(name: str) -> str | None:
    """Why a name cannot be declared, as a clause that does not repeat it."""
    name = name.strip()
    if not 2 <= len(name) <= NAME_CHARS:
        return f"a name has 2 to {NAME_CHARS} characters"
    if not any(map(str.isalpha, name)):
        return "it has no letter"
    if any(unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") for character in name):
        return "it holds a line break or a control character"
    return next((reason for pattern, reason in _NOT_NAMES if compiled(pattern).search(name)), None)


def mention_keys(text: str) -> set[str]:
    """The loose key of every stretch of the text that could be a name."""
    return _span_keys(text[:_READ_CHARS], _LONGEST_IN_WORDS, _LONGEST_IN_CHARACTERS)


def mentions(text: str, name: str) -> bool:
    """Whether the name stands in the text as whole words, in any spelling or case.

    >>> mentions("Tobias’s flat", "tobias"), mentions("Annabel's flat", "Anna")
    (True, False)
    """
    wanted = loose_key(name)
    if wanted not in _NAMES_ONLY_IN_CAPITALS and f" {wanted} " in f" {loose_key(text)} ":
        return bool(wanted)
    if wanted not in _NAMES_ONLY_IN_CAPITALS and text.isascii() and not is_german(text):
        return False
    length = wanted.count(" ") + 1
    return wanted in _span_keys(text, length, length)


def only_quoted(text: str, name: str) -> bool:
    """Whether the text mentions the name, but never outside quotation marks."""
    # Title marks are not ordinary quotes: what stands in them is a name.
    unmarked = text.replace("《", " ").replace("》", " ")
    return mentions(text, name) and not mentions(blanked(unmarked, f"{QUOTED}|{SINGLE_QUOTED}"), name)


def _spaced(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("-", " ").replace("_", " ").split())


def _units(text: str) -> list[str]:
    return compiled(_UNIT).findall(unicodedata.normalize("NFKC", text))


@lru_cache(maxsize=20_000)
def _form(unit: str) -> str:
    if unit in _PAUSES:
        return _PAUSE
    return unit.lower() if unit.isascii() else name_form(unit.replace("’", "'").capitalize()) or unit


def _span_keys(text: str, most_words: int, most_characters: int) -> set[str]:
    units = _units(text)
    forms = [_form(unit) for unit in units]
    german = is_german(text)
    affixed = german or not text.isascii()
    keys: set[str] = set()
    for start, first in enumerate(units):
        if first in _PAUSES:
            continue
        unspaced = affixed and compiled(f"[{UNSPACED}]").search("".join(units[start : start + 3]))
        span = ""
        for end in range(start, min(len(units), start + (most_characters if unspaced else most_words))):
            if forms[end] == _PAUSE:
                break
            if affixed:
                keys.update(span + bare for bare in _without_ending(units[end], german=german))
            span += forms[end]
            if end > start or first not in _NAMES_ONLY_IN_CAPITALS:
                keys.add(span)
            span += " "
    if affixed:
        keys.update([compiled(_BEGINNINGS).sub("", key) for key in keys if "\u0621" <= key[0] <= "\u064a"])
    return keys


def _without_ending(word: str, *, german: bool) -> list[str]:
    """The names that a word may be a case of: Annas, 민수는."""
    if german and word.istitle() and word.endswith("s"):
        return [_form(word[:-1])]
    if word[0] < "\u0980":
        return []
    endings = compiled(_ENDINGS)
    return [_form(word[:cut]) for cut in range(2, len(word)) if endings.match(word, cut)]
