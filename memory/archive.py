"""A store's whole contents as of one moment, read a batch at a time and without writing to it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from sqlite3 import Connection

from ..model.archive import Archive, ArchivedFact, ArchivedName, Confirmed, ForgottenFact, Progress
from ..model.facts import Version
from ..store import archive, confirmations, entities, facts, index, merges, tombstones, versions
from .context import Context
from .timeline import UNRECORDED, current_of, timelines

BATCH = 500


def unwatched(done: int, total: int) -> None:
    """The `Progress` of a caller who wants none."""


@contextmanager
def snapshot(context: Context, progress: Progress = unwatched) -> Iterator[Archive]:
    """The store as the next writer will leave it. Its facts can be read once, and only inside the block."""
    with context.store.read() as db:
        keys, names, removed = tuple(tombstones.all_keys(db)), archive.names(db), removed_by_others(db)
        forgotten = {fact.fact_id: fact for fact in archive.forgotten(db)}
        for fact_id, history in removed.items():
            digests = {*tombstones.digests_under(keys[:1], (version.content for version in history))}
            digests.update(forgotten[fact_id].digests if fact_id in forgotten else ())
            forgotten[fact_id] = ForgottenFact(fact_id, context.clock.now(), tuple(sorted(digests)))
        last = archive.last_ids(db)
        wanted = [fact_id for fact_id in versions.all_fact_ids(db) if fact_id not in removed]
        records = _records(context, db, wanted, names, itertools.count(last.version + 1), progress)
        last = last._replace(version=last.version + archive.count_unrecorded(db))
        buried = list(archive.forgotten_names(db))
        yield Archive(keys if forgotten or buried else (), last, names, records, forgotten.values(), buried)


def removed_by_others(db: Connection) -> dict[int, list[Version]]:
    """The facts that another program deleted, and their copies: the next writer forgets them."""
    removed: set[int] = set()
    for batch in batches(index.backlog(db, -1)):
        rows = facts.fetch(db, batch)
        rowless = versions.of(db, (fact_id for fact_id in batch if fact_id not in rows))
        gone = [fact_id for fact_id, history in rowless.items() if current_of(history)]
        removed.update(gone, (merge.from_fact_id for merge in merges.into(db, gone)))
        removed.update(merges.copies_without_keeper(db, batch))
    return versions.of(db, removed)


def batches(fact_ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (fact_ids[start : start + BATCH] for start in range(0, len(fact_ids), BATCH))


def _records(
    context: Context,
    db: Connection,
    fact_ids: Sequence[int],
    names: Mapping[int, ArchivedName],
    spare_ids: Iterator[int],
    progress: Progress,
) -> Iterator[ArchivedFact]:
    confirmed: dict[int, list[Confirmed]] = {}
    for fact_id, *confirmation in confirmations.of(db, fact_ids):
        confirmed.setdefault(fact_id, []).append(Confirmed._make(confirmation))
    done, exported = 0, set(fact_ids)
    for batch in batches(fact_ids):
        history, rows = timelines(db, batch, context.clock), facts.fetch(db, batch)
        links, expiries, merged = entities.linked_to(db, rows), facts.expiries(db, rows), merges.of_copies(db, batch)
        saved = archive.saved_names(db, (version.version_id for past in history.values() for version in past))
        for fact_id, past in sorted(history.items()):
            own = _mended(past, spare_ids, is_current=fact_id in rows)
            ids = [version.version_id for version in own]
            merge = None if fact_id in rows else merged.get(fact_id)
            yield ArchivedFact(
                fact_id,
                own,
                rows.get(fact_id),
                expiries.get(fact_id),
                tuple(sorted(entity_id for entity_id in links.get(fact_id, ()) if entity_id in names)),
                tuple(confirmed.get(fact_id, ())),
                {id_: saved[id_] for id_ in ids if id_ in saved and saved[id_].closed_by in ids},
                merge if merge and merge.into_fact_id in exported else None,
            )
        progress(done := done + len(batch), len(fact_ids))


def _mended(history: list[Version], spare_ids: Iterator[int], *, is_current: bool) -> tuple[Version, ...]:
    """Versions that stand on their own: each has an id, and points only at the others."""
    if is_current and current_of(history) is None:  # Its day has come, and the next writer will end it.
        due = max(history, key=lambda version: (version.status == "ended" and not version.closed_at, version.seq))
        history = [replace(it, status="current", valid_to=None) if it is due else it for it in history]
    if history[-1].version_id == UNRECORDED:
        *earlier, new = history
        new = replace(new, version_id=next(spare_ids), seq=max((it.seq for it in earlier), default=0) + 1)
        history = [
            replace(it, superseded_by=new.version_id, closed_at=new.recorded_at)
            if it.version_id == new.supersedes
            else it
            for it in earlier
        ] + [new]
    known = {None, *(version.version_id for version in history)}
    history = [it if it.supersedes in known else replace(it, supersedes=None) for it in history]
    return tuple(it if it.superseded_by in known else replace(it, superseded_by=None) for it in history)
