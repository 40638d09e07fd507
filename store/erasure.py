"""Removing a fact so that no byte of it stays: delete, rebuild the indexes, rewrite the file, empty the log."""

from __future__ import annotations

import os
from collections.abc import Collection
from sqlite3 import Connection

from ..model.clock import Timestamp
from ..model.errors import NewerFormat, Unavailable
from . import entities, facts, layout, meta, schema, tombstones, versions
from .database import MemoryStore
from .sql import listed, members

SCRUB_MARK = "scrub_pending"
DONE, PENDING = "done", "pending"


def erase(db: Connection, fact_ids: Collection[int], now: Timestamp, *, remember: bool = True) -> None:
    """Delete every trace of these facts. Unless `remember` is off, their texts will be recognised as forgotten."""
    history, rows = versions.of(db, fact_ids), facts.fetch(db, fact_ids)
    named = {entity_id for ids in entities.linked_to(db, fact_ids).values() for entity_id in ids}
    meta.put(db, "hx_erasing", "1")
    for fact_id in fact_ids:
        texts = [version.content for version in history.get(fact_id, ())]
        texts += [rows[fact_id].content] if fact_id in rows else []
        tombstones.bury_fact(db, fact_id, texts if remember else (), now)
        facts.delete(db, fact_id)
    meta.drop(db, "hx_erasing")

    ids = (listed(fact_ids),)
    for table in ("fact_versions", "fact_confirmations", "hx_terms", "hx_expiry", "hx_backlog"):
        db.execute(f"DELETE FROM {table} WHERE fact_id IN {members()}", ids)
    db.execute(f"DELETE FROM fact_merges WHERE from_fact_id IN {members()}", ids)
    db.execute("DELETE FROM memory_banks")
    # The bundled provider drops a removed fact's links and keeps its names.
    entities.delete(db, entities.unlinked(db, named, even_aliased=True) + entities.unlinked(db))
    rebuild_search_tables(db)
    owe_scrub(db)


def rebuild_search_tables(db: Connection) -> None:
    # FTS5 keeps deleted words until then. `optimize` is quicker, but breaks the table on its thousandth run.
    for table in layout.SEARCH_TABLES:
        db.execute(schema.rebuild_statement(table))


def owe_scrub(db: Connection) -> None:
    meta.put(db, SCRUB_MARK, os.urandom(8).hex())


def scrub_is_owed(db: Connection) -> bool:
    return meta.get(db, SCRUB_MARK) is not None


def scrub(store: MemoryStore, wait: float) -> str:
    """Rewrite the file if that is owed, since free pages and the log still hold what was deleted."""
    try:
        with store.outside_transaction(wait) as db:
            mark = meta.get(db, SCRUB_MARK)
            if mark is None:
                return DONE
            schema.refuse_newer(db)
            # While a reader holds the log, each further rewrite would only make it longer.
            if not _empty_log(db):
                return PENDING
            db.execute("VACUUM")
            if not _empty_log(db):
                return PENDING
            db.execute("DELETE FROM meta WHERE key = ? AND value = ?", (SCRUB_MARK, mark))
            return DONE
    except (Unavailable, NewerFormat):
        return PENDING


def _empty_log(db: Connection) -> bool:
    # An open reader blocks this without raising.
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
