"""Keyed digests of what was forgotten: enough to recognise a text again, not to read it."""

from __future__ import annotations

import hmac
import json
import unicodedata
from collections.abc import Iterable
from sqlite3 import Connection

from ..model.clock import Timestamp
from ..model.facts import Tombstone
from . import meta
from .sql import listed, members, scalar


def digests(db: Connection, texts: Iterable[str]) -> list[str]:
    """As every writer of the format computes them."""
    key = bytes.fromhex(meta.get(db, "tombstone_key") or "")
    folded = (" ".join(unicodedata.normalize("NFKC", text).casefold().split()).strip(" .!?;,") for text in texts)
    return [hmac.digest(key, text.encode(), "sha256").hex() for text in folded]


def name_digests(db: Connection, keys: Iterable[str]) -> list[str]:
    return digests(db, (f"entity {key}" for key in keys))


def of_fact(db: Connection, fact_id: int) -> Tombstone | None:
    forgotten_at = scalar(db, "SELECT forgotten_at FROM forgotten WHERE fact_id = ?", fact_id)
    return None if forgotten_at is None else Tombstone(fact_id, forgotten_at)


def of_text(db: Connection, text: str) -> Tombstone | None:
    bare = text.rstrip("。")  # The format's digest keeps this one full stop.
    row = db.execute(
        """SELECT fact_id, forgotten_at FROM forgotten WHERE instr(digests, ?) OR instr(digests, ?)
        ORDER BY forgotten_at DESC, fact_id DESC LIMIT 1""",
        digests(db, [bare, bare + "。"]),
    ).fetchone()
    return Tombstone(*row) if row else None


def bury_fact(db: Connection, fact_id: int, texts: Iterable[str], now: Timestamp) -> None:
    # Another program may have brought a forgotten id back, and its earlier texts stay forgotten.
    earlier = json.loads(scalar(db, "SELECT digests FROM forgotten WHERE fact_id = ?", fact_id) or "[]")
    db.execute(
        "INSERT OR REPLACE INTO forgotten (fact_id, forgotten_at, digests) VALUES (?, ?, ?)",
        (fact_id, now, json.dumps(sorted({*earlier, *digests(db, texts)}))),
    )


def bury_name(db: Connection, keys: Iterable[str], now: Timestamp) -> None:
    rows = [(digest, now) for digest in name_digests(db, keys)]
    db.executemany("INSERT OR IGNORE INTO entity_tombstones (digest, created_at) VALUES (?, ?)", rows)


def name_is_buried(db: Connection, keys: Iterable[str]) -> bool:
    query = f"SELECT 1 FROM entity_tombstones WHERE digest IN {members()}"
    return scalar(db, query, listed(name_digests(db, keys))) is not None


def raise_name(db: Connection, keys: Iterable[str]) -> None:
    db.execute(f"DELETE FROM entity_tombstones WHERE digest IN {members()}", (listed(name_digests(db, keys)),))
