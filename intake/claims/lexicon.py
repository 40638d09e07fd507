"""Text to words with roles.

`lang` reads a text for searching, at several times the cost; this has to read a whole store in a second.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from ...lang import fold
from ..patterns import MARKS, UNSPACED, compiled
from .vocabularies import BY_SCRIPT, ENGLISH, LATIN
from .words import (
    AND,
    FILLER,
    GRAMMAR,
    IS,
    NAME,
    NOT,
    NUMBER,
    ONE,
    PLAIN,
    PREDICATES,
    RIVAL,
    STOP,
    THE,
    UNIT,
    Vocabulary,
    Word,
)

_CACHED_CHUNKS = 40_000
_LONGEST_WORD = 40
_SURELY_ENGLISH = frozenset({"the", "user", "user's", "and", "with", "uses", "are"})
_LETTER = rf"(?:[^\W{UNSPACED}]|[{MARKS}])"
_TOKEN = (
    rf"\d+(?:[-.,:]\d+)*(?=[^\d\x00-\u04ff]|(?i:[kmgt]b|[mk]g|[ckm]m|ms|min)\b)"  # A number, before its unit.
    rf"|(?:(?<!\S)[-~./\\]+)?{_LETTER}+(?:(?:[-.:/\\@'+]+|(?<=\d),(?=\d)){_LETTER}+)*(?:\+\+|#)?"
    r"|[\u30a1-\u30fa\u30fc]+|[\u0e40-\u0e44]?[\u0e01-\u0e2e][\u0e30-\u0e3a\u0e47-\u0e4e]*|\S"
)
_PUNCTUATION = {
    **dict.fromkeys(",(،", AND),
    **dict.fromkeys(".;!?。।", STOP),
    **dict.fromkeys(":=—–", IS),
}
_ABBREVIATIONS = frozenset({"dr.", "mr.", "mrs.", "ms.", "prof.", "st."})
_ELISION = r"(?i)(?:[ldjns]|dell|all|qu)'(?=\w\w)"
_NEGATIVE_PREFIX = (
    r"non-(?=\w)|un(?!i[^mn]|der)(?=[a-z]{2,}(?:ed|ive|ble|ful|al|ant|ent|y)$|(?:safe|able|well|known|paid)$)"
    r"|in(?=compat|valid$|correct$|secure$|complete$)"
)
_CLOCK = r"(\d\d?)(?:[:.h](\d\d))?(am|pm|h)?"
_LATIN_LETTER = r"[A-Za-z\u00c0-\u024f\u1e00-\u1eff]"
_LATIN_ENDING = r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|(?<![aeo])y)$"
_RUSSIAN_ENDING = r"(?<=\w{3})(?:[ая]ми|[ое]го|[ыи]м|[ая][мх]|о[вмй]|е[вмй]|[ыи][йех]|ая|ую|[аеиоуыьюя])$"
_NEGATION = Word("not", NOT, "")
_OWNER = Word("'s", THE, "", "owner")


class Lexicon(dict[str, tuple[Word, ...]]):
    """One language's words, by the piece of text between two spaces; each is worked out when first met."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._rewrites = [(compiled(pattern), replacement) for pattern, replacement in vocabulary.rewrites]
        own = dict(_entries(vocabulary))
        self._entries = {**products(), **own}
        self._stems = {entry[:-1]: words for entry, words in own.items() if entry.endswith("*")}
        self._verbs: dict[str, list[str]] = {}
        for verb in (words[0] for words in own.values() if words[0].role == ONE):
            self._verbs.setdefault(verb.key, []).append(verb.text)
        self._phrases: dict[str, list[list[str]]] = {}
        for phrase in sorted((entry.split("_") for entry in own if "_" in entry), key=len, reverse=True):
            self._phrases.setdefault(phrase[0], []).append(phrase)
        listed = sorted(own, key=len, reverse=True) if vocabulary.unspaced else []
        self._token = compiled("|".join([*map(re.escape, listed), _TOKEN]))

    def words(self, text: str) -> list[Word]:
        for pattern, replacement in self._rewrites:
            text = pattern.sub(replacement, text)
        words = [word for chunk in text.split() for word in self[chunk]]
        starts = [at for at, word in enumerate(words) if word.text in self._phrases]
        return self._with_phrases(words, starts) if starts else words

    def synonyms(self, verb: Word) -> tuple[str, ...]:
        return tuple(self._verbs.get(verb.key, ()))

    def __missing__(self, chunk: str) -> tuple[Word, ...]:
        if len(self) >= _CACHED_CHUNKS:
            self.clear()
        if chunk.lower() in _ABBREVIATIONS or (chunk.isascii() and chunk.isalnum() and not chunk[0].isdigit()):
            words = self._read(chunk.rstrip("."))
        else:
            tokens = self._token.findall(fold(chunk) if self.vocabulary.unspaced else chunk)
            words = self._read(chunk) if tokens == [chunk] else tuple(word for t in tokens for word in self[t])
        if len(chunk) <= _LONGEST_WORD:
            self[chunk] = words
        return words

    def _with_phrases(self, words: list[Word], starts: list[int]) -> list[Word]:
        texts = [word.text for word in words]
        joined: list[Word] = []
        done = 0
        for start in starts:
            for phrase in self._phrases[texts[start]]:
                if start >= done and texts[start : start + len(phrase)] == phrase:
                    joined += (*words[done:start], *self._entries["_".join(phrase)])
                    done = start + len(phrase)
        return [word for word in joined + words[done:] if word.role != FILLER] if done else words

    def _read(self, token: str) -> tuple[Word, ...]:
        text = _spelling(token)
        if (listed := self._listed(token, text)) is not None:
            return tuple(word for word in listed if word.role != FILLER)
        if len(token) > _LONGEST_WORD:
            return (Word(text, NAME, text, "identifier"),)
        if token in _PUNCTUATION:
            return (Word(token, _PUNCTUATION[token], ""),)
        if not text or (len(token) == 1 and unicodedata.category(token)[0] in "PCZ"):
            return ()
        if "'" in token:
            if text.endswith("'s"):
                return (*self[token[:-2]], _OWNER)
            if elided := compiled(_ELISION).match(token):
                return (*self[elided[0][:-1].lower()], *self[token[elided.end() :]])
        if self.vocabulary is ENGLISH and (negative := compiled(_NEGATIVE_PREFIX).match(token)):
            return (_NEGATION, *self[token[negative.end() :]])
        if (text[0].isdigit() or text[0] in "v-") and (number := _number(text)):
            return (Word(text, NUMBER, number),)
        return (self._unlisted(token, text),)

    def _listed(self, token: str, text: str) -> tuple[Word, ...] | None:
        if token[0].isupper() and self.vocabulary is ENGLISH and text not in products():
            role = self._entries[text][-1].role if text in self._entries else NAME
            # Mr Green, plan A, IT and Will are names.
            if role == RIVAL or text == "will" or (token.isupper() and text not in ("i", "not") and role != UNIT):
                return None
        if text in self._entries and "_" not in text:
            return self._entries[text]
        if self._stems:
            for length in range(len(text), 0, -1):
                if text[:length] in self._stems:
                    (*negation, word) = self._stems[text[:length]]
                    return (*negation, Word(text, word.role, word.key, word.group))
        return None

    def _unlisted(self, token: str, text: str) -> Word:
        key = fold(text)
        if compiled(r"[\d_./\\@:+#=]").search(key):
            return Word(text, NAME, key, "identifier")
        named = not token.islower() and (token != token.lower() or (self.vocabulary.unspaced and token.isascii()))
        return Word(text, NAME if named else PLAIN, _stem(key))


