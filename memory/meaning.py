"""Search and recall with embeddings: the word hits, joined by the facts nearest in meaning."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Connection

from ..model.facts import Fact, Filter
from ..model.recall import Hit
from ..recall import fusion
from ..recall.matrix import Scan
from ..remote.encoders import Encoder
from ..remote.failures import Choked, ModelFailure, Rejected
from ..store import facts
from .context import Context
from .embedding import opened

NEAREST = 10
SURELY_SHORT = 250  # Characters that any model takes. A longer message's rejection is no reason for a pause.
FARTHEST_LOOK = 2000  # How many of the nearest facts are tried against a narrow filter.


def search(context: Context, encoder: Encoder, query: str, hits: list[Hit], filter: Filter, wanted: int) -> list[Hit]:
    # Unlike a recall, a search may wait a little for a model that is loading: it may be a command's only act.
    if encoder.is_ready(context.settings.embedding_timeout) and (
        found := gather(context, encoder, query, hits, filter)
    ):
        return fusion.rank(*found, context.settings)
    return hits


def recall(context: Context, encoder: Encoder, message: str, candidates: list[Hit], filter: Filter) -> list[Hit]:
    if encoder.is_ready() and (found := gather(context, encoder, message, candidates, filter)):
        return fusion.admit(*found, context.settings)
    return [hit for hit in candidates if hit.admitted]


def gather(
    context: Context, encoder: Encoder, text: str, hits: Sequence[Hit], filter: Filter
) -> tuple[list[Hit], fusion.Crowd] | None:
    """The hits with their cosines, then the nearest other facts. None if embeddings cannot take part."""
    with opened(context, encoder) as (_, vectors):
        dimensions = vectors.dimensions
    if not dimensions or not text.strip() or not encoder.may_read(text):
        return None
    try:
        (query,) = encoder.encode([text], context.settings.embedding_timeout, dimensions)
    except ModelFailure as failure:
        is_too_long = isinstance(failure, Rejected | Choked) and len(text) > SURELY_SHORT
        (encoder.health.stumbled if is_too_long else encoder.health.failed)(failure)
        return None
    encoder.health.succeeded()
    with opened(context, encoder) as (db, vectors):
        if vectors.dimensions != dimensions:
            return None
        by_words = {hit.fact.fact_id for hit in hits}
        scan = vectors.matrix.scan(query, by_words)
        known, nearest = scan.among(by_words), _nearest(db, scan, filter)
    found = [replace(hit, similarity=known.get(hit.fact.fact_id)) for hit in hits]
    found += [Hit(fact, 0, kind="meaning", similarity=near) for fact, near in nearest if fact.fact_id not in by_words]
    return found, fusion.Crowd.of(scan.sample)


def _nearest(db: Connection, scan: Scan, filter: Filter) -> list[tuple[Fact, float]]:
    for count in (NEAREST, 10 * NEAREST, FARTHEST_LOOK):
        near = scan.nearest(count)
        visible = facts.fetch(db, near, filter)
        if len(visible) >= NEAREST or len(near) < count:
            break
    return [(visible[fact_id], cosine) for fact_id, cosine in near.items() if fact_id in visible][:NEAREST]
