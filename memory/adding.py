"""Storing a new fact, unless memory knows it already."""

from __future__ import annotations

from dataclasses import replace
from sqlite3 import Connection

from ..model.results import Written
from ..store import facts, merges, tombstones, versions
from . import feedback, linking, writing
from .advice import advise
from .context import Context
from .drafts import Draft, checked, declare_names


def add(context: Context, draft: Draft) -> Written:
    draft = checked(context, draft, "Not stored")
    with writing.transaction(context) as db:
        written = add_checked(context, db, draft)
        if written.status != "added":
            return written
        return replace(written, advice=advise(context, db, draft.text, fact_id=written.fact_id))


def add_checked(context: Context, db: Connection, draft: Draft) -> Written:
    """`add` without the advice, for a checked draft, inside the caller's transaction."""
    if forgotten := writing.forgotten_for_cron(context, db, draft.text):
        return forgotten
    if not writing.is_known(db, draft.text):
        return _insert(context, db, draft)
    if (holder := writing.holder_of(context, db, draft.text)) is not None:
        return _restate(context, db, holder, draft)
    return _from_the_past(context, db, draft) or _insert(context, db, draft)


def _from_the_past(context: Context, db: Connection, draft: Draft) -> Written | None:
    """A text that was true once must not quietly return beside the one that replaced it."""
    for version in versions.with_same_text(db, draft.text):
        if version.status in ("changed", "ended") and writing.versions_of(context, db, version.fact_id):
            return Written(version.fact_id, "past_version")
        if version.status == "merged" and (merge := merges.of_copies(db, [version.fact_id]).get(version.fact_id)):
            standing = {kept.version_id: kept.status for kept in writing.versions_of(context, db, merge.into_fact_id)}
            if standing.get(merge.into_version_id) == "current":
                return replace(_restate(context, db, merge.into_fact_id, draft), merged_from=version.fact_id)
            if standing:
                return Written(merge.into_fact_id, "past_version", merged_from=version.fact_id)
    return None


def _restate(context: Context, db: Connection, fact_id: int, draft: Draft) -> Written:
    declared, notes = declare_names(context, db, draft)
    linking.add_links(db, fact_id, declared)
    if draft.keywords:
        notes = replace(notes, keywords=(), keywords_not_set="The fact was known; set its keywords with update.")
    if draft.expires:
        facts.set_expiry(db, fact_id, draft.expires)
    written = Written(fact_id, "exists", expires=draft.expires, notes=notes)
    version = writing.current(context, db, fact_id)
    if draft.origin in ("said", "confirmed") and version.source.session_id != context.source.session_id:
        confirmed = feedback.confirm_version(context, db, version, via="tool")
        written = replace(written, confirmations=confirmed.confirmations, origin=confirmed.origin)
    return replace(written, trust=facts.require(db, fact_id).trust_score)


def _insert(context: Context, db: Connection, draft: Draft) -> Written:
    trust = writing.starting_trust(context, draft.origin)
    fact_id = facts.insert(db, draft.text, draft.category or "general", draft.stored_tags(), trust, context.clock.now())
    writing.record(context, db, fact_id, draft.origin, draft.valid_from, after=None)
    facts.set_expiry(db, fact_id, draft.expires)
    declared, notes = declare_names(context, db, draft)
    linking.add_links(db, fact_id, declared | linking.mentioned_in(context, db, draft.text))
    tombstone = tombstones.of_text(db, draft.text)
    return Written(fact_id, "added", trust=trust, expires=draft.expires, tombstone=tombstone, notes=notes)
