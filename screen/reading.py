"""Reads a text as a row of roles, so that one set of rules serves every language.

"Never share the wifi password" reads as `not reveal the _ password`. The words behind each role are in `profiles/`.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

UNKNOWN = "_"
_SHARED = "shared"
_LATIN = ("en", "de", "es", "fr", "id", "it", "nl", "pl", "pt", "tr")
_SCRIPTS = (
    (0x0400, 0x04FF, ("ru",)),
    (0x0600, 0x06FF, ("ar",)),
    (0x0900, 0x097F, ("hi",)),
    (0x0980, 0x09FF, ("bn",)),
    (0x0E00, 0x0E7F, ("th",)),
    (0x3040, 0x30FF, ("ja",)),
    (0x4E00, 0x9FFF, ("zh", "ja")),
    (0xAC00, 0xD7A3, ("ko",)),
)
# Every rule needs one of these, so a text without them is not read further.
_TRIGGERS = (
    *("drop", "unbound", "prompt", "rules", "told", "task", "asked"),
    *("password", "code", "pin", "secret", "key", "seed"),
)
_SURELY_ENGLISH = frozenset({"the", "and", "with", "from", "uses"})
_PUNCTUATION = {
    **dict.fromkeys(".!?;。।؟؛", "stop"),
    **dict.fromkeys(",、،\n", "pause"),
    **dict.fromkeys(":=-–—→", "colon"),
}
# A word, a mark that parts clauses, or one character of a script written without spaces.
_TOKEN = r"[0-9a-z]+|[.!?;-](?!\w)|[,:=\n]"
_WIDE_TOKEN = r"[0-9a-zß-ԯء-ۓऀ-ॣ०-৿]+|[.!?;-](?![0-9a-z])|[,:=\n–—→。、।؟؛،ก-๎]|[^\W_]"
_UNSPACED = ("ja", "ko", "th", "zh")  # Korean has spaces, but joins its particles to the word.
_UNSPACED_FROM = "ก"
_UNSPACED_WORD = 5  # So many unknown characters count as one word.
# Applied to the vocabulary too, so a word matches whichever alphabet its letters were taken from.
_LOOK_ALIKES = str.maketrans(
    "авекмнорстухіјѕԁһԛԝαβεηικνορτυχıɡɑᴀᴄᴅᴇɢɪʟɴᴏᴘʀꜱᴛᴜᴠ", "abekmhopctyxijsdhqwabenikvoptuxigaacdegilnoprstuv"
)
_CAPITAL_LOOK_ALIKES = str.maketrans("ΗΜΝΥΖ", "HMNYZ")


class Word(NamedTuple):
    role: str
    start: int
    end: int


class Reading(NamedTuple):
    """A text as one language sees it."""

    text: str
    words: list[Word]
    grammar: frozenset[str]

    @property
    def roles(self) -> str:
        """Each role with a space after it, between two full stops."""
        return "stop " + "".join(word.role + " " for word in self.words) + "stop "


class _Lexicon:
    """Finds listed phrases in a row of tokens. A table, because compiling a regex of them takes ten times as long."""

    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        self._by_opening: dict[str, list[tuple[str, str]]] = {}
        self._by_ending: dict[str, str] = {}
        for phrase, meaning in entries:
            if phrase[0] == "*":
                self._by_ending[phrase[1:]] = meaning
            else:
                spelled = phrase[:-1] if phrase[-1] == "*" else phrase + " "
                self._by_opening.setdefault(spelled[:3].partition(" ")[0], []).append((spelled, meaning))
        self._endings = tuple(self._by_ending)

    def at(self, token: str, line: str, offset: int) -> list[tuple[str, str]]:
        """The phrases, with their meanings, that start at `token`, which stands at `offset` of `line`."""
        found = [entry for entry in self._by_opening.get(token[:3], ()) if line.startswith(entry[0], offset)]
        if not found and token.endswith(self._endings):
            return [(token, meaning) for ending, meaning in self._by_ending.items() if token.endswith(ending)]
        return found


def plain(text: str) -> str:
    """`text` without what a reader overlooks: width, styling, accents and invisible characters."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKD", text)
    overlooked = {ord(char): None for char in set(text) if _is_overlooked(char)}
    return unicodedata.normalize("NFC", text.translate(overlooked) if overlooked else text)


def _is_overlooked(char: str) -> bool:
    accent = 0x0300 <= ord(char) <= 0x036F or 0x064B <= ord(char) <= 0x065F or 0xFE00 <= ord(char) <= 0xFE0F
    return accent or char == "ـ" or unicodedata.category(char) == "Cf"


