"""Small helpers for writing queries."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from sqlite3 import Connection
from typing import Any

ROWS_A_STATEMENT = 100


def members(parameter: str = "?") -> str:
    """For `x IN {members()}`: a list of any length in one parameter, so the statement stays cached."""
    return f"(SELECT value FROM json_each({parameter}))"


def listed(values: Iterable[object]) -> str:
    """The parameter for `members`."""
    return json.dumps(list(values), ensure_ascii=False)


def scalar(db: Connection, query: str, *parameters: object) -> Any:
    """The first column of the first row, or None."""
    row = db.execute(query, parameters).fetchone()
    return None if row is None else row[0]


def column(db: Connection, query: str, *parameters: object) -> list[Any]:
    return [row[0] for row in db.execute(query, parameters)]


def insert_rows(db: Connection, head: str, rows: Sequence[Sequence[object]]) -> None:
    """Like `executemany`, but in few statements: FTS5 writes a new segment for each one that reaches it."""
    for start in range(0, len(rows), ROWS_A_STATEMENT):
        batch = rows[start : start + ROWS_A_STATEMENT]
        marks = ", ".join([f"({', '.join('?' * len(batch[0]))})"] * len(batch))
        db.execute(f"{head} VALUES {marks}", [value for row in batch for value in row])


def quoted(word: str) -> str:
    """A word for an FTS5 query, in which nothing is syntax."""
    return '"' + word.replace('"', '""') + '"'
