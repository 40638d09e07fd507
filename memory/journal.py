"""The journal of recalls and searches, and the agent's notes on how they served. It never affects ranking."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from .. import screen
from ..model.errors import InvalidArgument, Refused, Screened, TooLarge, Unavailable
from ..model.facts import Version
from ..model.journal import OUTCOMES, REASONS, Attempt, Outcome, Reference, Stage
from ..model.recall import Hit
from ..store import journal, versions
from . import upkeep, writing
from .context import Context
from .timeline import UNRECORDED, provenance

RECENT = 20
STAGE_FACTS = 60
OUTCOMES_AN_ATTEMPT = 10
CORRECTION_CHARS, TASK_CHARS, CORRECTION_REFS = 400, 160, 20


@dataclass(frozen=True)
class Explanation:
    attempt: Attempt
    versions: Mapping[int, Version]  # The emitted ones, by id.
    outcomes: tuple[Outcome, ...]


def note(context: Context, kind: str, emitted: Sequence[Hit], stages: Mapping[str, Sequence[Hit]]) -> str | None:
    """Note an attempt, to be written after the turn. Returns its id, or None if no journal is kept."""
    if not context.settings.experience or not context.access.may_write:
        return None
    stages = stages if context.settings.experience_trace else {}
    mentioned = {hit.fact.fact_id for hits in (emitted, *stages.values()) for hit in hits}
    try:
        with context.store.read(wait=0) as db:
            if journal.is_foreign(db):
                return None
            known = {id_: fact.version.version_id for id_, fact in provenance(db, mentioned, context.clock).items()}
    except Unavailable:
        return None  # The facts that were found matter more than the note.

    def recorded(hits: Iterable[Hit]) -> dict[Reference, str]:
        ids = ((hit.fact.fact_id, hit.kind) for hit in hits)
        return {Reference(id_, known[id_]): kind for id_, kind in ids if known.get(id_, UNRECORDED) != UNRECORDED}

    sent = recorded(emitted)
    trace = tuple(
        Stage(name, tuple(recorded(hits[:STAGE_FACTS])), len(hits) > STAGE_FACTS) for name, hits in stages.items()
    )
    head = (os.urandom(16).hex(), context.clock.seconds(), kind, _session_key(context))
    attempt = Attempt(*head, emitted=tuple(sent), why=tuple(sent.values()), stages=trace or None)
    context.pending.add(attempts=[attempt])
    return attempt.attempt_id


def recent(context: Context) -> list[Attempt]:
    upkeep.flush(context)
    with context.store.read() as db:
        found = journal.of_session(db, _session_key(context), limit=RECENT) if journal.is_usable(db) else []
    return [attempt for attempt in found if not _has_expired(context, attempt)]


def explain(context: Context, attempt_id: str) -> Explanation | str:
    """An attempt of this session, or why there is none: not_recorded, expired or unavailable."""
    upkeep.flush(context)
    with context.store.read() as db:
        if journal.is_foreign(db):
            return "unavailable"
        attempt = _own_attempt(context, db, attempt_id)
        if attempt is None or _has_expired(context, attempt):
            return "expired" if attempt else "not_recorded"
        emitted = {ref.version_id: versions.get(db, ref.version_id) for ref in attempt.emitted}
        return Explanation(attempt, emitted, tuple(journal.outcomes(db, attempt_id)))


def record_outcome(context: Context, attempt_id: str, outcome: Outcome) -> bool:
    """False if exactly this was recorded before."""
    _check(outcome)
    upkeep.flush(context)
    with writing.transaction(context) as db:
        attempt = _own_attempt(context, db, attempt_id)
        if attempt is None or _has_expired(context, attempt):
            raise Refused("This session has no such attempt. The action recent lists its attempts.")
        earlier = journal.outcomes(db, attempt_id)
        if outcome in earlier:
            return False
        if journal.has_event(db, outcome.event_id):
            raise Refused("That event_id was used for something else. Choose a new one.")
        if outcome.supersedes != (active := earlier[-1].event_id if earlier else None):
            raise Refused(f"To revise the outcome, set supersedes to {active}." if active else "Nothing to supersede.")
        if len(earlier) >= OUTCOMES_AN_ATTEMPT:
            raise Refused(f"An attempt takes at most {OUTCOMES_AN_ATTEMPT} outcomes.")
        if not all(versions.exists(db, *reference) for reference in outcome.correction_refs):
            raise Refused("correction_refs names a version that does not exist. The action history gives the ids.")
        journal.add_outcome(db, attempt_id, outcome, len(earlier), context.clock.seconds())
    return True


def _check(outcome: Outcome) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,80}", outcome.event_id):
        raise InvalidArgument("event_id must be 1 to 80 letters, digits, underscores or hyphens.")
    for name, value, options in (("outcome", outcome.outcome, OUTCOMES), ("reason", outcome.reason, REASONS)):
        if value not in options:
            raise InvalidArgument(f"{name} must be one of: {', '.join(options)}.")
    if len(outcome.correction_refs) > CORRECTION_REFS:
        raise TooLarge(f"correction_refs takes at most {CORRECTION_REFS} references.")
    for name, text, limit in (("correction", outcome.correction, CORRECTION_CHARS), ("task", outcome.task, TASK_CHARS)):
        if len(text) > limit:
            raise TooLarge(f"{name} is too long; the limit is {limit} characters.")
        if text and (why := screen.refusal(text, origin="said")):
            raise Screened(f"Not recorded: {why}.")


def _own_attempt(context: Context, db: Connection, attempt_id: str) -> Attempt | None:
    found = journal.of_session(db, _session_key(context), attempt_id=attempt_id) if journal.is_usable(db) else []
    return found[0] if found else None


def _has_expired(context: Context, attempt: Attempt) -> bool:
    return context.clock.seconds() - attempt.created_at > journal.KEPT_SECONDS


def _session_key(context: Context) -> str:
    return hashlib.sha256(context.source.session_id.encode()).hexdigest()
