"""A fact that stops being true is changed or ended; one that never was is corrected. Each can be reverted."""

from __future__ import annotations

import math
from dataclasses import replace
from sqlite3 import Connection

from .. import screen
from ..model.clock import Day
from ..model.errors import InvalidArgument, Refused, Screened
from ..model.facts import Version, split_tags
from ..model.results import Notes, Written
from ..store import facts, versions
from . import catching_up, linking, writing
from .context import Context
from .drafts import Draft, checked, checked_day, declare_names
from .timeline import predecessor


def change(context: Context, fact_id: int, draft: Draft) -> Written:
    draft = checked(context, draft, "Not changed")
    with writing.transaction(context) as db:
        return change_checked(context, db, fact_id, draft)


def change_checked(context: Context, db: Connection, fact_id: int, draft: Draft) -> Written:
    old = writing.head(context, db, fact_id)
    if forgotten := writing.forgotten_for_cron(context, db, draft.text, fact_id):
        return forgotten
    holder = writing.holder_of(context, db, draft.text)
    if holder == fact_id:
        raise Refused("Not changed: that is its text already. Use correct for its spelling or date, update for tags.")
    _check_start(db, old, draft.valid_from)
    if holder is not None:
        if old.status == "current":
            writing.end_version(context, db, old, draft.valid_from)
        return Written(holder, "exists", ended=fact_id)

    tags, old_keywords = split_tags(old.tags)
    category, tags = draft.category or old.category, draft.stored_tags(tags)
    trust, now = writing.starting_trust(context, draft.origin), context.clock.now()
    if old.status == "ended":
        _reinsert(context, db, replace(old, content=draft.text, category=category, tags=tags), trust)
        for name in versions.saved_names(db, old.version_id, old.version_id) or ():
            linking.add_links(db, fact_id, [linking.declare(context, db, name)[0]])
    else:
        versions.close(db, old, "changed", now)
        facts.rewrite(db, fact_id, draft.text, category, tags, now)
    facts.start_over(db, fact_id, trust)
    facts.set_expiry(db, fact_id, draft.expires)
    new = writing.record(context, db, fact_id, draft.origin, draft.valid_from, after=old)
    notes = _relink(context, db, old, new, draft)
    if old_keywords and draft.keywords is None:
        notes = replace(notes, keywords_cleared="The old keywords described the old text; pass new ones with update.")
    written = Written(fact_id, "resumed", trust=trust, version=new.seq, expires=draft.expires, notes=notes)
    until = _meet_predecessor(db, new)
    return replace(written, status="changed", previous_until=until) if until else written


def end(context: Context, fact_id: int, day: Day | None) -> Version:
    day = checked_day(context, "valid_to", day)
    with writing.transaction(context) as db:
        version = writing.current(context, db, fact_id)
        _check_start(db, version, day, "valid_to")
        writing.end_version(context, db, version, day)
        return versions.get(db, version.version_id)


def correct(context: Context, fact_id: int, draft: Draft) -> Written:
    if draft.content is None and not draft.valid_from:
        raise InvalidArgument("correct needs content, valid_from or both.")
    return _revise(context, fact_id, checked(context, draft, "Not corrected"), trust_delta=0)


def update(context: Context, fact_id: int, draft: Draft, trust_delta: float = 0) -> Written:
    """Edit labels, names and trust in place. A new text is a correction."""
    if not math.isfinite(trust_delta):
        raise InvalidArgument("trust_delta must be a number, such as 0.1 or -0.2.")
    return _revise(context, fact_id, checked(context, replace(draft, valid_from=None), "Not updated"), trust_delta)


def _revise(context: Context, fact_id: int, draft: Draft, trust_delta: float) -> Written:
    with writing.transaction(context) as db:
        old = writing.current(context, db, fact_id)
        content, valid_from = draft.content or old.content, draft.valid_from or old.valid_from
        if content != old.content:
            if forgotten := writing.forgotten_for_cron(context, db, content, fact_id):
                return forgotten
            if (holder := writing.holder_of(context, db, content)) not in (None, fact_id):
                return Written(fact_id, "duplicate", duplicate_of=holder)
        if (content, valid_from) == (old.content, old.valid_from):
            written = _relabel(context, db, old, draft, touched=bool(trust_delta))
        else:
            written = _correct(context, db, old, replace(draft, content=content, valid_from=valid_from))
        if draft.expires:
            facts.set_expiry(db, fact_id, draft.expires)
        if trust_delta:
            facts.adjust(db, fact_id, trust=trust_delta)
        return replace(written, trust=facts.require(db, fact_id).trust_score, expires=draft.expires)


def _relabel(context: Context, db: Connection, version: Version, draft: Draft, *, touched: bool) -> Written:
    fact_id, category, tags = version.fact_id, draft.category or version.category, draft.stored_tags(version.tags)
    # Keywords are housekeeping, and do not make a fact look fresh.
    touched = touched or (category, split_tags(tags)[0]) != (version.category, split_tags(version.tags)[0])
    if touched or tags != version.tags:
        facts.rewrite(db, fact_id, None, category, tags, context.clock.now() if touched else None)
        versions.copy_labels(db, fact_id)
        catching_up.reindex(db, [fact_id])
    declared, notes = declare_names(context, db, draft)
    linking.add_links(db, fact_id, declared)
    return Written(fact_id, "unchanged", notes=replace(notes, entities_linked=tuple(draft.entities or ())))


