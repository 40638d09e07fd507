"""What a fact used to say, and what held on a given day."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from sqlite3 import Connection

from ..model.clock import Day
from ..model.errors import UnknownFact
from ..model.facts import Fact, Filter, Merge, Page, Version
from ..model.results import Held, History
from ..recall import pipeline
from ..store import confirmations, facts, merges, tombstones, versions
from .context import Context
from .drafts import checked_day
from .finding import checked_query
from .timeline import current_of, timelines

FACTS_AT_ONCE = 500
PRESENT_CANDIDATES = 200


def history(context: Context, fact_id: int) -> History:
    with context.store.read() as db:
        copies = merges.into(db, [fact_id])
        found = timelines(db, [fact_id, *(copy.from_fact_id for copy in copies)], context.clock)
        if fact_id not in found:
            if tombstone := tombstones.of_fact(db, fact_id):
                return History(fact_id, (), forgotten_at=tombstone.forgotten_at)
            raise UnknownFact(fact_id)
        current = current_of(found[fact_id])
        return History(
            fact_id,
            tuple(found[fact_id]),
            merge=merges.of_copies(db, [fact_id]).get(fact_id),
            copies=tuple(History(copy.from_fact_id, tuple(found.get(copy.from_fact_id, ())), copy) for copy in copies),
            merged_confirmations=len(confirmations.of(db, merges.copies_in(db, current))) if current else 0,
        )


def copies_of(context: Context, keepers: Iterable[Fact]) -> list[Merge]:
    with context.store.read() as db:
        return merges.into(db, (fact.fact_id for fact in keepers))


def list_on(context: Context, day: Day, filter: Filter, offset: int, limit: int) -> tuple[Page[Held], Page[Held]]:
    """What held on that day, and what may have, by fact id."""
    checked_day(context, "as_of", day)
    pages: tuple[list[Held], list[Held]] = ([], [])
    totals = [0, 0]
    with context.store.read() as db:
        for held in _held_on(context, db, versions.all_fact_ids(db), day, filter):
            side = int(held.doubt is not None)
            if offset <= totals[side] < offset + limit:
                pages[side].append(held)
            totals[side] += 1
    return Page(tuple(pages[0]), totals[0]), Page(tuple(pages[1]), totals[1])


def search_on(
    context: Context, query: str, day: Day, filter: Filter, offset: int, limit: int
) -> tuple[Page[Held], Page[Held]]:
    """Like `list_on`, for the versions that match a query, the best first."""
    checked_day(context, "as_of", day)
    settings, query = context.settings, checked_query(query)
    present = pipeline.search(
        context.store, query, settings=settings, filter=Filter(), clock=context.clock, limit=PRESENT_CANDIDATES
    )
    with context.store.read() as db:
        fact_ids = sorted({*(hit.fact.fact_id for hit in present), *versions.fact_ids_with_a_past(db)})
        pool = list(_held_on(context, db, fact_ids, day, filter))
    texts = [f"{held.version.content}\n{held.version.tags}" for held in pool]
    ranked = [replace(pool[at], score=score) for at, score in pipeline.rank_texts(query, texts, settings=settings)]
    sure, unsure = [held for held in ranked if not held.doubt], [held for held in ranked if held.doubt]
    return Page.of(sure, offset, limit), Page.of(unsure, offset, limit)


def _held_on(context: Context, db: Connection, fact_ids: Sequence[int], day: Day, filter: Filter) -> Iterator[Held]:
    """For each fact, its latest version that held, or else its earliest that may have."""
    for start in range(0, len(fact_ids), FACTS_AT_ONCE):
        batch = fact_ids[start : start + FACTS_AT_ONCE]
        merged, rows = merges.of_copies(db, batch), facts.fetch(db, batch)
        for fact_id, timeline in sorted(timelines(db, batch, context.clock).items()):
            possible = []
            for version in timeline:
                trust = rows[fact_id].trust_score if version.status == "current" else version.trust_score
                trusted = (context.settings.default_trust if trust is None else trust) >= filter.min_trust - 1e-9
                wanted = trusted and filter.category in (None, version.category)
                if wanted and (held := _standing(context, version, merged.get(fact_id), day)):
                    possible.append(held)
            if possible:
                yield next((held for held in reversed(possible) if not held.doubt), possible[0])


def _standing(context: Context, version: Version, merge: Merge | None, day: Day) -> Held | None:
    if version.status == "corrected" or (version.status == "merged" and merge is None):
        return None
    if version.status == "merged" and merge:
        merged_on = context.clock.day_of(merge.merged_at)
        if version.valid_to is None or merged_on <= version.valid_to:
            version = replace(version, valid_to=merged_on, valid_to_exact=True)
    if day < (version.valid_from or "") or (version.valid_to and day >= version.valid_to):
        return None
    doubt = None
    if version.valid_from is None and day < version.recorded_on:
        doubt = f"its start is unknown, and it was first recorded on {version.recorded_on}"
    elif not version.valid_to_exact and day > version.recorded_on:
        doubt = f"it stopped being true on an unknown day up to {version.valid_to}"
    return Held(version, doubt, merge.into_fact_id if merge else None)
