"""Cut a text into words, identifiers and runs of unspaced script."""

from __future__ import annotations

import re
import unicodedata
from enum import Enum
from functools import cache
from typing import NamedTuple

from .folding import CharacterMap, is_han, tidy

LONGEST_TOKEN = 200
_CUT_BY_DICTIONARY = {"CJK": "H", "HANGUL": "K", "THAI": "T", "LAO": "T", "KHMER": "T", "MYANMAR": "T"}
_KANA_AND_SIGNS = ("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")
_THAI_LEADING_VOWELS = "เแโใไ"
_LETTERS_THAT_ACT_AS_MARKS = "ะาำๅ\uff9e\uff9f\u200c\u200d\u2060\u00ad\u0640"
_ELIDED = frozenset(
    {"c", "d", "j", "l", "m", "n", "s", "t", "qu", "jusqu", "lorsqu", "puisqu"}
    | {"un", "all", "dall", "dell", "nell", "sull", "quest", "quell", "cos", "com", "dov", "qual"}
)
_CLITICS = frozenset({"s", "d", "m", "re", "ve", "ll"})

# The patterns read a text's shape, in which each character stands for its class:
#   a A  a Latin letter    b B  a letter of another spaced script    0  a digit    m  a mark    e  an emoji
#   H  Han or kana    K  Hangul    T  Thai or the like    v  a Thai vowel that is written before its consonant
_PIECE = r"(?:[aA0][aA0m]*|[bB][bBm]*)"
_JOINER = r"(?:://|:\\|::|__|/\.|\\\\|[-_.:/\\@']|\+(?=[aA0]{1,30}@)|(?<=A)&(?=A)|(?<=0),(?=000(?!0)))"
_CHUNK = rf"([aA]?a+|A+)(?= |$)|({_PIECE}(?:{_JOINER}{_PIECE})*(?:(?<=[aA])(?:\+\+|[+#](?![aA0])))?)"
_TOKEN = rf"{_CHUNK}|(H[Hm]*|K[Km]*|[Tv][Tvm]*)|(e)"
# Anything but words joined by hyphens or by one slash: a digit, other punctuation, a path, a capital inside a word.
_SIGN_OF_AN_IDENTIFIER = r"[^aAbBm'/-]|/.*[/-]|-.*/|[ab]m*[AB]|[AB]{2}[ab]{2}"


class Kind(Enum):
    WORD = "word"
    IDENTIFIER = "identifier"
    RUN = "run"  # Of a script that is cut by dictionary.
    EMOJI = "emoji"


class Token(NamedTuple):
    text: str
    start: int
    end: int
    kind: Kind
    script: str
    whole: str = ""  # The hyphenated or apostrophised word that this is a piece of.


def tokenise(text: str) -> list[Token]:
    shape = text.translate(_SHAPES)
    tokens: list[Token] = []
    for match in _pattern(_TOKEN).finditer(shape):
        start, end = match.span()
        if match.lastindex == 1 and end - start <= LONGEST_TOKEN:
            tokens.append(Token(text[start:end], start, end, Kind.WORD, "LATIN"))
        elif match.lastindex == 3:
            tokens.append(Token(text[start:end], start, end, Kind.RUN, script_of(text[start])))
        elif match.lastindex == 4:
            tokens.append(Token(text[start], start, end, Kind.EMOJI, ""))
        else:
            cut = min(end, start + LONGEST_TOKEN)
            tokens += _chunk_tokens(text[start:cut], shape[start:cut], start, end)
    return tokens


def units(run: str) -> list[str]:
    """The pieces of a run that no word boundary can fall inside: a letter with its vowels and marks."""
    shape = run.translate(_SHAPES)
    if "m" not in shape and "v" not in shape:
        return list(run)
    return [run[match.start() : match.end()] for match in _pattern(r"(?:v?[HKT]|v|m)m{0,8}").finditer(shape)]


def script_of(character: str) -> str:
    """The first word of a letter's Unicode name, with Han and kana as CJK."""
    return _SCRIPTS[ord(character)]


def _chunk_tokens(chunk: str, shape: str, start: int, end: int) -> list[Token]:
    if _pattern(_SIGN_OF_AN_IDENTIFIER).search(shape):
        letter = _pattern("[aAbB]").search(shape)
        return [Token(chunk, start, end, Kind.IDENTIFIER, script_of(chunk[letter.start()]) if letter else "")]
    if shape.isalpha():
        return [Token(chunk, start, end, Kind.WORD, script_of(chunk[0]))]
    tokens = []
    hyphenated = "-" in shape or "/" in shape
    for piece in _pattern("[^-/]+").finditer(shape):
        for first, last, whole in _around_apostrophe(chunk[piece.start() : piece.end()], piece[0]):
            first, last = first + piece.start(), last + piece.start()
            word = chunk[first:last]
            whole = chunk if hyphenated else whole
            tokens.append(Token(word, start + first, start + last, Kind.WORD, script_of(word[0]), whole))
    return tokens


def _around_apostrophe(word: str, shape: str) -> list[tuple[int, int, str]]:
    """The spans that are words: Anna|'s, l'|école, İzmir|'de, and all of don't and O'Brien."""
    at = shape.find("'")
    if not 0 < at < len(word) - 1:
        return [(0, len(word), "")]
    head, tail = tidy(word[:at]).lower(), tidy(word[at + 1 :]).lower()
    if tail in ("t", "n") or (head, tail) == ("let", "s"):
        return [(0, len(word), "")]
    if tail in _CLITICS:
        return [(0, at, "")]
    if head in _ELIDED or head == "o":
        last = len(word) - 2 if tail.endswith("'s") and len(tail) > 2 else len(word)
        name = word[:last] if head in ("d", "o") and shape[0] + shape[at + 1] == "AA" else ""
        return [(0, at, name), (at + 1, last, name)]
    return [(0, at, word)]


def _script(character: str) -> str:
    letter = unicodedata.normalize("NFKC", character)[0]
    name = unicodedata.name(letter, "").replace("-", " ").partition(" ")[0]
    return "CJK" if is_han(letter) or name in _KANA_AND_SIGNS else name


def _shape(character: str) -> str:
    category = unicodedata.category(character)
    plain = tidy(character)
    if category[0] == "M" or character in _LETTERS_THAT_ACT_AS_MARKS or "\u1160" <= character <= "\u11ff":
        return "m"
    if len(plain) == 1 and plain in "-_.:/\\@'+#&,`":
        # Full-width commas and colons end a clause.
        return " " if character in "，：`" else plain
    if category[0] == "N" and plain.isdecimal():
        return "0"
    if category[0] == "L" or category == "Nl":
        script = script_of(character)
        if script in _CUT_BY_DICTIONARY:
            return "v" if character in _THAI_LEADING_VOWELS else _CUT_BY_DICTIONARY[script]
        letter = "a" if script == "LATIN" else "b"
        return letter.upper() if character.isupper() else letter
    return "e" if category == "So" and character >= "\u2600" else " "


_SHAPES = CharacterMap(_shape)
_SCRIPTS = CharacterMap(_script)


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source)
