"""One pipeline for `search` and for the turn's recall, which adds the gate."""

from __future__ import annotations

from collections.abc import Sequence
from sqlite3 import Connection

from ..config import Settings
from ..lang import analyse_query, is_small_talk
from ..model.clock import Clock
from ..model.facts import Filter
from ..model.recall import Hit, Match
from ..store import MemoryStore, facts, postings
from .index import degraded, open_index
from .indexing import entry_for, words_of
from .message import clean_message
from .query import weigh

__all__ = ["degraded", "holding_words", "judge", "rank_texts", "search"]


def search(
    store: MemoryStore, query: str, *, settings: Settings, filter: Filter, clock: Clock, limit: int
) -> list[Hit]:
    with store.read() as db, open_index(store, db) as index:
        terms = analyse_query(query, index.languages).terms
        words = weigh([term for term in terms if not term.function] or terms, index)
        ids = index.best([{k: w.rarity * link.strength for k, link in w.links.items()} for w in words], limit + 40)
        entries, found = postings.entries(db, ids), facts.fetch(db, ids, filter)
    hits, total = [], sum(word.rarity for word in words)
    for fact in found.values():
        own = {key: keys[0] for keys in words_of(entries[fact.fact_id]) for key in keys}
        met = [(w, max(w.links.keys() & own, key=w.links.__getitem__)) for w in words if w.links.keys() & own]
        share = sum(w.rarity * w.links[key].strength for w, key in met) / total
        matches = tuple(Match(w.term.word, w.links[key].kind, own[key]) for w, key in met)
        hits.append(Hit(fact, share * fact.trust_score, share, share, share >= 0.35, matches=matches))
    return sorted(hits, key=lambda hit: -hit.score)[:limit]


def judge(
    store: MemoryStore, message: str, *, previous: str = "", settings: Settings, filter: Filter, clock: Clock
) -> list[Hit]:
    text = clean_message(message)
    return [] if is_small_talk(text) else search(store, text, settings=settings, filter=filter, clock=clock, limit=15)


def rank_texts(query: str, texts: Sequence[str], *, settings: Settings) -> list[tuple[int, float]]:
    words = [{key.text for key in term.keys} for term in analyse_query(query).terms if not term.function]
    scores = [sum(not word.isdisjoint(entry_for(text).keys.split()) for word in words) for text in texts]
    return sorted(((at, score / len(words)) for at, score in enumerate(scores) if score), key=lambda pair: -pair[1])


def holding_words(store: MemoryStore, db: Connection, text: str) -> list[int]:
    words = [[key.text for key in term.keys] for term in analyse_query(text).terms]
    return postings.holding_all(db, words) + [row[0] for row in postings.unindexed(db, 300)] if words else []
