"""Finds the sentences of a user's message that are worth remembering. docs/screen.md says which those are."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from .chinese import CHINESE
from .english import ENGLISH
from .french import FRENCH
from .german import GERMAN
from .patterns import Profile
from .russian import RUSSIAN
from .sentences import own_words, sentences
from .spanish import SPANISH

__all__ = ["Extracted", "extract"]

_PROFILES = (ENGLISH, RUSSIAN, CHINESE, SPANISH, FRENCH, GERMAN)
_SHORTEST, _SHORTEST_UNSPACED, _LONGEST = 10, 6, 300
_MOST_FACTS = 8
_MOST_CLAUSES = 4
_COMMA = r"[,，;；]\s*|\s[-–—]+\s|—"
_EDGES = " ,，;；:：-–—"


@dataclass(frozen=True, slots=True)
class Extracted:
    """A sentence as the user wrote it, less any opening small words and any request that followed."""

    content: str
    category: str


def extract(message: str) -> list[Extracted]:
    """The lasting preferences, decisions and personal facts in one user message.

    >>> extract("By the way, I moved to Delft. Any good bike shops?")
    [Extracted(content='I moved to Delft.', category='user_pref')]
    """
    text = own_words(message)
    lowered = _lower(text)
    profiles = [profile for profile in _PROFILES if re.search(profile.letters, lowered)]
    if any(_anywhere(profile.pasted, profile.spaced).search(lowered) for profile in profiles):
        return []
    found = (_statement(sentence, profiles) for sentence in sentences(text[: _speech_end(lowered, profiles)]))
    return list(dict.fromkeys(filter(None, found)))[:_MOST_FACTS]


def _speech_end(lowered: str, profiles: list[Profile]) -> int:
    """Where the user stops speaking and a text that they hand over begins."""
    marks = [mark for each in profiles if (mark := _anywhere(each.handed_over, each.spaced).search(lowered))]
    if not marks:
        return len(lowered)
    start = min(mark.start() for mark in marks)
    # With nothing after it, "translate that" is about what came before.
    closes_message = not re.search(r"[:：\n\"“«„]\s*\S|[.!?。]\s*\w", lowered[start:])
    if closes_message and (start > 150 or "\n" in lowered[:start]):
        return 0
    return max((mark.end() for mark in re.finditer(r"[.!?。！？\n,，]", lowered[:start])), default=0)


def _statement(sentence: str, profiles: list[Profile]) -> Extracted | None:
    lowered = _lower(sentence)
    for profile in profiles:
        for start in _starts(lowered, profile):
            end = _end(lowered, start, profile)
            if category := _category(lowered[start:end].strip(_EDGES), profile):
                return Extracted(sentence[start:end].strip(_EDGES), category)
    return None


def _starts(lowered: str, profile: Profile) -> Iterator[int]:
    """Where a statement may begin: at the start, after a request, or in a later clause that opens like a sentence."""
    first = _after_openers(lowered, 0, profile)
    yield first
    asked_first = _opening(profile.request, profile.spaced).match(lowered, first)
    for clause in islice(re.compile(_COMMA).finditer(lowered, first), _MOST_CLAUSES):
        start = _after_openers(lowered, clause.end(), profile)
        if asked_first or start > clause.end():
            yield start


def _after_openers(lowered: str, start: int, profile: Profile) -> int:
    while match := _opening(profile.opener, profile.spaced).match(lowered, start):
        start = len(lowered) - len(lowered[match.end() :].lstrip(_EDGES + "!"))
    return start


def _end(lowered: str, start: int, profile: Profile) -> int:
    request = _opening(profile.request, profile.spaced)
    for clause in re.compile(rf"{_COMMA}|[:：]\s*| (?={profile.run_on})").finditer(lowered, start):
        if request.match(lowered, clause.end()):
            return clause.start()
    return len(lowered)


def _category(statement: str, profile: Profile) -> str | None:
    shortest = _SHORTEST if profile.spaced else _SHORTEST_UNSPACED
    if not shortest <= len(statement) <= _LONGEST or re.search(r"[?？¿]|\.\.\.$|…$|[{}]", statement):
        return None
    for category, pattern in (("project", profile.project), ("user_pref", profile.personal)):
        if _opening(pattern, profile.spaced).match(statement):
            return None if _anywhere(profile.passing, profile.spaced).search(statement) else category
    return None


def _lower(text: str) -> str:
    """Keeps the length, so that positions hold in the original."""
    return text.replace("İ", "I").lower().replace("’", "'").replace("ё", "е").replace("\N{NO-BREAK SPACE}", " ")


@cache
def _opening(pattern: str, spaced: bool) -> re.Pattern[str]:
    return re.compile(f"(?:{_without_layout(pattern)})" + (r"(?:(?<!\w)|(?!\w))" if spaced else ""))


@cache
def _anywhere(pattern: str, spaced: bool) -> re.Pattern[str]:
    return re.compile((r"(?:(?<!\w)|(?!\w))" if spaced else "") + _opening(pattern, spaced).pattern)


def _without_layout(pattern: str) -> str:
    return re.sub(r" *\n\s*(?:(\|) )?| (\|) ", r"\1\2", pattern)
