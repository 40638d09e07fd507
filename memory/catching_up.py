"""Taking in what other programs wrote: versions, links and index entries for the facts in the backlog."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from sqlite3 import Connection

from ..model.facts import Fact, Version
from ..recall.indexing import INDEX_VERSION, entry_for
from ..store import changes, entities, erasure, facts, index, merges, versions
from . import linking
from .context import Context
from .timeline import LEGACY, current_of, written_at


def catch_up(context: Context, db: Connection, fact_ids: Collection[int]) -> None:
    if not fact_ids:
        return
    rows, history = facts.fetch(db, fact_ids), versions.of(db, fact_ids)
    new = [(fact_id, written_at(fact, context.clock)) for fact_id, fact in rows.items() if fact_id not in history]
    versions.record_legacy(db, [(fact_id, at, context.clock.day_of(at)) for fact_id, at in sorted(new)])
    for fact_id in rows.keys() & history.keys():
        _follow_edit(context, db, rows[fact_id], current_of(history[fact_id]))

    merges.drop_void(db, fact_ids)
    # Deleting a row is how the bundled provider forgets.
    removed = [fact_id for fact_id in history.keys() - rows.keys() if current_of(history[fact_id])]
    if doomed := {*removed, *merges.copies_without_keeper(db, fact_ids)}:
        erase(context, db, doomed)

    # A writer that keeps a fact's vector also keeps its links, and the vector depends on them.
    for fact in rows.values():
        if not facts.has_vector(db, fact.fact_id):
            linking.link_mentions(context, db, fact.fact_id, fact.content)
    reindex(db, fact_ids, rows)


def _follow_edit(context: Context, db: Connection, fact: Fact, version: Version | None) -> None:
    if version and version.content == fact.content:
        if (version.category, version.tags) != (fact.category, fact.tags):
            versions.copy_labels(db, fact.fact_id)
        return
    at = written_at(fact, context.clock)
    day = context.clock.day_of(at)
    if version:
        versions.close(db, version, "changed", context.clock.now())
        versions.set_end(db, version, max(day, version.recorded_on), exact=False)
    versions.record(db, fact.fact_id, LEGACY, at, day, None, version)


def reindex(db: Connection, fact_ids: Collection[int], rows: Mapping[int, Fact] | None = None) -> None:
    """Bring the index up to date for facts whose versions are in order."""
    rows = facts.fetch(db, fact_ids) if rows is None else rows
    language = index.main_language(db)
    index.put(db, {fact.fact_id: entry_for(fact.content, fact.tags, language) for fact in rows.values()}, INDEX_VERSION)
    versions.index_texts(db, fact_ids)
    index.dequeue(db, fact_ids)
    changes.prune(db)


def erase(context: Context, db: Connection, fact_ids: Collection[int], *, remember: bool = True) -> None:
    """Erase facts with their merged copies, and the names, links and aliases that only they gave."""
    doomed = {*fact_ids, *(merge.from_fact_id for merge in merges.into(db, fact_ids))}
    keepers = {merge.into_fact_id for merge in merges.of_copies(db, doomed).values()} - doomed
    named = linking.named_in_history(db, doomed)
    erasure.erase(db, doomed, context.clock.now(), remember=remember)
    for keeper in keepers:
        linking.unlink_unsupported(db, keeper, named)
    entities.delete(db, entities.unlinked(db, named, even_aliased=True))
    linking.drop_unsupported_aliases(db)
