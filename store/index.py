"""Writing the word index, and the backlog of facts that it has yet to take in."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from sqlite3 import Connection

from ..model.recall import IndexEntry
from .sql import column, insert_rows, listed, members, scalar

RECENT_FACTS = 21


def put(db: Connection, entries: Mapping[int, IndexEntry], analyser: int) -> None:
    # Not REPLACE, which skips the delete trigger and would leave the old keys in hx_fts.
    db.execute(f"DELETE FROM hx_terms WHERE fact_id IN {members()}", (listed(entries),))
    rows = [(fact_id, entry.keys, entry.length, entry.language, analyser) for fact_id, entry in sorted(entries.items())]
    insert_rows(db, "INSERT INTO hx_terms", rows)


def main_language(db: Connection) -> str:
    """The language of most recent facts, which decides where a short fact's own words cannot."""
    query = """SELECT language FROM (SELECT language FROM hx_terms ORDER BY fact_id DESC LIMIT ?)
        GROUP BY language ORDER BY count(*) DESC, language LIMIT 1"""
    return scalar(db, query, RECENT_FACTS) or "en"


def backlog(db: Connection, limit: int) -> list[int]:
    """Facts that another program touched or that need indexing, the newest first. Some may be gone."""
    return column(db, "SELECT fact_id FROM hx_backlog ORDER BY fact_id DESC LIMIT ?", limit)


def backlog_size(db: Connection) -> int:
    return int(scalar(db, "SELECT count(*) FROM hx_backlog"))


def queued(db: Connection, fact_ids: Iterable[int]) -> list[int]:
    return column(db, f"SELECT fact_id FROM hx_backlog WHERE fact_id IN {members()}", listed(fact_ids))


def dequeue(db: Connection, fact_ids: Iterable[int]) -> None:
    db.execute(f"DELETE FROM hx_backlog WHERE fact_id IN {members()}", (listed(fact_ids),))


def queue_all(db: Connection) -> None:
    db.execute("INSERT OR IGNORE INTO hx_backlog SELECT fact_id FROM facts")


def has_outdated(db: Connection, analyser: int) -> bool:
    return scalar(db, "SELECT 1 FROM hx_terms WHERE analyser < ?", analyser) is not None


def queue_outdated(db: Connection, analyser: int) -> None:
    """Their old entries stay searchable until each is replaced."""
    db.execute("INSERT OR IGNORE INTO hx_backlog SELECT fact_id FROM hx_terms WHERE analyser < ?", (analyser,))
