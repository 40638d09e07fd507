"""A turn's recall: of the facts that pass the gate, those that are safe to show, new to this chat, and fit."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from .. import screen
from ..model.errors import describe
from ..model.facts import Fact
from ..model.recall import Hit
from ..recall import block, pipeline
from .context import Context
from .timeline import provenance

Check = Callable[[Fact], bool]

LINES = 5


@dataclass(frozen=True, slots=True)
class Recall:
    """What memory has to say before a turn. `text` is empty if nothing fits."""

    hits: tuple[Hit, ...] = ()
    lines: tuple[str, ...] = ()
    attempt_id: str | None = None

    @property
    def text(self) -> str:
        attempt = [block.ATTEMPT_LINE.format(self.attempt_id)] if self.attempt_id else []
        return "\n".join([block.HEADER, *self.lines, *attempt]) if self.lines else ""


def recall(
    context: Context,
    message: str,
    *,
    previous: str = "",
    is_repeat: Check = lambda fact: False,
    is_journalled: Check = lambda fact: False,
) -> Recall:
    context.recalls.error = None
    try:
        return _recall(context, message, previous, is_repeat, is_journalled)
    except Exception as error:
        context.recalls.error = describe(error)  # A failed recall looks like an empty one, so `stats` must tell.
        raise


def _recall(context: Context, message: str, previous: str, is_repeat: Check, is_journalled: Check) -> Recall:
    settings, filter = context.settings, context.filter()
    candidates = pipeline.judge(
        context.store, message, previous=previous, settings=settings, filter=filter, clock=context.clock
    )
    stages = {"lexical_candidates": candidates, "coverage_admitted": [hit for hit in candidates if hit.admitted]}
    admitted = stages["coverage_admitted"]
    if context.uses_models:
        from . import models

        admitted = models.refine_recall(context, message, candidates, filter, stages)
    chosen = _lines(context, _picked(admitted, is_repeat, settings.embedding_prefetch_facts, stages))
    kept = _within_budget(context, chosen)
    hits, attempt_id = tuple(hit for hit, _ in kept), None

    context.count_retrieval(hit.fact for hit in hits)
    if settings.experience and not all(is_journalled(hit.fact) for hit in hits):
        from . import journal

        attempt_id = journal.note(context, "prefetch", hits, stages)
    return Recall(hits, tuple(line for _, line in kept), attempt_id)


def _picked(admitted: list[Hit], is_repeat: Check, by_meaning: int, stages: dict[str, list[Hit]]) -> list[Hit]:
    """The best that are safe and new, in their order. The others are noted in `stages`."""
    picked: list[Hit] = []
    room = {False: LINES, True: by_meaning}
    stages |= {"rejected_safety": [], "rejected_repeat": []}
    for hit in admitted:
        if not room[hit.kind == "meaning"]:
            continue
        if screen.hidden(hit.fact.content):
            stages["rejected_safety"].append(hit)
        elif is_repeat(hit.fact):
            stages["rejected_repeat"].append(hit)
        else:
            picked.append(hit)
            room[hit.kind == "meaning"] -= 1
    return picked


def _lines(context: Context, hits: list[Hit]) -> list[tuple[Hit, str]]:
    if not hits:
        return []
    settings, clock = context.settings, context.clock
    with context.store.read(pipeline.TURN_WAIT) as db:
        behind = provenance(db, [hit.fact.fact_id for hit in hits], clock)
    here = context.source if settings.recall_source == "short" else None
    return [
        (hit, block.line(hit, known, clock, history=settings.recall_history, seen_from=here))
        for hit in hits
        if (known := behind.get(hit.fact.fact_id)) and known.version.content == hit.fact.content
    ]


def _within_budget(context: Context, lines: list[tuple[Hit, str]]) -> list[tuple[Hit, str]]:
    """A line that does not fit is left out whole, and a shorter one after it may still fit."""
    if not context.settings.prefetch_max_tokens:
        return lines
    left = context.settings.prefetch_max_tokens - block.tokens(block.HEADER)
    if context.settings.experience and context.access.may_write:
        left -= block.tokens(block.ATTEMPT_LINE.format("0" * 32))
    kept = []
    for hit, line in lines:
        if (cost := block.tokens(line)) <= left:
            kept.append((hit, line))
            left -= cost
    record = context.recalls
    record.kept, record.dropped = len(kept), len(lines) - len(kept)
    record.tokens = context.settings.prefetch_max_tokens - left if kept else 0
    record.dropped_total += record.dropped
    return kept
