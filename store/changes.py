"""The log of facts whose index entry or embedding changed, by which caches stay current."""

from __future__ import annotations

from sqlite3 import Connection
from typing import NamedTuple

from .sql import column, scalar

KEPT = 2000


class Cursor(NamedTuple):
    """A place in the log. The nonce tells it from the same place in a restored or copied file."""

    seq: int
    nonce: int


def since(db: Connection, cursor: Cursor | None) -> tuple[Cursor, list[int] | None]:
    """Where the log ends, and the facts that changed after `cursor`.

    None means that the log cannot tell (a first call, a pruned log, another file, or a snapshot older than the
    cursor): load everything again.
    """
    end = Cursor(*(db.execute("SELECT seq, nonce FROM hx_changes ORDER BY seq DESC LIMIT 1").fetchone() or (0, 0)))
    if end == cursor:
        return end, []
    if cursor is None or scalar(db, "SELECT nonce FROM hx_changes WHERE seq = ?", cursor.seq) != cursor.nonce:
        return end, None
    return end, column(db, "SELECT DISTINCT fact_id FROM hx_changes WHERE seq > ?", cursor.seq)


def prune(db: Connection) -> None:
    db.execute("DELETE FROM hx_changes WHERE seq <= (SELECT max(seq) FROM hx_changes) - ?", (KEPT,))
