"""The journal's tables, created on first use."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import asdict
from sqlite3 import Connection
from typing import Any

from ..model.journal import Attempt, Outcome, Reference, Stage
from . import meta, versions
from .sql import insert_rows, scalar

KEPT_SECONDS, KEPT_ATTEMPTS = 30 * 86_400, 1000
_FORGET_ATTEMPTS = "DELETE FROM memory_attempts WHERE attempt_id IN (SELECT attempt_id FROM memory_attempt_refs WHERE"
_LAYOUT = (
    """TABLE IF NOT EXISTS memory_attempts (attempt_id TEXT PRIMARY KEY, created_at REAL NOT NULL, kind TEXT NOT NULL,
        session_key TEXT NOT NULL, stages TEXT NOT NULL, emitted TEXT NOT NULL, trace_status TEXT NOT NULL)""",
    """TABLE IF NOT EXISTS memory_attempt_refs (attempt_id TEXT NOT NULL, fact_id INTEGER NOT NULL,
        version_id INTEGER NOT NULL, PRIMARY KEY (attempt_id, fact_id, version_id))""",
    """TABLE IF NOT EXISTS memory_outcomes (event_id TEXT PRIMARY KEY, attempt_id TEXT NOT NULL,
        created_at REAL NOT NULL, origin_signal_id TEXT NOT NULL UNIQUE, supersedes TEXT UNIQUE,
        payload TEXT NOT NULL)""",
    "INDEX IF NOT EXISTS memory_refs_fact ON memory_attempt_refs(fact_id)",
    "INDEX IF NOT EXISTS memory_refs_version ON memory_attempt_refs(version_id)",
    "INDEX IF NOT EXISTS memory_outcomes_attempt ON memory_outcomes(attempt_id)",
    """TRIGGER IF NOT EXISTS memory_attempt_delete AFTER DELETE ON memory_attempts BEGIN
        DELETE FROM memory_attempt_refs WHERE attempt_id = old.attempt_id;
        DELETE FROM memory_outcomes WHERE attempt_id = old.attempt_id; END""",
    f"""TRIGGER IF NOT EXISTS memory_version_delete BEFORE DELETE ON fact_versions BEGIN
        {_FORGET_ATTEMPTS} version_id = old.version_id); END""",
    # A fact that ends or is merged has closed its version first, and keeps its entries.
    f"""TRIGGER IF NOT EXISTS memory_fact_delete BEFORE DELETE ON facts
        WHEN (SELECT coalesce(max(status = 'current'), 1) FROM fact_versions WHERE fact_id = old.fact_id) BEGIN
        {_FORGET_ATTEMPTS} fact_id = old.fact_id); END""",
)


def is_usable(db: Connection) -> bool:
    """Whether there is a journal, in the one layout that we know."""
    present = scalar(db, "SELECT 1 FROM sqlite_master WHERE name = 'memory_attempts'")
    return bool(present) and meta.get(db, "experience_schema") == "1"


def is_foreign(db: Connection) -> bool:
    return meta.get(db, "experience_schema") not in (None, "1")


def record(db: Connection, attempts: Iterable[Attempt], now: float) -> None:
    if is_foreign(db):
        return
    if not is_usable(db):
        for statement in _LAYOUT:
            db.execute(f"CREATE {statement}")
        meta.put(db, "experience_schema", "1")
    for attempt in attempts:
        if all(versions.exists(db, *reference) for reference in attempt.references):  # Else one is forgotten by now.
            _add(db, attempt)
    prune(db, now)


def _add(db: Connection, attempt: Attempt) -> None:
    emitted = [ref._asdict() | {"why": {"kind": why}} for ref, why in zip(attempt.emitted, attempt.why, strict=True)]
    stages = [asdict(stage) | {"facts": [ref._asdict() for ref in stage.facts]} for stage in attempt.stages or ()]
    status = "not_recorded" if attempt.stages is None else "recorded"
    head = (attempt.attempt_id, attempt.created_at, attempt.kind, attempt.session_key)
    insert_rows(db, "INSERT OR IGNORE INTO memory_attempts", [(*head, json.dumps(stages), json.dumps(emitted), status)])
    _refer(db, attempt.attempt_id, attempt.references)


def _refer(db: Connection, attempt_id: str, references: Iterable[Reference]) -> None:
    """By these rows, forgetting a fact takes along the attempts that mention it."""
    insert_rows(db, "INSERT OR IGNORE INTO memory_attempt_refs", [(attempt_id, *ref) for ref in references])


def of_session(db: Connection, session_key: str, *, attempt_id: str | None = None, limit: int = 1) -> list[Attempt]:
    """A session's attempts, the newest first."""
    query = """SELECT attempt_id, created_at, kind, session_key, emitted, stages, trace_status FROM memory_attempts
        WHERE session_key = ? AND attempt_id = coalesce(?, attempt_id) ORDER BY created_at DESC, rowid DESC LIMIT ?"""
    return [_attempt(*row) for row in db.execute(query, (session_key, attempt_id, limit))]


def _attempt(attempt_id: str, at: float, kind: str, key: str, emitted: str, stages: str, status: str) -> Attempt:
    sent = json.loads(emitted)
    why = tuple(item["why"].get("kind", "") if isinstance(item.get("why"), dict) else "" for item in sent)
    traced = [Stage(item["stage"], _references(item["facts"]), item.get("truncated")) for item in json.loads(stages)]
    return Attempt(attempt_id, at, kind, key, _references(sent), why, tuple(traced) if status == "recorded" else None)


def _references(items: Iterable[dict[str, Any]]) -> tuple[Reference, ...]:
    return tuple(Reference(item["fact_id"], item["version_id"]) for item in items)


def outcomes(db: Connection, attempt_id: str) -> list[Outcome]:
    found = []
    for (payload,) in db.execute(
        "SELECT payload FROM memory_outcomes WHERE attempt_id = ? ORDER BY rowid", (attempt_id,)
    ):
        item = json.loads(payload)
        texts = (item.get("correction") or "", item.get("task") or "")
        references = _references(item.get("correction_refs") or ())
        found.append(
            Outcome(item["event_id"], item["outcome"], item["reason"], *texts, item.get("supersedes"), references)
        )
    return found


def has_event(db: Connection, event_id: str) -> bool:
    return scalar(db, "SELECT 1 FROM memory_outcomes WHERE event_id = ?", event_id) is not None


def add_outcome(db: Connection, attempt_id: str, outcome: Outcome, number: int, at: float) -> None:
    references = [ref._asdict() for ref in outcome.correction_refs]
    payload = asdict(outcome) | {"actor": "agent", "human_verified": False, "correction_refs": references}
    row = (outcome.event_id, attempt_id, at, f"{attempt_id}:{number}", outcome.supersedes)
    insert_rows(db, "INSERT INTO memory_outcomes", [(*row, json.dumps(payload, sort_keys=True, ensure_ascii=False))])
    _refer(db, attempt_id, outcome.correction_refs)


_OVERDUE = """FROM memory_attempts WHERE created_at < ?
    OR rowid IN (SELECT rowid FROM memory_attempts ORDER BY created_at DESC, rowid DESC LIMIT -1 OFFSET ?)"""


def is_overdue(db: Connection, now: float) -> bool:
    return is_usable(db) and scalar(db, f"SELECT 1 {_OVERDUE}", now - KEPT_SECONDS, KEPT_ATTEMPTS) is not None


def prune(db: Connection, now: float) -> None:
    if is_usable(db):
        db.execute(f"DELETE {_OVERDUE}", (now - KEPT_SECONDS, KEPT_ATTEMPTS))
