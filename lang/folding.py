"""One spelling for the ways of writing a word that a reader takes as the same."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable

from ..data import word_list

_CACHED_CHARACTERS = 30_000
_QUOTES = dict.fromkeys("’‘ʼʻ′`´＇", "'") | dict.fromkeys("‐‑−", "-")
# Letters that Unicode does not decompose, and letters that writers of a script use for one another.
_LETTERS = {
    "ı": "i",
    "ł": "l",
    "ø": "o",
    "đ": "d",
    "ð": "d",
    "ħ": "h",
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    "ё": "е",
    "أ": "ا",
    "إ": "ا",
    "آ": "ا",
    "ٱ": "ا",
    "ى": "ي",
    "ی": "ي",
    "ة": "ه",
    "ک": "ك",
    "\u0901": "\u0902",  # Devanagari's two signs for a nasal vowel.
}
_OPTIONAL_MARKS = (
    range(0x0300, 0x0370),  # Accents that no letter took up, such as Russian stress.
    range(0x0591, 0x05C8),  # Hebrew points.
    range(0x093C, 0x093D),  # The Devanagari nukta.
    range(0x1AB0, 0x1B00),
    range(0x1DC0, 0x1E00),
    range(0x20D0, 0x2100),
)
_DECORATIONS = (
    range(0x0610, 0x061B),  # Arabic honorifics, the tatweel and vowel marks.
    range(0x0640, 0x0641),
    range(0x064B, 0x0660),
    range(0x0670, 0x0671),
    range(0xFE00, 0xFE10),  # Variation selectors.
    range(0xE0100, 0xE01F0),
)


class CharacterMap(dict[int, str]):
    """A table for `str.translate` that works each character out when it first meets it."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        result = self._rule(chr(code))
        if len(self) < _CACHED_CHARACTERS:
            self[code] = result
        return result


def fold(text: str) -> str:
    """Drop case, accents, width, vowel marks and invisible characters; write Traditional Chinese as Simplified.

    >>> fold("Ｚoë’s Straße"), fold("Ёлка"), fold("電腦")
    ("zoe's strasse", 'елка', '电脑')
    """
    if text.isascii():
        return text.lower().replace("`", "'")
    return tidy(text).casefold().translate(_FOLDED)


def tidy(text: str) -> str:
    """Settle Unicode forms and drop decoration, but keep the case and the accents that a stemmer reads."""
    if text.isascii():
        return text
    # Normalising is quadratic in a run of combining marks, so long texts go in slices.
    plain = text.translate(_TIDIED)
    if len(plain) <= 256:
        return unicodedata.normalize("NFKC", plain)
    return "".join(unicodedata.normalize("NFKC", piece) for piece in _slices(plain))


def _slices(text: str) -> list[str]:
    """Cut about every 200 characters, before an ASCII character or a letter where there is one."""
    cuts = [0]
    while len(text) - cuts[-1] > 256:
        near = range(cuts[-1] + 200, cuts[-1] + 256)
        cuts.append(next((at for at in near if _starts_a_letter(text[at])), near.stop))
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]


def _starts_a_letter(character: str) -> bool:
    joins_backwards = "\u1160" <= character <= "\u11ff" or character in "\uff9e\uff9f"
    return not joins_backwards and unicodedata.category(character)[0] != "M"


def is_han(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" or "\uf900" <= character <= "\ufaff" or ord(character) >> 17 == 1


def _tidied(character: str) -> str:
    code = ord(character)
    if unicodedata.category(character) == "Cf" or any(code in marks for marks in _DECORATIONS):
        return ""
    return str(unicodedata.decimal(character)) if character.isdecimal() else _QUOTES.get(character, character)


def _folded(character: str) -> str:
    if is_han(character):
        return word_list("zh-simplified").get(character) or character
    if any(ord(character) in marks for marks in _OPTIONAL_MARKS):
        return ""
    if character < "\u0400" or "\u1e00" <= character < "\u2000":  # Latin and Greek; й is a letter of its own.
        character = unicodedata.normalize("NFD", character)[0]
    elif "\u0900" <= character < "\u0980":
        character = unicodedata.normalize("NFD", character).replace("\u093c", "")
    return _LETTERS.get(character) or _tidied(character)


_TIDIED = CharacterMap(_tidied)
_FOLDED = CharacterMap(_folded)
