"""One pipeline for `search` and for the turn's recall. docs/recall.md describes its steps."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from sqlite3 import Connection

from ..config import Settings
from ..lang import analyse_query
from ..model.clock import Clock
from ..model.facts import Fact, Filter
from ..model.recall import Hit
from ..store import MemoryStore, postings, versions
from . import backlog, gate
from .index import Index, degraded, open_index
from .indexing import entry_for
from .judging import Finding, findings, judge_in_context
from .matching import CANDIDATES, Signals, match
from .message import clean_message, read_message
from .segments import MOST_WORDS
from .sources import Entries

__all__ = ["degraded", "holding_words", "judge", "rank_texts", "search", "standing"]

TURN_WAIT = 0.5  # Seconds. A turn goes on without memory sooner than wait for another program's lock.
# HRR and trust reorder a shortlist a little, so it is longer than the result. Decay can reorder it altogether.
_SPARE_FACTS_WITH_DECAY = 200
_CANDIDATES_TO_REORDER = 20
_WEIGHT_OF_NO_TRUST = 0.4


def search(
    store: MemoryStore, query: str, *, settings: Settings, filter: Filter, clock: Clock, limit: int
) -> list[Hit]:
    """The best matches, however weak."""
    spare = _SPARE_FACTS_WITH_DECAY if settings.temporal_decay_half_life else CANDIDATES
    with store.read() as db:
        with open_index(store, db, filter) as index:
            matching = match(query, index, Signals.of(settings), limit + spare, segmented=False, by_function_words=True)
        found = findings(matching, gate.strictness(settings.prefetch_min_coverage))
        hits = _hits(found, index.facts, standing(db, index.facts.values(), settings, clock))
    return sorted(hits, key=lambda hit: -hit.score)[:limit]


def judge(
    store: MemoryStore, message: str, *, previous: str = "", settings: Settings, filter: Filter, clock: Clock
) -> list[Hit]:
    """A turn's candidates, those that the gate admits first. Both messages are as the host gave them."""
    written, raised_by = read_message(message), gate.strictness(settings.prefetch_min_coverage)
    is_reordered = settings.rerank or settings.embeddings != "off" or settings.temporal_decay_half_life
    limit = _CANDIDATES_TO_REORDER if is_reordered else CANDIDATES
    with store.read(TURN_WAIT) as db:
        with open_index(store, db, filter) as index:
            found = judge_in_context(written, clean_message(previous), index, Signals.of(settings), raised_by, limit)
        hits = _hits(found, index.facts, standing(db, index.facts.values(), settings, clock))
    return sorted(hits, key=_most_wanted_first)


def rank_texts(query: str, texts: Sequence[str], *, settings: Settings) -> list[tuple[int, float]]:
    """The place and the score of each text that matches, the best first."""
    index = Index(Entries({place: entry_for(text) for place, text in enumerate(texts)}))
    matching = match(query, index, Signals.of(settings), len(texts), segmented=False, by_function_words=True)
    return [(fact.candidate.fact_id, fact.score) for fact in matching.facts]


def holding_words(store: MemoryStore, db: Connection, text: str) -> list[int]:
    """The facts that hold every word of `text` in some form, and a few that do not."""
    terms = analyse_query(text).terms[:MOST_WORDS]
    if not terms:
        return []
    indexed = postings.holding_all(db, ([key.text for key in term.keys] for term in terms))
    return sorted({*indexed, *backlog.holding_all(db, store.shared(backlog.Backlog).newest(db), terms, text)})


def standing(db: Connection, found: Collection[Fact], settings: Settings, clock: Clock) -> dict[int, float]:
    """What trust and age leave of each fact's score, 0..1.

    Trust settles near ties; it does not lift a poor match over a good one.
    """
    weights = {
        fact.fact_id: _WEIGHT_OF_NO_TRUST + (1 - _WEIGHT_OF_NO_TRUST) * min(1.0, max(0.0, fact.trust_score))
        for fact in found
    }
    if half_life := settings.temporal_decay_half_life:
        for fact_id, recorded in versions.recorded_times(db, weights).items():
            weights[fact_id] *= 0.5 ** (clock.days_since(recorded) / half_life)
    return weights


def _hits(found: Mapping[int, Finding], facts: Mapping[int, Fact], weights: Mapping[int, float]) -> list[Hit]:
    return [
        Hit(facts[fact_id], score * weights[fact_id], score, verdict.relevance, verdict.admitted, matches=matches)
        for fact_id, (verdict, score, matches) in found.items()
    ]


def _most_wanted_first(hit: Hit) -> tuple[bool, float]:
    """By score, but for the answer to a second question, whose score for the whole message says little."""
    return not hit.admitted, -hit.score * (1 + hit.relevance)