def _correct(context: Context, db: Connection, old: Version, draft: Draft) -> Written:
    fact_id, origin, now = old.fact_id, draft.origin or old.source.origin, context.clock.now()
    earlier = predecessor(versions.of(db, [fact_id])[fact_id], old)
    if earlier and draft.valid_from != old.valid_from:
        _check_start(db, earlier, draft.valid_from)
    versions.close(db, old, "corrected", now)
    facts.rewrite(db, fact_id, draft.text, draft.category or old.category, draft.stored_tags(old.tags), now)
    if draft.text != old.content:
        facts.start_over(db, fact_id, writing.starting_trust(context, origin))
    new = writing.record(context, db, fact_id, origin, draft.valid_from, after=old)
    _meet_predecessor(db, new)
    return Written(fact_id, "corrected", version=new.seq, notes=_relink(context, db, old, new, draft))


def revert(context: Context, fact_id: int) -> Version:
    """Undo the latest change, correction or end. Returns the version that stands again; it may be an ended one."""
    with writing.transaction(context) as db:
        undone = writing.head(context, db, fact_id)
        if undone.status == "current" and undone.supersedes is None:
            raise Refused(f"fact #{fact_id} has no earlier version to go back to. Use forget to remove it.")
        earlier = versions.get(db, undone.supersedes) if undone.status == "current" and undone.supersedes else undone
        if earlier.status == "ended" and earlier is not undone:
            versions.close(db, undone, "corrected", context.clock.now())
            versions.drop_successor(db, earlier)
            writing.withdraw(db, fact_id)
        else:
            _reopen(context, db, earlier, undone)
        return versions.get(db, earlier.version_id)


def _reopen(context: Context, db: Connection, version: Version, undone: Version) -> None:
    fact_id = version.fact_id
    if (holder := writing.holder_of(context, db, version.content)) not in (None, fact_id):
        raise Refused(f"Not reverted: fact #{holder} now holds the earlier text.")
    if why := screen.refusal(version.content, origin=version.source.origin):
        raise Screened(f"Not reverted: {why}.")
    trust = context.settings.default_trust if version.trust_score is None else version.trust_score
    if version is undone:
        _reinsert(context, db, version, trust)
    else:
        versions.close(db, undone, "corrected", context.clock.now())
        facts.rewrite(db, fact_id, version.content, version.category, version.tags, context.clock.now())
        if version.content != undone.content:
            facts.start_over(db, fact_id, trust)
        if version.status == "changed":
            facts.set_expiry(db, fact_id, None)
    versions.reopen(db, version)
    catching_up.reindex(db, [fact_id])
    _meet_predecessor(db, version)

    saved = versions.saved_names(db, version.version_id, undone.version_id)
    versions.drop_names(db, version.version_id)
    kept = linking.declared_apart_from(db, undone) if saved is None else set()
    declared = {linking.declare(context, db, name)[0] for name in saved or ()}
    linking.set_links(db, fact_id, kept | declared | linking.mentioned_in(context, db, version.content))


def _reinsert(context: Context, db: Connection, version: Version, trust: float) -> None:
    fact_id, now = version.fact_id, context.clock.now()
    born = min(known.recorded_at for known in versions.of(db, [fact_id])[fact_id])
    facts.insert(db, version.content, version.category, version.tags, trust, now, fact_id=fact_id, created_at=born)


def _check_start(db: Connection, previous: Version, day: Day | None, name: str = "valid_from") -> None:
    """Refuse a day that would leave `previous`, or a version before it, no time."""
    if day is None:
        return
    if previous.status == "ended" and previous.valid_to and day < previous.valid_to:
        raise Refused(f"{name} must not be before {previous.valid_to}, when the fact ended.")
    history = versions.of(db, [previous.fact_id])[previous.fact_id]
    earlier = (version for version in history if version.seq <= previous.seq and version.status != "corrected")
    start = max((version.valid_from or "" for version in earlier), default="")
    if day <= start:
        raise Refused(f"{name} must be after {start}, when the earlier version began. Use correct if that is wrong.")


def _meet_predecessor(db: Connection, version: Version) -> Day | None:
    """A changed version ends where the one after it begins. Returns that day."""
    history = versions.of(db, [version.fact_id])[version.fact_id]
    changed = predecessor(history, version)
    if changed is None or changed.status != "changed":
        return None
    successor = next((known for known in history if known.version_id == changed.superseded_by), version)
    day = version.valid_from or successor.recorded_on
    versions.set_end(db, changed, day, exact=version.valid_from is not None)
    return day


def _relink(context: Context, db: Connection, old: Version, new: Version, draft: Draft) -> Notes:
    if old.status == "current":
        linking.save_declared(db, old, closed_by=new)
    declared, notes = declare_names(context, db, draft)
    if new.content == old.content and old.status == "current":
        linking.add_links(db, new.fact_id, declared)
    else:
        kept = linking.declared_apart_from(db, old) if draft.entities is None else set()
        linking.set_links(db, new.fact_id, kept | declared | linking.mentioned_in(context, db, new.content))
    return notes
