"""The `meta` table: marks and versions, as text."""

from __future__ import annotations

from sqlite3 import Connection


def get(db: Connection, key: str) -> str | None:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return None if row is None else str(row[0])


def number(db: Connection, key: str) -> float:
    """0 if absent. A mark that we cannot read counts as newer than any we know."""
    value = (get(db, key) or "0").strip()
    return int(value) if value.isdecimal() else float("inf")


def put(db: Connection, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta (key, value) VALUES (?, ?)", (key, value))


def drop(db: Connection, key: str) -> None:
    db.execute("DELETE FROM meta WHERE key = ?", (key,))
