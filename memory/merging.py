"""Folding copies of a fact into one keeper."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection

from ..model import limits
from ..model.access import Access
from ..model.errors import InvalidArgument, Refused, TooLarge
from ..model.facts import Version
from ..model.results import Merged
from ..store import confirmations, entities, facts, merges, versions
from . import catching_up, linking, upkeep, writing
from .context import Context
from .drafts import Draft, checked, kept_keywords
from .timeline import current_of


def merge(
    context: Context,
    keeper_id: int,
    copy_ids: Sequence[int],
    keywords: Sequence[str] | None = None,
    expect: Mapping[int, int] | None = None,
) -> Merged:
    """`expect` gives the version of each fact that the caller read; if one has moved on, nothing is merged."""
    if len(copy_ids) > limits.MERGED_AT_ONCE:
        raise TooLarge(f"from takes at most {limits.MERGED_AT_ONCE} ids.")
    if not copy_ids or keeper_id in copy_ids or len(set(copy_ids)) < len(copy_ids):
        raise InvalidArgument("from must list each copy's id once, and not the keeper's.")
    draft = checked(context, Draft(keywords=keywords), "Not merged")
    upkeep.flush(context)  # The copies' counters move to the keeper.
    with writing.transaction(context) as db:
        done = merges.of_copies(db, copy_ids)
        already = tuple(copy_id for copy_id in copy_ids if copy_id in done and done[copy_id].into_fact_id == keeper_id)
        _check_expected(context, db, {id_: seen for id_, seen in (expect or {}).items() if id_ not in already})
        keeper = writing.current(context, db, keeper_id)
        copies = [_mergeable(context, db, copy_id) for copy_id in copy_ids if copy_id not in already]

        rows = [facts.require(db, copy.fact_id) for copy in copies]
        retrievals, helpful = sum(row.retrieval_count for row in rows), sum(row.helpful_count for row in rows)
        own = facts.require(db, keeper_id).keywords
        if draft.keywords is None or not copies:
            kept, dropped = kept_keywords([", ".join(words) for words in (own, *(row.keywords for row in rows))])
            draft = replace(draft, keywords=kept, notes=replace(draft.notes, keywords=kept, keywords_dropped=dropped))
        for copy in copies:
            linking.add_links(db, keeper_id, entities.linked_to(db, [copy.fact_id]).get(copy.fact_id, ()))
            versions.close(db, copy, "merged", context.clock.now())
            merges.add(db, copy, keeper, context.clock.now())
            writing.withdraw(db, copy.fact_id)
        if copies:
            facts.adjust(db, keeper_id, retrievals=retrievals, helpful=helpful)
            facts.rewrite(db, keeper_id, None, keeper.category, draft.stored_tags(keeper.tags), None)
            versions.copy_labels(db, keeper_id)
            catching_up.reindex(db, [keeper_id])
        confirmed = len(confirmations.of(db, merges.copies_in(db, keeper)))
    return Merged(keeper_id, tuple(row.fact_id for row in rows), already, retrievals, helpful, confirmed, draft.notes)


def _check_expected(context: Context, db: Connection, expect: Mapping[int, int]) -> None:
    now = {fact_id: current_of(writing.versions_of(context, db, fact_id)) for fact_id in expect}
    found = {fact_id: version and version.version_id for fact_id, version in now.items()}
    if moved := {str(fact_id): version_id for fact_id, version_id in found.items() if version_id != expect[fact_id]}:
        raise Refused("Not merged: some facts have changed since you read them. Read them again.", changed_since=moved)


def _mergeable(context: Context, db: Connection, copy_id: int) -> Version:
    copy = writing.current(context, db, copy_id)
    if context.access is Access.SCHEDULED:
        writers = {version.source.session_id for version in writing.versions_of(context, db, copy_id)}
        if writers != {context.source.session_id} or not context.source.session_id:
            raise Refused(
                f"Not merged: a scheduled job merges away only what it wrote itself, and not fact #{copy_id}."
            )
    return copy
