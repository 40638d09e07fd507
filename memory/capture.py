"""Facts that arrive without a call: from the user's own messages, and from Hermes' built-in memory."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from sqlite3 import Connection

from ..intake.extraction import extract
from ..model.access import Access
from ..model.errors import InvalidArgument, Refused
from ..store import merges, tombstones, versions
from . import adding, catching_up, revising, writing
from .advice import has_near_duplicate
from .context import Context
from .drafts import Draft, checked


def from_messages(context: Context, messages: Iterable[str]) -> dict[int, str]:
    """Store the lasting facts in a user's messages. Returns those that were new, by id."""
    if not context.settings.auto_extract or context.access is not Access.FULL:
        return {}
    context = replace(context, source=replace(context.source, via="auto_extract"))
    found = (Draft(fact.content, fact.category, origin="said") for message in messages for fact in extract(message))
    drafts = [draft for raw in found if (draft := _storable(context, raw))]
    if not drafts:
        return {}
    with writing.transaction(context) as db:
        new = (draft for draft in drafts if _is_news(context, db, draft.text))
        return {adding.add_checked(context, db, draft).fact_id: draft.text for draft in new}


def _is_news(context: Context, db: Connection, text: str) -> bool:
    """A transcript is read more than once, and must not bring back what was changed, corrected or forgotten."""
    known = writing.is_known(db, text) or tombstones.of_text(db, text)
    return not known and not has_near_duplicate(context, db, text)


def take_back(context: Context, captured: Mapping[int, str]) -> None:
    """Erase what an undone turn left, unless someone has worked on it since. Saying it again stores it again."""
    with writing.transaction(context) as db:
        untouched = [
            fact_id
            for fact_id, text in captured.items()
            if [(v.content, v.status) for v in writing.versions_of(context, db, fact_id)] == [(text, "current")]
            and not merges.into(db, [fact_id])
        ]
        if untouched:
            catching_up.erase(context, db, untouched, remember=False)


def mirror(context: Context, action: str, target: str, content: str, *, previous: str, fragment: str) -> None:
    """Follow one write of the built-in memory. `previous` is the whole old entry, `fragment` a part of it."""
    if not context.settings.mirror_memory_writes or context.access is not Access.FULL:
        return
    context = replace(context, source=replace(context.source, via="mirror"))
    category = "user_pref" if target == "user" else "general"
    draft = _storable(context, Draft(content, category)) if action in ("add", "replace") else None
    if action == "remove" and not (previous or fragment):
        previous = content
    with writing.transaction(context) as db:
        copies = _copies(context, db, category, previous, fragment) if action in ("replace", "remove") else []
        if len(copies) > 1:
            return
        if not copies and draft:
            adding.add_checked(context, db, draft)
        elif copies and not draft:
            catching_up.erase(context, db, copies)
        elif draft and writing.holder_of(context, db, draft.text) != copies[0]:
            revising.change_checked(context, db, copies[0], draft)


def _copies(context: Context, db: Connection, category: str, previous: str, fragment: str) -> list[int]:
    if previous.strip():
        holder = writing.holder_of(context, db, previous.strip())
        return [] if holder is None else [holder]
    return versions.mirrored_containing(db, category, fragment.strip()) if fragment.strip() else []


def _storable(context: Context, draft: Draft) -> Draft | None:
    """Nobody is there to read a refusal, so what cannot be stored is passed over."""
    try:
        return checked(context, draft, "Not stored")
    except (InvalidArgument, Refused):
        return None
