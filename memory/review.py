"""Looking over the whole store for contradictions, and for facts and names that need tidying."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from sqlite3 import Connection

from ..intake import claims
from ..lang import analyse_fact
from ..model import limits
from ..model.advice import AliasCandidate, Candidate, Conflict, Difference, EntityCandidate, Review
from ..model.clock import SECONDS_A_DAY
from ..model.errors import TooLarge
from ..model.facts import LOW_TRUST, Fact, Filter, Page
from ..recall import pipeline
from ..store import entities as stored_names
from ..store import facts
from ..store import review as stored
from . import advice, finding, linking, naming, upkeep
from .context import Context

STALE_DAYS = 60
# Reading every fact misses no pair. In a larger store, a question about a few facts reads only their neighbours.
READ_WHOLE, NEIGHBOURS = 2000, 20


def contradictions(
    context: Context, *, filter: Filter, query: str | None = None, entities: Sequence[str] = (), offset: int, limit: int
) -> Page[Conflict]:
    """Pairs that cannot both be true, the plainest first. One fact of each matches `query` and `entities`."""
    with context.store.read() as db:
        everything, wanted = _to_compare(context, db, filter, query, entities)
    read = {fact_id: claims.read(fact.content) for fact_id, fact in everything.items()}
    differences = claims.conflicts_among(read)
    ranked = sorted(
        ((claims.overlap(read[a], read[b]), b, a) for a, b in differences if a in wanted or b in wanted), reverse=True
    )
    page = Page.of(ranked, offset, limit)
    names = finding.names_in(context, (everything[fact_id] for _, b, a in page for fact_id in (a, b)))
    found = (_conflict(everything[a], everything[b], overlap, differences[a, b], names) for overlap, b, a in page)
    return Page(tuple(found), page.total)


def review(
    context: Context, *, query: str | None = None, entities: Sequence[str] = (), offset: int, limit: int
) -> Review:
    """What may be worth mending or removing. It changes no fact."""
    upkeep.flush(context)
    filter = context.filter(min_trust=0)
    long_ago = replace(context.clock, seconds=lambda: context.clock.seconds() - STALE_DAYS * SECONDS_A_DAY).now()
    with context.store.read() as db:
        everything, wanted = _to_compare(context, db, filter, query, entities)
        old, unconfirmed = stored.recorded_by(db, long_ago), stored.unconfirmed_inferences(db)
        aliases = [found for found in _guessed_aliases(db) if any(fact_id in wanted for fact_id in found.facts)]
        linked = stored_names.linked_to(db, wanted) if query or entities else None
    page = Page.of(_weak_facts(everything, wanted, old, unconfirmed), offset, limit)
    names = list(_stale_names(context, None if linked is None else {id_ for ids in linked.values() for id_ in ids}))
    return Review(page.items, page.total, Page.of(names, offset, limit).items, Page.of(aliases, offset, limit).items)


def _to_compare(
    context: Context, db: Connection, filter: Filter, query: str | None, names: Sequence[str]
) -> tuple[dict[int, Fact], set[int]]:
    """The facts to read, and those among them that were asked about."""
    wanted = _matching(context, db, filter, query, names)
    if wanted is None or stored.fact_count(db) < READ_WHOLE + NEIGHBOURS * len(wanted):
        pool = {fact.fact_id: fact for fact in facts.each(db, filter)}
    else:
        near = (
            id_ for fact in facts.fetch(db, wanted).values() for id_ in advice.neighbours(context, db, fact.content)
        )
        pool = facts.fetch(db, {*wanted, *near}, filter)
    return pool, set(pool) if wanted is None else wanted & pool.keys()


def _matching(
    context: Context, db: Connection, filter: Filter, query: str | None, names: Sequence[str]
) -> set[int] | None:
    """The facts that involve all the names, and hold every word of the query that any of them holds. None is all."""
    if len(names) > limits.LIST_ITEMS:
        raise TooLarge(f"entities is too long: send at most {limits.LIST_ITEMS}.")
    involved = [set(finding.involving(context, db, finding.checked_query(name), filter)) for name in names]
    if not query or not query.strip():
        return set.intersection(*involved) if involved else None
    terms = analyse_fact(finding.checked_query(query)).terms
    words = {query[term.start : term.end] for term in [term for term in terms if not term.function] or terms}
    holding = (set(facts.fetch(db, pipeline.holding_words(context.store, db, word), filter)) for word in words)
    holders = [held for ids in holding if (held := ids.intersection(*involved))]
    # No fact holds them all if the query names several subjects.
    return set.intersection(*holders) or set.union(*holders) if holders else set()


def _conflict(a: Fact, b: Fact, overlap: float, difference: Difference, names: dict[int, list[str]]) -> Conflict:
    ours, theirs = ({name.lower() for name in names.get(fact.fact_id, ())} for fact in (a, b))
    return Conflict(
        a,
        b,
        entity_overlap=round(len(ours & theirs) / len(ours | theirs), 3) if ours or theirs else 1.0,
        content_similarity=round(overlap, 3),
        contradiction_score=round((1 + overlap) / 2, 3),
        shared_entities=tuple(sorted(ours & theirs)),
        differ=difference,
    )


def _weak_facts(everything: dict[int, Fact], wanted: set[int], old: set[int], unconfirmed: set[int]) -> list[Candidate]:
    """Each fact once, under the first reason that applies."""
    originals = claims.duplicates_among({fact_id: claims.read(fact.content) for fact_id, fact in everything.items()})
    reasons: dict[int, str] = {}
    for fact in sorted(everything.values(), key=lambda fact: fact.trust_score):
        if round(fact.trust_score, 6) < LOW_TRUST:
            reasons[fact.fact_id] = f"low trust ({fact.trust_score:.2f})"
    for fact_id in sorted(old & everything.keys()):
        if not everything[fact_id].retrieval_count:
            reasons.setdefault(fact_id, f"never recalled in {STALE_DAYS} days or more")
    for fact_id in sorted(old & unconfirmed & everything.keys()):
        reasons.setdefault(fact_id, f"an inference nobody confirmed in {STALE_DAYS} days or more")
    for fact_id, original in sorted(originals.items()):
        repeat = f"near-duplicate of #{original}"
        reasons[fact_id] = f"{reasons[fact_id]}; {repeat}" if fact_id in reasons else repeat
    return [
        Candidate(fact.fact_id, fact.content, fact.trust_score, fact.retrieval_count, reasons[fact.fact_id])
        for fact in map(everything.__getitem__, reasons)
        if fact.fact_id in wanted or originals.get(fact.fact_id) in wanted
    ]


def _stale_names(context: Context, among: set[int] | None) -> Iterator[EntityCandidate]:
    provisional, _ = naming.listing(context, "provisional", 0, sys.maxsize)
    for standing in provisional:
        entity = standing.entity
        if context.clock.days_since(entity.created_at) >= STALE_DAYS and (among is None or entity.entity_id in among):
            reason = f"provisional for {STALE_DAYS} days or more: declare it, or use delete_entity if it is no name"
            yield EntityCandidate(entity.entity_id, entity.name, standing.facts, reason)


def _guessed_aliases(db: Connection) -> Iterator[AliasCandidate]:
    reason = "taken from a fact's text: confirm it with alias, or use split if the two are not the same"
    for entity in stored_names.fetch(db, stored_names.with_text_aliases(db)).values():
        for alias in entity.text_aliases:
            yield AliasCandidate(entity.name, alias, tuple(linking.alias_witnesses(db, entity, alias)), reason)
