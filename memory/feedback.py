"""Votes and confirmations, which move a fact's trust."""

from __future__ import annotations

from sqlite3 import Connection

from ..model.facts import Version
from ..model.results import Confirmed, Vote
from ..store import confirmations, facts, merges
from . import writing
from .context import Context

HELPFUL, UNHELPFUL, CONFIRMED = 0.05, -0.10, 0.05


def vote(context: Context, fact_id: int, *, helpful: bool) -> Vote:
    with writing.transaction(context) as db:
        writing.current(context, db, fact_id)
        before = facts.require(db, fact_id)
        facts.adjust(db, fact_id, trust=HELPFUL if helpful else UNHELPFUL, helpful=int(helpful))
        after = facts.require(db, fact_id)
    return Vote(fact_id, before.trust_score, after.trust_score, after.helpful_count)


def confirm(context: Context, fact_id: int) -> Confirmed:
    with writing.transaction(context) as db:
        return confirm_version(context, db, writing.current(context, db, fact_id), via="feedback")


def confirm_version(context: Context, db: Connection, version: Version, via: str) -> Confirmed:
    """One record a conversation, and one rise in trust a person: repeating a claim does not make it truer."""
    fact_id, user = version.fact_id, context.source.user_id or None
    session = context.source.session_id or f"day:{context.clock.today()}"
    earlier = confirmations.of(db, [fact_id, *merges.copies_in(db, version)])
    is_new = all(record.session_id != session for record in earlier)
    if is_new:
        confirmations.add(db, confirmations.Confirmation(fact_id, context.clock.now(), session, user, via))
        if user is None or all(record.user_id != user for record in earlier):
            facts.adjust(db, fact_id, trust=CONFIRMED)
    origin = "said" if version.source.origin == "said" else "confirmed"
    count = len(confirmations.of(db, [fact_id]))
    return Confirmed(fact_id, is_new, count, facts.require(db, fact_id).trust_score, origin)
