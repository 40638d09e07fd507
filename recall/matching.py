"""From a text to the facts that meet it, ranked for each of its segments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..config import Settings
from ..lang import Term, analyse_query, is_small_talk
from ..model.recall import IndexEntry
from .cues import cues
from .evidence import Asked
from .index import Index, degraded
from .query import KINDS, PLAIN_KINDS, Query, read_query
from .ranking import Ranked, meet, rank, with_hrr
from .segments import MOST_WORDS, Segment, content_places, segments, without_repeats

CANDIDATES = 6
_FACTS_FOR_A_SEGMENT = 4


class Signals(NamedTuple):
    """What takes part in matching."""

    kinds: frozenset[str]
    hrr_dim: int
    hrr_weight: float

    @classmethod
    def of(cls, settings: Settings) -> Signals:
        return cls(PLAIN_KINDS, 0, 0.0) if degraded() else cls(KINDS, settings.hrr_dim, settings.hrr_weight)


class Ranking(NamedTuple):
    asked: Asked
    facts: list[Ranked]  # At least one, the best first.


class Matching(NamedTuple):
    query: Query
    terms: Sequence[Term]
    rankings: list[Ranking]  # The whole text's comes first.

    @property
    def facts(self) -> list[Ranked]:
        """Every candidate, as the whole text ranks it."""
        return self.rankings[0].facts if self.rankings else []


def match(
    text: str,
    index: Index,
    signals: Signals,
    limit: int = CANDIDATES,
    *,
    segmented: bool = True,
    by_function_words: bool = False,
) -> Matching:
    """`by_function_words` lets them stand in if the text has no others: a search for "the who"."""
    terms = analyse_query(text, index.languages).terms
    counted = content_places(terms)
    if by_function_words and not counted:
        counted = list(range(min(len(terms), MOST_WORDS)))
    index.expect(terms[at] for at in counted)
    query = read_query(terms, counted, index, signals.kinds)
    if not query.links:
        return Matching(query, terms, [])

    parts = segments(text, terms)[: None if segmented else 1]
    askeds = [_asked(text, terms, query, part, whole=part is parts[0]) for part in parts]
    shortlist: dict[int, IndexEntry] = {}
    for asked in askeds:
        worths = [query.words[word].worths for word in dict.fromkeys(asked.words) if query.words[word].strengths]
        if worths:
            shortlist |= index.shortlist(worths, limit if asked.whole else _FACTS_FOR_A_SEGMENT)
    candidates = [meet(query, fact_id, entry) for fact_id, entry in shortlist.items()]

    rankings = []
    for asked in askeds:
        if ranked := rank(query, asked.words, candidates):
            if signals.hrr_weight:
                ranked = with_hrr(query, asked.words, ranked, signals.hrr_dim, signals.hrr_weight)
            rankings.append(Ranking(asked, ranked))
    return Matching(query, terms, rankings)


def match_message(text: str, index: Index, signals: Signals, limit: int = CANDIDATES) -> Matching:
    """Match what a user wrote. Small talk matches nothing."""
    return match("" if is_small_talk(text) else without_repeats(text), index, signals, limit)


def _asked(text: str, terms: Sequence[Term], query: Query, segment: Segment, *, whole: bool) -> Asked:
    places = query.places
    return Asked(
        words=[places[at] for at in segment.span if at in places],
        clauses=[{places[at] for at in clause if at in places} for clause in segment.clauses],
        cues=cues(terms[segment.span.start : segment.span.stop], text),
        whole=whole,
    )
