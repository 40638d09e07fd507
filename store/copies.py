"""Copying a store through SQLite's backup API, the only way that is safe while others use the file."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from ..model.errors import Busy, Damaged
from . import connections, integrity, schema
from .database import WRITE_WAIT, MemoryStore
from .sql import column, scalar

SIDECARS = ("-wal", "-shm", "-journal")


@contextmanager
def snapshot(store: MemoryStore, file: Path) -> Iterator[Connection]:
    """The store as it is now, copied into the empty `file` and found intact. The copy needs no sidecar."""
    with store.read() as db, closing(connections.connect(file.as_uri(), 0)) as copy:
        _pour(db, copy)
        db.commit()  # In a rollback journal, writers have been waiting for this read to end.
        copy.execute("PRAGMA journal_mode = DELETE").fetchall()
        if not integrity.is_intact(copy):
            raise Damaged(connections.DAMAGED)
        yield copy


@contextmanager
def in_newest_layout(copy: Connection) -> Iterator[None]:
    """For reading a copy of an older file. The stand-ins must go again, since VACUUM would take them for its tables."""
    copy.execute("BEGIN")
    try:
        schema.stand_in(copy)
        yield
    finally:
        copy.rollback()


def compact(copy: Connection) -> None:
    """Free pages may hold text that was deleted."""
    copy.execute("VACUUM")


def overwrite(store: MemoryStore, copy: Connection) -> None:
    """Put the copy's contents in the store, in one transaction that running programs see like any other write."""
    with store.outside_transaction(WRITE_WAIT) as db:
        _keep_ids_spent(db, copy)
        if (size := scalar(db, "PRAGMA page_size")) != scalar(copy, "PRAGMA page_size"):
            copy.execute(f"PRAGMA page_size = {size}")  # A file in WAL mode cannot take pages of another size.
        compact(copy)
        _pour(copy, db)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _keep_ids_spent(db: Connection, copy: Connection) -> None:
    """Conversations that are still open refer to facts by id, so an id that was given out is never given again."""
    if "sqlite_sequence" not in schema.objects(db) & schema.objects(copy):
        return
    for table, spent in db.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
        known = scalar(copy, "SELECT seq FROM sqlite_sequence WHERE name = ?", table) or 0
        copy.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        copy.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, max(known, spent)))


def _pour(source: Connection, target: Connection) -> None:
    deadline = time.monotonic() + WRITE_WAIT

    def give_up_waiting(status: int, remaining: int, total: int) -> None:
        # Python would retry for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) and time.monotonic() > deadline:
            raise Busy(connections.BUSY)

    source.backup(target, progress=give_up_waiting)


def set_aside(store: MemoryStore, suffix: str) -> Path:
    """Rename the file with its sidecars, which SQLite would otherwise replay into its successor."""
    aside = store.path.with_name(store.path.name + suffix)
    if aside.exists():
        return set_aside(store, suffix + "+")
    for end in (*SIDECARS, ""):
        if (file := Path(f"{store.path}{end}")).exists():
            file.rename(f"{aside}{end}")
    return aside


def forgotten_ids(db: Connection) -> set[int]:
    return set(column(db, "SELECT fact_id FROM forgotten"))
