"""The one way into a write, and the steps that several writes share."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from sqlite3 import Connection

from ..model.access import Access
from ..model.clock import Day
from ..model.errors import ReadOnly, Refused, UnknownFact
from ..model.facts import Version
from ..model.results import Written
from ..store import erasure, facts, index, meta, tombstones, versions
from ..store.database import WRITE_WAIT
from . import catching_up, linking
from .context import Context
from .timeline import head_of

CAUGHT_UP_AT_ONCE = 25  # A longer backlog is left to upkeep, so that no write waits for it.
SCRUB_WAIT = 1.0
TRUST_BY_ORIGIN = {"said": 0.1, "confirmed": 0.1, "inferred": -0.1}


def require_write(context: Context) -> None:
    if not context.access.may_write:
        raise ReadOnly("Memory is read-only in this context: search and recall work, and nothing can be changed.")


@contextmanager
def transaction(context: Context, wait: float = WRITE_WAIT) -> Iterator[Connection]:
    """One use case's transaction. It starts from a file that is up to date, and ends with any erasure on disk."""
    require_write(context)
    with context.store.write(wait) as db:
        owed_before = meta.get(db, erasure.SCRUB_MARK)
        if 0 < len(backlog := index.backlog(db, CAUGHT_UP_AT_ONCE + 1)) <= CAUGHT_UP_AT_ONCE:
            catching_up.catch_up(context, db, backlog)
        linking.adopt_names(db, CAUGHT_UP_AT_ONCE)
        for fact_id, day in facts.expired(db, context.clock.today()).items():
            end_version(context, db, head(context, db, fact_id), day)
        yield db
        erased = meta.get(db, erasure.SCRUB_MARK) != owed_before
    if erased:
        erasure.scrub(context.store, min(wait, SCRUB_WAIT))


def scrub_state(context: Context) -> str:
    with context.store.read() as db:
        return erasure.PENDING if erasure.scrub_is_owed(db) else erasure.DONE


def versions_of(context: Context, db: Connection, fact_id: int) -> list[Version]:
    """A fact's versions, after taking in whatever another program did to it."""
    history = versions.of(db, [fact_id])
    if index.queued(db, [fact_id]) or (not history and facts.fetch(db, [fact_id])):
        catching_up.catch_up(context, db, [fact_id])
        history = versions.of(db, [fact_id])
    return history.get(fact_id, [])


def head(context: Context, db: Connection, fact_id: int) -> Version:
    """The last version of a fact that is current or has ended."""
    last = head_of(versions_of(context, db, fact_id))
    if last is None:
        raise UnknownFact(fact_id)
    if last.status == "merged":
        raise Refused(f"fact #{fact_id} was merged into another. Its history names the fact to use instead.")
    return last


def current(context: Context, db: Connection, fact_id: int) -> Version:
    version = head(context, db, fact_id)
    if version.status != "current":
        raise Refused(f"fact #{fact_id} has already ended. Use change to resume it, or revert to undo the end.")
    return version


def is_known(db: Connection, content: str) -> bool:
    """Whether any fact says this, or ever did."""
    return facts.with_text(db, content) is not None or bool(versions.with_same_text(db, content))


def holder_of(context: Context, db: Connection, content: str) -> int | None:
    """The current fact that says the same."""
    exact = facts.with_text(db, content)
    if exact is not None:
        return current(context, db, exact).fact_id
    candidates = [version.fact_id for version in versions.with_same_text(db, content) if version.status == "current"]
    for fact in facts.fetch(db, candidates).values():
        if versions.canonical(fact.content) == versions.canonical(content):  # Another program may have edited it.
            return current(context, db, fact.fact_id).fact_id
    return None


def forgotten_for_cron(context: Context, db: Connection, content: str, fact_id: int | None = None) -> Written | None:
    """A scheduled job rereads old transcripts, and must not bring back what a person erased."""
    tombstone = tombstones.of_text(db, content) if context.access is Access.SCHEDULED else None
    return Written(fact_id or tombstone.fact_id, "forgotten", tombstone=tombstone) if tombstone else None


def starting_trust(context: Context, origin: str | None) -> float:
    shift = -0.1 if context.source.via == "auto_extract" else TRUST_BY_ORIGIN.get(origin or "", 0.0)
    return round(min(1.0, max(0.0, context.settings.default_trust + shift)), 10)


def record(
    context: Context, db: Connection, fact_id: int, origin: str | None, valid_from: Day | None, after: Version | None
) -> Version:
    """Give a row that was just written its version and its place in the index."""
    source, clock = replace(context.source, origin=origin or ""), context.clock
    version = versions.record(db, fact_id, source, clock.now(), clock.today(), valid_from, after)
    catching_up.reindex(db, [fact_id])
    return version


def end_version(context: Context, db: Connection, version: Version, day: Day | None) -> None:
    """Without a day, today is only the latest that it can have ended."""
    linking.save_declared(db, version, closed_by=version)
    versions.close(db, version, "ended", context.clock.now())
    versions.set_end(db, version, day or context.clock.today(), exact=day is not None)
    withdraw(db, version.fact_id)


def withdraw(db: Connection, fact_id: int) -> None:
    """Take a fact whose version has been closed out of the present."""
    linking.set_links(db, fact_id, set())
    facts.delete(db, fact_id)
    catching_up.reindex(db, [fact_id])
