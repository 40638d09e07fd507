"""Erasing a fact for good."""

from __future__ import annotations

from ..model.errors import UnknownFact
from ..model.results import Forgotten
from ..store import erasure, merges, tombstones
from . import catching_up, writing
from .context import Context


def forget(context: Context, fact_id: int) -> Forgotten:
    """Erase a current, ended or merged fact with its whole history, and a keeper's copies with it."""
    with writing.transaction(context) as db:
        history = writing.versions_of(context, db, fact_id)
        if not history and tombstones.of_fact(db, fact_id) is None:
            raise UnknownFact(fact_id)
        merge = merges.of_copies(db, [fact_id]).get(fact_id)
        copies = tuple(copy.from_fact_id for copy in merges.into(db, [fact_id]))
        if history:
            catching_up.erase(context, db, [fact_id])
    if not history:
        erasure.scrub(context.store, writing.SCRUB_WAIT)  # Asking again finishes a rewrite that was blocked.
    keeper = merge.into_fact_id if merge else None
    return Forgotten(fact_id, len(history), writing.scrub_state(context), not history, copies, keeper)
