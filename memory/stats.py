"""What memory holds, and whatever keeps it from working fully."""

from __future__ import annotations

import os

from ..lang import has_stemmer
from ..model.errors import NewerFormat
from ..model.facts import LOW_TRUST
from ..recall import pipeline
from ..store import entities, erasure, index, schema, statistics
from . import naming, upkeep
from .context import Context


def stats(context: Context) -> dict[str, object]:
    """Figures for people and models to read, under the keys of the `stats` reply."""
    upkeep.flush(context)
    path, today, warnings = context.store.path, context.clock.today(), list(context.settings.warnings)
    page, provisional = naming.listing(context, "all", 0, 0)
    with context.store.read() as db:
        try:
            schema.refuse_newer(db)
        except NewerFormat as error:
            warnings.append(str(error))
        if erasure.scrub_is_owed(db):
            warnings.append("Erased text may still be on disk: the file will be rewritten when no program reads it.")
        figures: dict[str, object] = {
            **statistics.current_facts(db, today, LOW_TRUST),
            "entities": page.total,
            "provisional_entities": provisional,
            "text_aliases": statistics.text_aliases(db),
            "entity_index": "catching up after each turn" if entities.unkeyed(db, 1) else "current",
            "by_category": statistics.categories(db, today),
            "history": statistics.history(db),
            "origin": statistics.origins(db),
            "unindexed": index.backlog_size(db),
            "journal_mode": statistics.journal_mode(db),
        }
    if path.exists() and not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        warnings.append("The store file or its folder is read-only: nothing can be written.")
    if not has_stemmer():
        warnings.append("snowballstemmer is missing, so words match only as they are. Run `holographic doctor`.")
    if context.store.write_fault:
        warnings.append(f"The last write failed: {context.store.write_fault}.")
    recalls, budget = context.recalls, context.settings.prefetch_max_tokens
    if recalls.error:
        figures["recall_error"] = recalls.error
    if budget:
        last = {"kept": recalls.kept, "dropped": recalls.dropped, "tokens": recalls.tokens}
        figures["prefetch_budget"] = {"max_tokens": budget, "last": last, "dropped_total": recalls.dropped_total}
    degraded = pipeline.degraded()
    figures |= {"structural_recall": f"off ({degraded})" if degraded else "on", "search_by_meaning": "off"}
    if context.uses_models:
        from . import models

        figures |= models.status(context)
    return figures | {"database": str(path), **({"warnings": warnings} if warnings else {})}
