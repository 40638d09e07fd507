"""Examining a store, and doing at once the work that Hermes spreads over many turns."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass

from .. import screen
from ..recall.indexing import INDEX_VERSION
from ..store import erasure, facts, index, integrity, schema
from ..store.database import WRITE_WAIT
from . import upkeep, writing
from .context import Context
from .safekeeping import scratch_copy

Progress = Callable[[int, int], None]

STEP_SECONDS = 1.0
PAUSE_SECONDS = 0.1  # As often as a waiting writer tries the lock.


@dataclass(frozen=True, slots=True)
class Health:
    facts: int
    index_faults: tuple[str, ...]
    unindexed: int
    is_outdated: bool  # An older release indexed some facts.
    scrub_is_owed: bool
    hidden: tuple[int, ...]  # Facts that the screen keeps out of recall.

    @property
    def has_pending_work(self) -> bool:
        return bool(self.unindexed or self.is_outdated or self.scrub_is_owed)


def examine(context: Context) -> Health:
    """Raises `Damaged` if more is broken than `repair` can mend. It leaves the file as it is."""
    with context.store.read() as db:
        integrity.refuse_foreign(db, context.store.path)
        schema.refuse_newer(db)
    with scratch_copy(context.store) as copy:
        faults = integrity.index_faults(copy)
    with context.store.read() as db:
        return Health(
            facts=integrity.fact_count(db),
            index_faults=tuple(faults),
            unindexed=index.backlog_size(db),
            is_outdated=index.has_outdated(db, INDEX_VERSION),
            scrub_is_owed=erasure.scrub_is_owed(db),
            hidden=tuple(fact.fact_id for fact in facts.each(db) if screen.hidden(fact.content)),
        )


def repair(context: Context) -> None:
    """Rebuild the search tables and queue every fact for `catch_up`. No fact's text is touched."""
    writing.require_write(context)
    with context.store.write() as db:
        integrity.reset_search_tables(db)
        integrity.repair(db)


def catch_up(context: Context, report: Progress) -> None:
    """Empty the backlog, in short transactions between which the agent can write."""
    writing.require_write(context)
    total = left = _backlog(context)
    while True:
        upkeep.run(context, STEP_SECONDS, WRITE_WAIT)
        before, left = left, _backlog(context)
        if not left:
            break
        if left == before:  # Upkeep gives up quietly; a write of our own says why.
            with context.store.write():
                pass
        total = max(total, left)
        report(total - left, total)
        time.sleep(PAUSE_SECONDS)
    upkeep.run(context, float("inf"), WRITE_WAIT)  # What the backlog does not count, such as names.


def fact_count(context: Context) -> int:
    with context.store.read() as db:
        return integrity.fact_count(db)


def authors(context: Context) -> list[str]:
    with context.store.read() as db:
        return integrity.authors(db)


def _backlog(context: Context) -> int:
    with context.store.read() as db:
        return index.backlog_size(db)
