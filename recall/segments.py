"""The parts of a message that are judged by themselves, so that a question after a pasted log is not drowned by it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..lang import Term

MOST_WORDS = 120
_MOST_SEGMENTS = 4
_LINES_OF_A_SHAPE = 2
_QUESTION_MARKS = frozenset("?？؟")
_SENTENCE_ENDS = frozenset(".!\n。！।") | _QUESTION_MARKS
_CLAUSE_ENDS = frozenset(",;:，；：、،—") | _SENTENCE_ENDS
# Where one of these comes before another function word, a new clause starts: "and when", "y dónde".
_JOINERS = frozenset("and also plus y e et und en i ve dan и а और আর এবং".split())  # noqa: SIM905


class Segment(NamedTuple):
    """A stretch of a text, by the places of its terms."""

    span: range
    clauses: list[range]


def without_repeats(text: str) -> str:
    """Drop most of the lines that differ only in their numbers, as a log's do."""
    if text.count("\n") <= _LINES_OF_A_SHAPE:
        return text
    seen: dict[str, int] = {}
    kept = []
    for line in text.split("\n"):
        shape = re.sub(r"\d+", "0", line)
        seen[shape] = seen.get(shape, 0) + 1
        if seen[shape] <= _LINES_OF_A_SHAPE or not line:
            kept.append(line)
    return "\n".join(kept)


def content_places(terms: Sequence[Term]) -> list[int]:
    """The places of the words that name a subject; of too many, those at either end."""
    places = [at for at, term in enumerate(terms) if not term.function]
    return places if len(places) <= MOST_WORDS else places[: MOST_WORDS // 3] + places[-2 * MOST_WORDS // 3 :]


def segments(text: str, terms: Sequence[Term]) -> list[Segment]:
    """The whole text; then, if it has several sentences, its last questions and its first and last sentence."""
    sentences: list[list[range]] = [[]]
    questions = []
    start = 0
    for at, term in enumerate(terms, 1):
        gap = text[term.end : terms[at].start] if at < len(terms) else text[term.end :] + "\n"
        joins = at + 1 < len(terms) and terms[at].word in _JOINERS and terms[at + 1].function
        if not joins and _CLAUSE_ENDS.isdisjoint(gap):
            continue
        sentences[-1].append(range(start, at))
        start = at
        if not _SENTENCE_ENDS.isdisjoint(gap) and gap != ".":
            if not _QUESTION_MARKS.isdisjoint(gap):
                questions.append(len(sentences) - 1)
            sentences.append([])
    sentences.pop()
    whole = Segment(range(len(terms)), [clause for sentence in sentences for clause in sentence])
    if len(sentences) < 2:
        return [whole]
    chosen = list(dict.fromkeys([*reversed(questions), len(sentences) - 1, 0]))[:_MOST_SEGMENTS]
    return [whole, *(Segment(range(sentences[at][0].start, sentences[at][-1].stop), sentences[at]) for at in chosen)]