def lexicon_for(text: str) -> Lexicon:
    """The lexicon of the text's script; among those in Latin letters, the one that knows most of its words."""
    if not text.isascii() and compiled(r"[\u0400-\u0e7f\u3041-\ud7a3]").search(text):
        for letters, vocabulary in BY_SCRIPT:
            if compiled(letters).search(text):
                return _lexicon(vocabulary.code)
    spellings = text.lower().rstrip(".").split()
    if not _SURELY_ENGLISH.isdisjoint(spellings) and text.isascii():
        return _lexicon(ENGLISH.code)
    votes = [0] * len(LATIN)
    speakers = _speakers()
    for spelling in spellings:
        for index in speakers.get(spelling) or _speakers_by_form(spelling):
            votes[index] += 1
    return _lexicon(LATIN[votes.index(max(votes))].code)


def _speakers_by_form(spelling: str) -> list[int]:
    """Two kinds of word that no list holds still give their language away: l'eau, içiyor."""
    if "'" in spelling:
        return [index for part in spelling.split("'") if part != "s" for index in _speakers().get(part, ())]
    return _speakers()["değil"] if "yor" in spelling[3:] else []


@cache
def _speakers() -> dict[str, list[int]]:
    """For each listed word, the places in `LATIN` of the languages that have it."""
    speakers: dict[str, list[int]] = {}
    for index, vocabulary in enumerate(LATIN):
        listed = vocabulary.lines.replace("/", " ").replace("_", " ").replace("!", "").split("\n")
        for word in {word for line in listed for word in line.rpartition(":")[2].split()}:
            speakers.setdefault(word, []).append(index)
    return speakers


