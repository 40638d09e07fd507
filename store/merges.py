"""Which facts were merged into which."""

from __future__ import annotations

from collections.abc import Iterable
from sqlite3 import Connection

from ..model.clock import Timestamp
from ..model.facts import Merge, Version
from . import meta
from .sql import column, listed, members

COLUMNS = "from_fact_id, into_fact_id, into_version_id, merged_at"


def of_copies(db: Connection, fact_ids: Iterable[int]) -> dict[int, Merge]:
    """The merge of each of these facts that is a copy."""
    query = f"SELECT {COLUMNS} FROM fact_merges WHERE from_fact_id IN {members()}"
    return {row[0]: Merge(*row) for row in db.execute(query, (listed(fact_ids),))}


def into(db: Connection, keepers: Iterable[int]) -> list[Merge]:
    query = f"SELECT {COLUMNS} FROM fact_merges WHERE into_fact_id IN {members()} ORDER BY from_fact_id"
    return [Merge(*row) for row in db.execute(query, (listed(keepers),))]


def add(db: Connection, copy: Version, keeper: Version, now: Timestamp) -> None:
    """Record a merge. The copy's own copies move to the keeper, so merges never chain."""
    db.execute(
        """UPDATE fact_merges SET into_fact_id = ?,
        into_version_id = CASE into_version_id WHEN ? THEN ? ELSE into_version_id END WHERE into_fact_id = ?""",
        (keeper.fact_id, copy.version_id, keeper.version_id, copy.fact_id),
    )
    db.execute(
        f"INSERT OR REPLACE INTO fact_merges ({COLUMNS}) VALUES (?, ?, ?, ?)",
        (copy.fact_id, keeper.fact_id, keeper.version_id, now),
    )
    meta.put(db, "history_schema", "2")


def drop_void(db: Connection, fact_ids: Iterable[int]) -> None:
    """Drop the merges of copies that another program has erased or brought back."""
    db.execute(
        f"""DELETE FROM fact_merges WHERE from_fact_id IN {members()} AND (
            from_fact_id NOT IN (SELECT fact_id FROM fact_versions) OR from_fact_id IN (SELECT fact_id FROM facts))""",
        (listed(fact_ids),),
    )


def copies_without_keeper(db: Connection, fact_ids: Iterable[int]) -> list[int]:
    """Copies whose keeper another program has removed, among these facts or merged into them."""
    query = f"""SELECT from_fact_id FROM fact_merges
        WHERE (from_fact_id IN {members(":ids")} OR into_fact_id IN {members(":ids")})
        AND into_fact_id NOT IN (SELECT fact_id FROM facts)
        AND (SELECT coalesce(max(status = 'current'), 1) FROM fact_versions WHERE fact_id = into_fact_id)"""
    return [copy for (copy,) in db.execute(query, {"ids": listed(fact_ids)})]


def copies_in(db: Connection, keeper: Version) -> list[int]:
    """The copies that were merged into this very wording, and so speak for it."""
    query = "SELECT from_fact_id FROM fact_merges WHERE into_fact_id = ? AND into_version_id = ?"
    return column(db, query, keeper.fact_id, keeper.version_id)
