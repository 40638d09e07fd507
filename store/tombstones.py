"""Keyed digests of what was forgotten: enough to recognise a text again, not to read it."""

from __future__ import annotations

import hmac
import json
import unicodedata
from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from ..model.clock import Timestamp
from ..model.facts import Tombstone
from . import meta
from .sql import listed, members, scalar

OWN_KEY = "tombstone_key"
FOREIGN_KEYS = "hx_tombstone_keys"  # Those of other stores, whose tombstones were imported.


def all_keys(db: Connection) -> list[str]:
    """The store's own key, which new tombstones are made with, and then any foreign ones."""
    return f"{meta.get(db, OWN_KEY) or ''} {meta.get(db, FOREIGN_KEYS) or ''}".split()


def add_keys(db: Connection, keys: Iterable[str]) -> None:
    known = all_keys(db)
    if new := [key for key in dict.fromkeys(keys) if key not in known]:
        meta.put(db, FOREIGN_KEYS, " ".join([*known[1:], *new]))


def digests_under(keys: Sequence[str], texts: Iterable[str]) -> list[str]:
    """As every writer of the format computes them."""
    folded = (" ".join(unicodedata.normalize("NFKC", text).casefold().split()).strip(" .!?;,") for text in texts)
    return [hmac.digest(bytes.fromhex(key), text.encode(), "sha256").hex() for text in folded for key in keys]


def digests(db: Connection, texts: Iterable[str]) -> list[str]:
    return digests_under([meta.get(db, OWN_KEY) or ""], texts)


def name_digests(db: Connection, keys: Iterable[str]) -> list[str]:
    return digests(db, (f"entity {key}" for key in keys))


def of_fact(db: Connection, fact_id: int) -> Tombstone | None:
    forgotten_at = scalar(db, "SELECT forgotten_at FROM forgotten WHERE fact_id = ?", fact_id)
    return None if forgotten_at is None else Tombstone(fact_id, forgotten_at)


def of_text(db: Connection, text: str) -> Tombstone | None:
    wanted = digests_under(all_keys(db), [text])
    row = db.execute(
        f"""SELECT fact_id, forgotten_at FROM forgotten WHERE {" OR ".join(["instr(digests, ?)"] * len(wanted)) or 0}
        ORDER BY forgotten_at DESC, fact_id DESC LIMIT 1""",
        wanted,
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
    return scalar(db, query, listed(_name_traces(db, keys))) is not None


def raise_name(db: Connection, keys: Iterable[str]) -> None:
    db.execute(f"DELETE FROM entity_tombstones WHERE digest IN {members()}", (listed(_name_traces(db, keys)),))


def _name_traces(db: Connection, keys: Iterable[str]) -> list[str]:
    return digests_under(all_keys(db), (f"entity {key}" for key in keys))