@cache
def _lexicon(code: str) -> Lexicon:
    return Lexicon(next(each for each in (*LATIN, *(each for _, each in BY_SCRIPT)) if each.code == code))


@cache
def products() -> dict[str, tuple[Word, ...]]:
    """The entries that English writes with a capital, and its units: other languages borrow them."""
    capitalised = {word.lower() for word in compiled(r"\b[A-Z]\w+").findall(ENGLISH.lines)}
    return {
        entry: words
        for entry, words in _entries(ENGLISH)
        if entry in capitalised or words[0].group in ("bytes", "weight", "money")
    }


def _entries(vocabulary: Vocabulary) -> Iterator[tuple[str, tuple[Word, ...]]]:
    for line in vocabulary.lines.replace("\n    ", " ").strip().split("\n"):
        heading, _, listed = line.partition(": ")
        role, _, group = heading.partition(" ")
        for place, synonyms in enumerate(listed.split()):
            spellings = _spelling(synonyms).split("/")
            key = _key(role, group, place, spellings[0])
            for spelling in spellings:
                entry = spelling.lstrip("!")
                word = Word(entry.replace("_", " ").rstrip("*"), role, key, "" if role == NUMBER else group)
                yield entry, (word,) if entry == spelling else (_NEGATION, word)


def _key(role: str, group: str, place: int, spelling: str) -> str:
    if role in GRAMMAR or role == FILLER:
        return ""
    if role == NUMBER:
        return str(int(group) + place)
    if role in PREDICATES and group:
        return group
    return _stem(fold(spelling.rstrip("*")))


def _spelling(token: str) -> str:
    """Latin letters keep their accents, which tell "e" from "è"."""
    if token.isascii():
        return token.lower()
    return token.replace("İ", "i").lower() if compiled(_LATIN_LETTER).search(token) else fold(token)


def _stem(key: str) -> str:
    stem = compiled(_LATIN_ENDING if key.isascii() else _RUSSIAN_ENDING).sub("", key)
    return stem[:-1] if stem[-2:] in ("nn", "pp", "mm", "tt") and key.endswith(("ing", "ed")) else stem


def _number(text: str) -> str:
    """One spelling for a number, time or version; empty if the text is none.

    >>> _number("1,200"), _number("6pm"), _number("18:00"), _number("12th"), _number("v1.10")
    ('1200', '18', '18', '12', '1.10')
    """
    if text.isdigit():
        return text.lstrip("0") or "0"
    if (clock := compiled(_CLOCK).fullmatch(text)) and (clock[3] or "." not in text):
        hour = int(clock[1]) % 12 + 12 * (clock[3] == "pm") if clock[3] in ("am", "pm") else int(clock[1])
        return f"{hour}:{clock[2]}" if clock[2] not in (None, "00") else str(hour)
    if compiled(r"\d{1,3}(?:,\d{3})+|\d{1,3}\.000").fullmatch(text):
        return text.replace(",", "").replace(".", "")
    number = compiled(r"v?(-?\d+(?:[-.,:/]\d+)*)(?:st|nd|rd|th|(k))?").fullmatch(text)
    return number[1].replace(",", ".") + ("000" if number[2] else "") if number else ""
