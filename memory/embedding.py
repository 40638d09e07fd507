"""Giving facts their vectors: after turns, the newest first, within a time budget."""

from __future__ import annotations

import heapq
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from sqlite3 import Connection

from ..model.facts import Fact
from ..recall.vectors import StoredVectors, open_vectors
from ..remote.encoders import LARGEST_BATCH, Encoder
from ..remote.failures import Choked, ModelFailure, Rejected, TimedOut
from ..store import embeddings, facts
from .context import Context

LOCK_WAIT = 1.0
SLOW_BATCHES = 3  # So many in a row are a failure.
LEAST_SECONDS = 1.0  # A request with less time than this would fail through no fault of the endpoint.
SCREENED_FOR_STATS = 500
PLAIN_TEXT = "A short sentence."


def opened(context: Context, encoder: Encoder) -> AbstractContextManager[tuple[Connection, StoredVectors]]:
    return open_vectors(context.store, encoder.space, encoder.dimensions, LOCK_WAIT)


def counts(context: Context, encoder: Encoder) -> dict[str, int]:
    with opened(context, encoder) as (db, vectors):
        _sendable(db, vectors, encoder, SCREENED_FOR_STATS)
        return {
            "facts_with_vector": len(vectors.matrix),
            "waiting": len(vectors.waiting),
            "never_sent": len(vectors.withheld),
            "refused_by_endpoint": len(vectors.refused),
        }


def catch_up(context: Context, encoder: Encoder) -> None:
    budget = context.settings.embedding_catch_up_seconds
    deadline = time.monotonic() + budget
    filling = context.store.shared(StoredVectors).filling
    if not encoder.is_ready(budget) or not filling.acquire(blocking=False):
        return
    try:
        _Run(context, encoder, deadline).finish()
    except ModelFailure as failure:
        # A slow endpoint first gets smaller batches.
        is_excused = isinstance(failure, TimedOut) and encoder.slow_batches < SLOW_BATCHES
        (encoder.health.stumbled if is_excused else encoder.health.failed)(failure)
    finally:
        filling.release()


def _sendable(db: Connection, vectors: StoredVectors, encoder: Encoder, count: int) -> list[Fact]:
    """Of the `count` newest waiting facts, those that the encoder may read. The others wait no longer."""
    newest = facts.fetch(db, heapq.nlargest(count, vectors.waiting))
    vectors.withhold([fact_id for fact_id, fact in newest.items() if not encoder.may_read(fact.content)])
    return [newest[fact_id] for fact_id in sorted(newest.keys() & vectors.waiting, reverse=True)]


class _Run:
    """One turn's share of the work."""

    def __init__(self, context: Context, encoder: Encoder, deadline: float) -> None:
        self._context, self._encoder, self._deadline = context, encoder, deadline
        self._dimensions: int | None = None
        self._has_worked = False

    @property
    def _left(self) -> float:
        return self._deadline - time.monotonic()

    def finish(self) -> None:
        while self._left >= LEAST_SECONDS and self._encoder.is_ready():
            size = min(self._encoder.pace.fitting(self._left / 2), LARGEST_BATCH)
            if not size and self._has_worked:
                return
            with opened(self._context, self._encoder) as (db, vectors):
                if not vectors.waiting:
                    return
                before = len(vectors.waiting)
                batch, self._dimensions = _sendable(db, vectors, self._encoder, max(size, 1)), vectors.dimensions
                if not batch and len(vectors.waiting) == before:
                    return  # They were deleted by a program that left no trace in the log.
            self._embed(batch)

    def _embed(self, batch: Sequence[Fact]) -> None:
        """A rejected batch is halved until the text at fault is alone, so that it cannot hold up the rest."""
        if not batch or self._left < LEAST_SECONDS:
            return
        try:
            self._store(batch, self._timed([fact.content for fact in batch]))
        except (Rejected, Choked):
            if len(batch) == 1 or not self._has_worked:
                self._encode([PLAIN_TEXT])  # If this fails too, no fact is to blame.
            if len(batch) == 1:
                self._store(batch, self._second_try(batch[0].content))
            else:
                self._embed(batch[: len(batch) // 2])
                self._embed(batch[len(batch) // 2 :])

    def _second_try(self, text: str) -> list[bytes]:
        try:
            return self._encode([text])
        except (Rejected, Choked):
            return [embeddings.REFUSED]

    def _timed(self, texts: Sequence[str]) -> list[bytes]:
        encoder, allowed = self._encoder, self._left
        try:
            vectors = self._encode(texts)
        except TimedOut:
            encoder.pace.overran(len(texts), allowed)
            encoder.slow_batches += 1
            raise
        encoder.pace.took(len(texts), allowed - self._left)
        encoder.slow_batches, encoder.last_batch = 0, len(texts)
        return vectors

    def _encode(self, texts: Sequence[str]) -> list[bytes]:
        vectors = self._encoder.encode(texts, self._left, self._dimensions)
        self._encoder.health.succeeded()
        self._dimensions, self._has_worked = vectors.shape[1], True
        return [vector.astype("<f4").tobytes() for vector in vectors]

    def _store(self, batch: Sequence[Fact], vectors: Sequence[bytes]) -> None:
        if self._context.store.path.exists():  # A write would bring back a profile that was deleted meanwhile.
            with self._context.store.write(LOCK_WAIT) as db:
                made = ((fact.fact_id, fact.content, vector) for fact, vector in zip(batch, vectors, strict=True))
                embeddings.put(db, self._encoder.space, made)
