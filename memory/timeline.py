"""Reading a fact's versions, whether or not a writer has caught up with other programs yet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from sqlite3 import Connection

from ..model.clock import Clock, Timestamp
from ..model.facts import Fact, Provenance, Source, Version
from ..store import confirmations, facts, index, merges, versions

LEGACY = Source(via="legacy")
UNRECORDED = 0  # The id of a version that no writer has put in the file yet.


def current_of(history: Sequence[Version]) -> Version | None:
    return next((version for version in history if version.status == "current"), None)


def head_of(history: Sequence[Version]) -> Version | None:
    return current_of(history) or next((version for version in history[::-1] if version.status != "corrected"), None)


def predecessor(history: Sequence[Version], version: Version) -> Version | None:
    """The version that held before this one: corrected ones never did."""
    by_id = {known.version_id: known for known in history}
    earlier = by_id.pop(version.supersedes or -1, None)
    while earlier and earlier.status == "corrected":
        earlier = by_id.pop(earlier.supersedes or -1, None)
    return earlier


def written_at(fact: Fact, clock: Clock) -> Timestamp:
    return fact.updated_at or fact.created_at or clock.now()


def timelines(db: Connection, fact_ids: Collection[int], clock: Clock) -> dict[int, list[Version]]:
    """Each fact's versions as the next writer will leave them."""
    found = versions.of(db, fact_ids)
    # No trigger queues a fact whose history another program has cleared.
    if queued := {*index.queued(db, fact_ids), *(fact_id for fact_id in fact_ids if fact_id not in found)}:
        rows = facts.fetch(db, queued)
        for fact_id in queued:
            if history := _caught_up(rows.get(fact_id), found.pop(fact_id, []), clock):
                found[fact_id] = history
    copies = [fact_id for fact_id, history in found.items() if any(v.status == "merged" for v in history)]
    for fact_id in merges.copies_without_keeper(db, copies) if copies else ():
        found.pop(fact_id, None)
    for fact_id, day in facts.expired(db, clock.today()).items():
        if fact_id in found:
            found[fact_id] = [
                replace(version, status="ended", valid_to=day) if version.status == "current" else version
                for version in found[fact_id]
            ]
    return found


def _caught_up(fact: Fact | None, history: list[Version], clock: Clock) -> list[Version]:
    current = current_of(history)
    if fact is None:
        return [] if current else history  # Another program removed it, so it is as good as forgotten.
    if current and current.content == fact.content:
        return [replace(v, category=fact.category, tags=fact.tags) if v is current else v for v in history]
    at = written_at(fact, clock)
    day = clock.day_of(at)
    history = [
        replace(v, status="changed", valid_to=max(day, v.recorded_on), valid_to_exact=False) if v is current else v
        for v in history
    ]
    legacy = Version(
        UNRECORDED, fact.fact_id, len(history) + 1, fact.content, fact.category, fact.tags,
        valid_from=None, valid_to=None, valid_to_exact=True, status="current", recorded_at=at, recorded_on=day,
        closed_at=None, supersedes=current.version_id if current else None, superseded_by=None, trust_score=None,
        source=LEGACY,
    )  # fmt: skip
    return [*history, legacy]


def provenance(db: Connection, fact_ids: Collection[int], clock: Clock) -> dict[int, Provenance]:
    """What stands behind each of these facts that is current."""
    found = versions.settled_provenance(db, fact_ids)
    unsettled = [fact_id for fact_id in fact_ids if fact_id not in found]
    if not unsettled:
        return found
    confirmed = Counter(record.fact_id for record in confirmations.of(db, unsettled))
    expiries = facts.expiries(db, unsettled)
    for fact_id, history in timelines(db, unsettled, clock).items():
        if version := current_of(history):
            replaced = next((known for known in history if known.version_id == version.supersedes), None)
            revision = None
            if replaced and replaced.content != version.content:
                revision = "corrected" if replaced.status == "corrected" else "changed"
            found[fact_id] = Provenance(version, confirmed[fact_id], expiries.get(fact_id), revision)
    return found
