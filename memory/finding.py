"""Searching and listing current facts, by words and by names."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from sqlite3 import Connection

from ..intake.names import mentions
from ..lang import analyse_fact
from ..model import limits
from ..model.errors import InvalidArgument, TooLarge
from ..model.facts import Fact, Filter, Page, Provenance
from ..model.recall import Hit
from ..recall import pipeline
from ..store import entities, facts
from . import linking, timeline, upkeep
from .context import Context

ORDERS = tuple(facts.ORDERS)
HUB_FACTS = 40  # A name in more facts than this connects everything, and so nothing.
FOLLOWED_FACTS = 20
COMMON_WORD_ZIPF = 4.3  # Weekdays, months and the like are capitalised, and no names.


def checked_query(query: str) -> str:
    if len(query) > limits.QUERY_CHARS:
        raise TooLarge(f"The query is too long; the limit is {limits.QUERY_CHARS} characters. Send its key words.")
    return query


def search(context: Context, query: str, filter: Filter, offset: int, limit: int) -> list[Hit]:
    """The best matches, however weak: unlike recall, a search has no gate."""
    settings, wanted = context.settings, offset + limit
    pool = max(wanted, settings.rerank_top_k) if context.uses_models else wanted
    hits = pipeline.search(
        context.store, checked_query(query), settings=settings, filter=filter, clock=context.clock, limit=pool
    )
    if context.uses_models:
        from . import models

        hits = models.refine_search(context, query, hits, filter, wanted)
    if settings.graph_expansion and 0 < len(hits) < wanted:
        with context.store.read() as db:
            hits += _one_step_from(context, db, [hit.fact for hit in hits], filter)[: wanted - len(hits)]
    return _counted(context, hits[offset:])


def listing(
    context: Context, filter: Filter, order: str, offset: int, limit: int, *, without_keywords: bool = False
) -> Page[Fact]:
    if order not in ORDERS:
        raise InvalidArgument(f"order must be one of: {', '.join(ORDERS)}.")
    upkeep.flush(context)
    with context.store.read() as db:
        return facts.page(db, filter, order, offset, limit, without_keywords=without_keywords)


def get(context: Context, fact_id: int) -> Fact | None:
    with context.store.read() as db:
        return facts.fetch(db, [fact_id], context.filter(min_trust=0)).get(fact_id)


def provenance(context: Context, found: Iterable[Fact]) -> dict[int, Provenance]:
    with context.store.read() as db:
        return timeline.provenance(db, [fact.fact_id for fact in found], context.clock)


def names_in(context: Context, found: Iterable[Fact]) -> dict[int, list[str]]:
    """The names linked to each of these facts that has any."""
    with context.store.read() as db:
        links = entities.linked_to(db, (fact.fact_id for fact in found))
        named = entities.fetch(db, {entity_id for ids in links.values() for entity_id in ids})
    return {fact_id: [named[id_].name for id_ in ids if id_ in named] for fact_id, ids in links.items()}


def about(
    context: Context, names: Sequence[str], filter: Filter, offset: int, limit: int, *, neighbours: bool = False
) -> Page[Hit]:
    """Facts that involve all the names, the most trusted first; with `neighbours`, then those one step away."""
    if len(names) > limits.LIST_ITEMS:
        raise TooLarge(f"entities is too long: send at most {limits.LIST_ITEMS}.")
    with context.store.read() as db:
        first, *others = (involving(context, db, checked_query(name), filter) for name in names)
        direct = _by_trust(fact for fact in first.values() if all(fact.fact_id in other for other in others))
        hits = [Hit(fact, fact.trust_score, kind="entity") for fact in direct]
        if neighbours:
            hits += _one_step_from(context, db, direct, filter)
    page = Page.of(hits, offset, limit)
    return Page(tuple(_counted(context, page.items)), page.total)


def involving(context: Context, db: Connection, name: str, filter: Filter) -> dict[int, Fact]:
    """Facts linked to a name, or holding it or an alias as whole words: no guess finds every name."""
    known = entities.fetch(db, linking.meanings(db, name))
    found = facts.fetch(db, {fact_id for id_ in known for fact_id in entities.linked_facts(db, id_)}, filter)
    for spelling in {name, *(other for entity in known.values() for other in entity.names)}:
        candidates = set(pipeline.holding_words(context.store, db, spelling)) - found.keys()
        for fact in facts.fetch(db, candidates, filter).values():
            if mentions(fact.content, spelling) or (fact.tags and mentions(fact.tags, spelling)):
                found[fact.fact_id] = fact
    return found


def _one_step_from(context: Context, db: Connection, start: Collection[Fact], filter: Filter) -> list[Hit]:
    """Other facts about the names in these."""
    followed = list(start)[:FOLLOWED_FACTS]
    linked = {id_ for ids in entities.linked_to(db, (fact.fact_id for fact in followed)).values() for id_ in ids}
    names = {entity.name for entity in entities.fetch(db, linked).values()}
    found: dict[int, Fact] = {}
    for name in names | {word for fact in followed for word in _proper_words(fact.content, names)}:
        if len(pipeline.holding_words(context.store, db, name)) <= 10 * HUB_FACTS:
            around = involving(context, db, name, filter)
            found |= around if len(around) <= HUB_FACTS else {}
    for fact in start:
        found.pop(fact.fact_id, None)
    return [Hit(fact, fact.trust_score / 2, kind="graph") for fact in _by_trust(found.values())]


def _proper_words(text: str, known_names: Collection[str]) -> set[str]:
    """One-word names, which are not guessed as entities. German capitalises every noun, so there it cannot tell."""
    analysis = analyse_fact(text)
    rare = (term for term in analysis.terms if term.capitalised and not term.function and term.zipf < COMMON_WORD_ZIPF)
    words = {term.word for term in rare if term.start or not term.zipf} if analysis.language != "de" else set()
    return {word for word in words if not any(mentions(name, word) for name in known_names)}


def _by_trust(found: Iterable[Fact]) -> list[Fact]:
    return sorted(found, key=lambda fact: (fact.trust_score, fact.updated_at, fact.fact_id), reverse=True)


def _counted(context: Context, hits: Sequence[Hit]) -> list[Hit]:
    """The hits with their earlier retrievals all counted, written down or not; and this one noted."""
    unwritten = context.pending.retrievals
    counted = [
        replace(hit, fact=replace(hit.fact, retrieval_count=hit.fact.retrieval_count + more))
        if (more := unwritten[hit.fact.fact_id, hit.fact.content])
        else hit
        for hit in hits
    ]
    context.count_retrieval(hit.fact for hit in hits)
    if context.pending.total >= upkeep.FLUSHED_AT:
        upkeep.flush(context, wait=0)
    return counted
