"""Small helpers for writing queries."""

from __future__ import annotations

import json
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any


def members(parameter: str = "?") -> str:
    """For `x IN {members()}`: a list of any length in one parameter, so the statement stays cached."""
    return f"(SELECT value FROM json_each({parameter}))"


def listed(values: Iterable[int] | Iterable[str]) -> str:
    """The parameter for `members`."""
    return json.dumps(list(values), ensure_ascii=False)


def scalar(db: Connection, query: str, *parameters: object) -> Any:
    """The first column of the first row, or None."""
    row = db.execute(query, parameters).fetchone()
    return None if row is None else row[0]


def column(db: Connection, query: str, *parameters: object) -> list[Any]:
    return [row[0] for row in db.execute(query, parameters)]
