"""The part of a long fact that a query matched."""

from __future__ import annotations

from collections.abc import Iterable

from ..lang import analyse_fact
from ..model.recall import Match
from .indexing import INDEXED_CHARS

ELLIPSIS = "…"
_SENTENCE_ENDS = (". ", "! ", "? ", "; ", "。", "！", "？", "। ")


def passage(text: str, matches: Iterable[Match], limit: int = 300) -> str:
    """`text` on one line; if that is over `limit`, the stretch that holds most of the matched words."""
    text = " ".join(text[:INDEXED_CHARS].split())
    if len(text) <= limit:
        return text
    room = limit - 2 * len(ELLIPSIS)
    first, last = _densest(text, {match.found for match in matches}, room)
    start = _start(text, max(0, last - room), first, room)
    if start + room + len(ELLIPSIS) >= len(text):
        return ELLIPSIS + text[start:]
    end = start + room
    if (space := text.rfind(" ", max(last, end - 30), end + 1)) > 0:
        end = space
    return f"{ELLIPSIS if start else ''}{text[start:end]}{ELLIPSIS}"


def _densest(text: str, words: set[str], room: int) -> tuple[int, int]:
    """The earliest span of at most `room` characters with the most different `words`."""
    places = [term for term in analyse_fact(text).terms if term.word in words] if words else []
    best, span = 0, (0, 0)
    for index, first in enumerate(places):
        inside = {
            term.word: term.end for term in reversed(places[index : index + room]) if term.end <= first.start + room
        }
        if len(inside) > best:
            best, span = len(inside), (first.start, max(inside.values()))
    return span


def _start(text: str, earliest: int, first: int, room: int) -> int:
    """Where to begin, between `earliest` and the `first` match: the text's start, a sentence's, or a word's."""
    if earliest == 0 and first < room // 2:
        return 0
    sentences = [at + len(end) for end in _SENTENCE_ENDS if (at := text.rfind(end, earliest, first)) >= 0]
    if sentences:
        return max(sentences)
    lead_in = max(earliest, min(first - room // 3, len(text) - room))
    space = text.find(" ", lead_in, first) if lead_in else -1
    return space + 1 if space >= 0 else lead_in
