"""Writing the word index, and the backlog of facts that it has yet to take in."""

from __future__ import annotations

from sqlite3 import Connection

from ..model.recall import IndexEntry
from .sql import column, scalar

RECENT_FACTS = 50


def put(db: Connection, fact_id: int, entry: IndexEntry, analyser: int) -> None:
    # Not REPLACE, which skips the delete trigger and would leave the old keys in hx_fts.
    db.execute("DELETE FROM hx_terms WHERE fact_id = ?", (fact_id,))
    db.execute(
        "INSERT INTO hx_terms VALUES (?, ?, ?, ?, ?)", (fact_id, entry.keys, entry.length, entry.language, analyser)
    )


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


def is_queued(db: Connection, fact_id: int) -> bool:
    return scalar(db, "SELECT 1 FROM hx_backlog WHERE fact_id = ?", fact_id) is not None


def dequeue(db: Connection, fact_id: int) -> None:
    db.execute("DELETE FROM hx_backlog WHERE fact_id = ?", (fact_id,))


def queue_all(db: Connection) -> None:
    db.execute("INSERT OR IGNORE INTO hx_backlog SELECT fact_id FROM facts")


def has_outdated(db: Connection, analyser: int) -> bool:
    return scalar(db, "SELECT 1 FROM hx_terms WHERE analyser < ?", analyser) is not None


def queue_outdated(db: Connection, analyser: int) -> None:
    """Their old entries stay searchable until each is replaced."""
    db.execute("INSERT OR IGNORE INTO hx_backlog SELECT fact_id FROM hx_terms WHERE analyser < ?", (analyser,))
