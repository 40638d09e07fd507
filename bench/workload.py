"""Stores of any size, made from labelled sets and written in the bundled provider's layout."""

from __future__ import annotations

import random
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from .host import BUNDLED, STORE_FILE, BenchmarkError, Session
from .sets import ASSISTANT, LabelledStore, note_paths, persona_paths, read_set

SEED = 1
FEWEST_WORDS, MOST_WORDS = 6, 22
WALKS_PER_FACT = 20  # Short and repeated walks are dropped.
EDGE = ""  # Stands before a sentence's first word and after its last.


def own_corpus() -> list[LabelledStore]:
    stores = (store for path in (*persona_paths(), *note_paths()) for store in read_set(path))
    return [*read_set(ASSISTANT), *(store for store in stores if store.language == "en")]


def make_facts(corpus: Sequence[LabelledStore], count: int) -> list[str]:
    """Distinct random walks over the corpus's sentences. A longer list begins with the shorter one."""
    following: dict[str, list[str]] = defaultdict(list)
    for words in (fact.split() for store in corpus for fact in store.facts):
        for word, after in zip([EDGE, *words], [*words, EDGE], strict=True):
            following[word].append(after)
    rng = random.Random(SEED)
    facts: dict[str, None] = {}
    for _ in range(WALKS_PER_FACT * count if following else 0):
        words = [rng.choice(following[EDGE])]
        while len(words) < MOST_WORDS and (word := rng.choice(following[words[-1]])) != EDGE:
            words.append(word)
        if len(words) >= FEWEST_WORDS:
            facts[" ".join(words)] = None
        if len(facts) == count:
            return list(facts)
    raise BenchmarkError(f"the corpus has too few sentences of spaced words to make {count} distinct facts")


def make_messages(corpus: Sequence[LabelledStore], count: int) -> list[str]:
    """Distinct messages that need a fact. Small talk and other languages would be light work for a word search."""
    queries = (query for store in corpus for query in store.queries)
    texts = sorted({query.text for query in queries if query.targets and query.kind != "cross-language"})
    if len(texts) < count:
        raise BenchmarkError(f"the corpus has fewer than {count} messages that need a fact")
    return random.Random(SEED).sample(texts, count)


def write_old_store(home: Path, facts: Sequence[str], *, with_vectors: bool = False) -> None:
    """Let the bundled provider create its file, then load it in bulk: its own `add` would take hours.

    Facts get the ids 1, 2, 3 and so on, no names, and either a copy of one real vector or none.
    """
    with Session(BUNDLED, home) as session:
        session.require("add", content=facts[0])
    with closing(sqlite3.connect(home / STORE_FILE)) as db, db:
        vector = db.execute("SELECT hrr_vector FROM facts").fetchone()[0] if with_vectors else None
        db.executemany("INSERT INTO facts (content, hrr_vector) VALUES (?, ?)", ((text, vector) for text in facts[1:]))
        db.execute("DELETE FROM fact_entities")
        db.execute("DELETE FROM entities")


def link_names(home: Path, links: Iterable[tuple[int, str]]) -> None:
    """Tie facts of an old store, by id, to names."""
    entity_ids: dict[str, int] = {}
    pairs = [(fact_id, entity_ids.setdefault(name, len(entity_ids) + 1)) for fact_id, name in links]
    with closing(sqlite3.connect(home / STORE_FILE)) as db, db:
        db.executemany("INSERT INTO entities (name, entity_id) VALUES (?, ?)", entity_ids.items())
        db.executemany("INSERT INTO fact_entities (fact_id, entity_id) VALUES (?, ?)", pairs)
