"""Proposals for tidying a store, each of which a person takes or leaves."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from typing import Literal

from ..intake import claims
from ..model import limits
from ..model.facts import Fact
from ..store import facts
from . import finding, merging, review, revising
from .context import Context


@dataclass(frozen=True, slots=True)
class Proposal:
    kind: Literal["duplicates", "conflict", "stale"]
    facts: tuple[Fact, ...]
    reason: str


def proposals(context: Context) -> list[Proposal]:
    """Duplicates come first, since merging them also settles the conflicts that they repeat."""
    filter = context.filter(min_trust=0)
    conflicts = review.contradictions(context, filter=filter, offset=0, limit=sys.maxsize)
    weak = review.review(context, offset=0, limit=sys.maxsize).candidates
    with context.store.read() as db:
        current = {fact.fact_id: fact for fact in facts.each(db, filter)}
    originals = claims.duplicates_among({fact_id: claims.read(fact.content) for fact_id, fact in current.items()})
    groups: dict[int, list[Fact]] = {}
    for copy, original in sorted(originals.items()):
        groups.setdefault(original, [current[original]]).append(current[copy])
    return [
        *(Proposal("duplicates", tuple(group), "they say the same") for group in groups.values()),
        *(Proposal("conflict", (pair.fact_a, pair.fact_b), "they cannot both be true") for pair in conflicts),
        *(
            Proposal("stale", (current[fact.fact_id],), fact.reason)
            for fact in weak
            if fact.fact_id in current and fact.fact_id not in originals
        ),
    ]


def still_stands(context: Context, proposal: Proposal) -> bool:
    """An earlier choice, or the agent, may have dealt with one of its facts since."""
    now = (finding.get(context, fact.fact_id) for fact in proposal.facts)
    return [fact and fact.content for fact in now] == [fact.content for fact in proposal.facts]


def keep(context: Context, proposal: Proposal, keeper: int) -> None:
    """Let one fact stand for all: its duplicates are merged into it, and its rival ends."""
    others = [fact.fact_id for fact in proposal.facts if fact.fact_id != keeper]
    if proposal.kind == "conflict":
        revising.end(context, others[0], None)
        return
    for start in range(0, len(others), limits.MERGED_AT_ONCE):
        merging.merge(context, keeper, others[start : start + limits.MERGED_AT_ONCE])
