"""Stored embeddings: unit vectors of little-endian float32, each tied to a space and to its fact's text."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Collection, Iterable, Iterator
from sqlite3 import Connection

from . import changes
from .sql import listed, members, scalar

REFUSED = b""  # In place of a vector: the endpoint would not take this text.


def digest(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()[:32]


def of_facts(db: Connection, space: str, fact_ids: Collection[int] | None) -> Iterator[tuple[int, bytes | None]]:
    """Each current fact among `fact_ids`, or all of them, with its vector in `space` if that is of its present text."""
    rows = db.execute(
        f"""SELECT facts.fact_id, CAST(content AS TEXT), text_hash, CAST(vector AS BLOB)
        FROM facts LEFT JOIN fact_embeddings ON fact_embeddings.fact_id = facts.fact_id AND model = :space
        WHERE {1 if fact_ids is None else f"facts.fact_id IN {members(':ids')}"}""",
        {"space": space, "ids": listed(fact_ids or ())},
    )
    return ((id_, vector if made_of and made_of == digest(text) else None) for id_, text, made_of, vector in rows)


def usual_size(db: Connection, space: str) -> int | None:
    """The dimensions of most vectors in `space`, by a sample."""
    size: int | None = scalar(
        db,
        """SELECT bytes / 4 FROM (SELECT length(vector) AS bytes FROM fact_embeddings
            WHERE model = ? AND length(vector) > 0 AND length(vector) % 4 = 0 LIMIT 1000)
        GROUP BY bytes ORDER BY count(*) DESC LIMIT 1""",
        space,
    )
    return size


def put(db: Connection, space: str, made: Iterable[tuple[int, str, bytes]]) -> None:
    """Store (fact id, text, vector), unless the fact was changed or erased while its vector was being made."""
    db.executemany(
        """INSERT OR REPLACE INTO fact_embeddings (fact_id, model, text_hash, vector, revision)
        SELECT fact_id, ?, ?, ?, ? FROM facts WHERE fact_id = ? AND CAST(content AS TEXT) = ?""",
        [(space, digest(text), vector, os.urandom(8).hex(), fact_id, text) for fact_id, text, vector in made],
    )
    changes.prune(db)


def any_stored(db: Connection) -> bool:
    return bool(scalar(db, "SELECT 1 FROM fact_embeddings LIMIT 1"))


def delete_all(db: Connection) -> None:
    db.execute("DELETE FROM fact_embeddings")
    changes.prune(db)
