"""Facts that have no entry in the index yet: another program wrote them, or an old file is still being indexed."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from sqlite3 import Connection

from ..lang import Term
from ..model.facts import Filter
from ..store import index, postings
from .indexing import entry_for
from .sources import Entries

# The newest are analysed in memory and found like any other fact; `facts_fts` finds the rest by their own words.
ANALYSED = 300
_OLDER_HITS = 40
_OLDER_WORDS = 24
_SHORTEST_PREFIX = 4

Row = tuple[int, str, str]  # Id, text and tags.


class Backlog:
    """The cache for one file. Threads share it without a lock: its state is only ever replaced whole."""

    def __init__(self) -> None:
        self._state: tuple[list[Row], Entries] = ([], Entries({}))

    def newest(self, db: Connection) -> Entries:
        rows = postings.unindexed(db, ANALYSED)
        earlier_rows, entries = self._state
        if rows != earlier_rows:
            known = {row: entries.entries[row[0]] for row in earlier_rows}
            language = index.main_language(db)
            entries = Entries({row[0]: known.get(row) or entry_for(*row[1:], language) for row in rows})
            self._state = rows, entries
        return entries


def older(
    db: Connection, newest: Entries, terms: Iterable[Term], filter: Filter, besides: Container[int] = ()
) -> Entries:
    """The best matches among the unindexed facts that `newest` had no room for."""
    if newest.totals.facts < ANALYSED or not (wanted := list(dict.fromkeys(beginnings(terms)))[-_OLDER_WORDS:]):
        return Entries({})
    rows = postings.unindexed_with_any(db, wanted, min(newest.entries), filter, _OLDER_HITS)
    language = index.main_language(db)
    return Entries({fact_id: entry_for(text, tags, language) for fact_id, text, tags in rows if fact_id not in besides})


def holding_all(db: Connection, newest: Entries, terms: Sequence[Term], text: str) -> set[int]:
    """The unindexed facts that may hold every one of `terms`, which are the words of `text`."""
    found = set.intersection(
        *({fact_id for key in term.keys for fact_id in newest.keys.get(key.text, ())} for term in terms)
    )
    if newest.totals.facts >= ANALYSED:
        found.update(postings.unindexed_with_all(db, beginnings(terms), text))
    return found


def beginnings(terms: Iterable[Term]) -> list[postings.Beginning]:
    """`facts_fts` knows no word forms, but most forms begin with the stem."""
    stems = ((term, term.stem if term.word.startswith(term.stem) else term.word) for term in terms)
    return [(stem, True) if len(stem) >= _SHORTEST_PREFIX else (term.word, False) for term, stem in stems]
