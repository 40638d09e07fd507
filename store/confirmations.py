"""Who confirmed a fact, and in which conversation."""

from __future__ import annotations

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from ..model.clock import Timestamp
from .sql import listed, members


class Confirmation(NamedTuple):
    fact_id: int
    confirmed_at: Timestamp
    session_id: str | None
    user_id: str | None
    via: str | None


COLUMNS = ", ".join(Confirmation._fields)


def of(db: Connection, fact_ids: Iterable[int]) -> list[Confirmation]:
    query = f"SELECT {COLUMNS} FROM fact_confirmations WHERE fact_id IN {members()} ORDER BY rowid"
    return [Confirmation(*row) for row in db.execute(query, (listed(fact_ids),))]


def add(db: Connection, confirmation: Confirmation) -> None:
    db.execute(f"INSERT INTO fact_confirmations ({COLUMNS}) VALUES (?, ?, ?, ?, ?)", confirmation)
