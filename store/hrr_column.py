"""`facts.hrr_vector`, which only earlier providers read."""

from __future__ import annotations

from sqlite3 import Connection

from .sql import column


def fact_ids(db: Connection) -> list[int]:
    return column(db, "SELECT fact_id FROM facts ORDER BY fact_id")


def put(db: Connection, fact_id: int, vector: bytes) -> None:
    db.execute(
        "UPDATE facts SET hrr_vector = :vector WHERE fact_id = :id AND hrr_vector IS NOT :vector",
        {"id": fact_id, "vector": vector},
    )


def drop_banks(db: Connection) -> None:
    """The bundled provider does without a category's bank, and makes it again with its next write."""
    db.execute("DELETE FROM memory_banks")
