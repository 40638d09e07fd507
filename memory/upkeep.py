"""Work that no call waits for. It is done at the start and after turns, on a time budget, and may be put off."""

from __future__ import annotations

import contextlib
import time
from sqlite3 import Connection

from ..model.errors import Busy, HolographicError, NewerFormat
from ..recall.indexing import INDEX_VERSION
from ..store import entities, erasure, facts, index, journal, meta, schema
from .context import Context

NAME_RULES = "hx_name_rules"
NAME_RULES_VERSION = 1  # Raise it when intake guesses names differently, and guessed links are redone.
FLUSHED_AT = 100  # Retrievals not yet written down.
FLUSH_WAIT = 1.0
FIRST_BATCH, LARGEST_BATCH = 50, 400
NAMES_A_FACT = 3


def flush(context: Context, wait: float = FLUSH_WAIT) -> None:
    """Write down retrievals and journal entries. If the file cannot take them now, they wait for the next time."""
    if not context.pending or not context.store.path.exists():
        return
    retrievals, attempts = context.pending.take()
    try:
        with context.store.write(wait) as db:
            facts.count_retrievals(db, ((times, *fact) for fact, times in retrievals.items()))
            if attempts:
                journal.record(db, attempts, context.clock.seconds())
    except HolographicError:
        context.pending.add(retrievals.elements(), attempts)


def start(context: Context, seconds: float) -> None:
    """Never waits for a lock: a reader can do without any of this."""
    run(context, seconds, wait=0)
    if context.uses_models or "embeddings" in context.settings.given:
        from . import models

        models.start(context)


def after_turn(context: Context, seconds: float) -> None:
    run(context, seconds, FLUSH_WAIT)
    if context.uses_models:
        from . import models

        models.catch_up(context)


def leave(context: Context, wait: float = FLUSH_WAIT) -> None:
    try:
        flush(context, wait)
    finally:
        context.store.release()


def run(context: Context, seconds: float, wait: float) -> None:
    """Do what is owed for about `seconds`. A lock that stays held for `wait` puts it off."""
    if not context.access.may_write:
        return
    deadline, batch = time.monotonic() + seconds, FIRST_BATCH
    flush(context, wait)
    with contextlib.suppress(Busy, NewerFormat):
        while _is_behind(context, wait):
            _step(context, batch, wait)
            batch = min(2 * batch, LARGEST_BATCH)
            if time.monotonic() >= deadline:
                break
        with context.store.read(wait) as db:
            owed = erasure.scrub_is_owed(db)
        if owed:
            erasure.scrub(context.store, wait)


def _is_behind(context: Context, wait: float) -> bool:
    with context.store.read(wait) as db:
        return bool(
            index.backlog(db, 1)
            or meta.number(db, NAME_RULES) < NAME_RULES_VERSION
            or index.has_outdated(db, INDEX_VERSION)
            or entities.unkeyed(db, 1)
            or facts.expired(db, context.clock.today())
            or journal.is_overdue(db, context.clock.seconds())
            or schema.missing(db)
        )


def _step(context: Context, batch: int, wait: float) -> None:
    from . import catching_up, linking, writing  # A start with nothing owed does not pay for these imports.

    with writing.transaction(context, wait) as db:
        _follow_name_rules(db)
        journal.prune(db, context.clock.seconds())
        if not index.backlog(db, 1):
            index.queue_outdated(db, INDEX_VERSION)
        linking.adopt_names(db, NAMES_A_FACT * batch)
        catching_up.catch_up(context, db, index.backlog(db, batch))
        if meta.get(db, "hx_relinking") and not index.backlog(db, 1):
            entities.delete(db, entities.unlinked(db))
            meta.drop(db, "hx_relinking")


def _follow_name_rules(db: Connection) -> None:
    """A file that is new to us keeps the links that its writer made; `rebuild_entities` redoes those."""
    known = meta.number(db, NAME_RULES)
    if 0 < known < NAME_RULES_VERSION:
        facts.clear_vectors(db, {fact_id for fact_id, _ in entities.guessed_links(db)})
        entities.drop_guesses(db)
        index.queue_all(db)
        meta.put(db, "hx_relinking", "1")
    if known < NAME_RULES_VERSION:
        meta.put(db, NAME_RULES, str(NAME_RULES_VERSION))