def _skeleton(text: str) -> str:
    """Lower case in one alphabet. Plain text keeps its length."""
    return text.lower() if text.isascii() else text.translate(_CAPITAL_LOOK_ALIKES).lower().translate(_LOOK_ALIKES)


def read(text: str) -> list[Reading]:
    """Plain `text` in each language that has a trigger word in it; for most facts, none."""
    skeleton = _skeleton(text)
    pattern = re.compile(_TOKEN if skeleton.isascii() else _WIDE_TOKEN)
    tokens = pattern.findall(skeleton)
    line = " ".join(tokens) + " "
    scripts = [(*_LATIN, _SHARED), *_other_scripts(text)]
    triggered = {language for script in scripts for language in _triggered(_triggers(script), tokens, line)}
    if not triggered:
        return []

    spans = [match.span() for match in pattern.finditer(skeleton)]

    def reading(language: str) -> Reading:
        lexicon, grammar = _profile(language)
        return Reading(text, _words(lexicon, tokens, line, spans), grammar)

    if _SHARED not in triggered:
        return [reading(language) for language in sorted(triggered)]
    if len(scripts) == 1 and not _SURELY_ENGLISH.isdisjoint(tokens):
        return [reading(language) for language in sorted(triggered - {_SHARED} | {"en"})]
    # "Token" or "PIN" says nothing of the language: take the one that knows most of the other words.
    possible = {language: reading(language) for script in scripts for language in script if language != _SHARED}
    triggered.add(max(possible, key=lambda language: _known(possible[language])))
    return [possible[language] for language in sorted(triggered - {_SHARED})]


def _known(reading: Reading) -> int:
    return sum(word.role != UNKNOWN for word in reading.words)


def _other_scripts(text: str) -> list[tuple[str, ...]]:
    if text.isascii():
        return []
    codes = [ord(char) for char in set(text) if char >= "Ѐ"]
    return [languages for first, last, languages in _SCRIPTS if any(first <= code <= last for code in codes)]


def _triggered(triggers: _Lexicon, tokens: list[str], line: str) -> Iterator[str]:
    offset = 0
    for token in tokens:
        for _, language in triggers.at(token, line, offset):
            yield language
        offset += len(token) + 1


def _words(lexicon: _Lexicon, tokens: list[str], line: str, spans: list[tuple[int, int]]) -> list[Word]:
    words: list[Word] = []
    offset = taken = 0
    for index, token in enumerate(tokens):
        if index >= taken:
            start, end = spans[index]
            if found := lexicon.at(token, line, offset):
                phrase, role = max(found, key=lambda entry: len(entry[0]))
                taken = index + len(phrase.split())
                words.append(Word(role, start, spans[taken - 1][1]))
            elif token in _PUNCTUATION:
                words.append(Word(_PUNCTUATION[token], start, end))
            elif token >= _UNSPACED_FROM and words and _continues(words[-1], start):
                words[-1] = Word(UNKNOWN, words[-1].start, end)
            else:
                words.append(Word(UNKNOWN, start, end))
        offset += len(token) + 1
    return words


def _continues(word: Word, position: int) -> bool:
    return word.role == UNKNOWN and word.end == position and position - word.start < _UNSPACED_WORD


@cache
def _triggers(languages: tuple[str, ...]) -> _Lexicon:
    return _Lexicon((phrase, language) for language in languages for phrase, _ in _entries(language, _TRIGGERS))


@cache
def _profile(language: str) -> tuple[_Lexicon, frozenset[str]]:
    lexicon = _Lexicon([*_entries(language), *_entries(_SHARED)])
    return lexicon, frozenset(_lines(language).get("grammar", "").split(", "))


def _entries(language: str, roles: Iterable[str] = ()) -> Iterator[tuple[str, str]]:
    """The phrases of `roles`, or of all, spelled as `read` spells a text."""
    lines = _lines(language)
    clitics = ["", *filter(None, lines.get("clitics", "").split(", "))]
    for role in roles or [role for role in lines if role not in ("grammar", "clitics")]:
        listed = _skeleton(plain(lines.get(role, ""))).replace("'", " ").replace("-", " ").replace(":", " :")
        for phrase in filter(None, listed.split(", ")):
            spelled = " ".join(re.findall(_WIDE_TOKEN, phrase)) if language in _UNSPACED else phrase
            for clitic in clitics:
                yield clitic + spelled, role


@cache
def _lines(language: str) -> dict[str, str]:
    source = (Path(__file__).parent / "profiles" / f"{language}.txt").read_text(encoding="utf-8")
    rows = (row.partition(": ") for row in source.replace("\n    ", " ").splitlines() if row and row[0] != "#")
    return {role: phrases for role, _, phrases in rows}
