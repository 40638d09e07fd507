"""Search and recall with embeddings: the hits by words, joined by the facts nearest in meaning."""

from __future__ import annotations

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from ..lang import analyse_query
from ..model.facts import Fact, Filter
from ..model.recall import Hit
from ..recall import cues, fusion, pipeline
from ..recall.matrix import Floats, Scan
from ..recall.nearness import Surroundings, survey
from ..recall.segments import without_repeats
from ..remote.encoders import Encoder
from ..remote.failures import Choked, ModelFailure, Rejected
from ..store import facts
from .context import Context
from .embedding import opened

NEAREST = 10
FARTHEST_LOOK = 2000  # How many of the nearest facts are tried against a narrow filter.
SURELY_SHORT = 250  # Characters that any model takes. A longer message's rejection is no reason for a pause.


class Candidates(NamedTuple):
    hits: list[Hit]
    around: Surroundings
    standing: dict[int, float]


def search(context: Context, encoder: Encoder, query: str, hits: list[Hit], filter: Filter) -> list[Hit]:
    # Unlike a recall, a search may wait a little for a model that is loading: it may be a command's only act.
    is_ready = query.strip() and encoder.is_ready(context.settings.embedding_timeout)
    if is_ready and (found := _gather(context, encoder, query, hits, filter)):
        return fusion.rank(*found, context.settings, fusion.bundled())
    return hits


def recall(context: Context, encoder: Encoder, message: str, candidates: list[Hit], filter: Filter) -> list[Hit]:
    offline, text = [hit for hit in candidates if hit.admitted], without_repeats(message)
    terms = analyse_query(text).terms
    # A follow-up was matched with words of an earlier message, and means little without them.
    borrowed = {match.word for hit in offline for match in hit.matches}.difference(term.word for term in terms)
    if borrowed or all(term.function for term in terms):
        return offline
    if not encoder.is_ready() or (text != message and not encoder.may_read(message)):
        return offline
    if found := _gather(context, encoder, text, candidates, filter):
        personal = cues.personal_odds(cues.cues(terms, text), cues.bundled_weight)
        return fusion.admit(found.hits, found.around, personal, found.standing, context.settings, fusion.bundled())
    return offline


def _gather(context: Context, encoder: Encoder, text: str, hits: Sequence[Hit], filter: Filter) -> Candidates | None:
    """None if embeddings cannot take part."""
    with opened(context, encoder) as (_, vectors):
        dimensions = vectors.dimensions
    if not dimensions or (query := _embed(encoder, text, context.settings.embedding_timeout, dimensions)) is None:
        return None
    with opened(context, encoder) as (db, vectors):
        if vectors.dimensions != dimensions:
            return None
        found = {hit.fact.fact_id: hit for hit in hits}
        scan = vectors.matrix.scan(query, found)
        for fact in _nearest(db, scan, filter):
            found.setdefault(fact.fact_id, Hit(fact, 0.0, kind=fusion.MEANING))
        around = survey(vectors.matrix, query, scan, found, encoder.backdrop)
        standing = pipeline.standing(db, [hit.fact for hit in found.values()], context.settings, context.clock)
    return Candidates(list(found.values()), around, standing)


def _embed(encoder: Encoder, text: str, seconds: float, dimensions: int) -> Floats | None:
    if not encoder.may_read(text):
        return None
    try:
        query: Floats = encoder.encode([text], seconds, dimensions)[0]
    except ModelFailure as failure:
        is_too_long = isinstance(failure, Rejected | Choked) and len(text) > SURELY_SHORT
        (encoder.health.stumbled if is_too_long else encoder.health.failed)(failure)
        return None
    encoder.health.succeeded()
    return query


def _nearest(db: Connection, scan: Scan, filter: Filter) -> list[Fact]:
    for count in (NEAREST, 10 * NEAREST, FARTHEST_LOOK):
        near = scan.nearest(count)
        visible = facts.fetch(db, near, filter)
        if len(visible) >= NEAREST or len(near) < count:
            break
    return [visible[fact_id] for fact_id in near if fact_id in visible][:NEAREST]
