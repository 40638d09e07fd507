"""Stores of any size, made from the English sets and written in the bundled provider's layout."""

from __future__ import annotations

import random
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from .host import BUNDLED, STORE_FILE, Session
from .sets import ASSISTANT, LabelledStore, persona_paths, read_set

SEED = 1
FEWEST_WORDS, MOST_WORDS = 6, 22
EDGE = ""  # Stands before a sentence's first word and after its last.


def english_stores() -> list[LabelledStore]:
    personas = (store for path in persona_paths() for store in read_set(path))
    return [*read_set(ASSISTANT), *(store for store in personas if store.language == "en")]


def make_facts(count: int) -> list[str]:
    """Distinct random walks over the sets' sentences. A longer list begins with the shorter one."""
    following: dict[str, list[str]] = defaultdict(list)
    for words in (fact.split() for store in english_stores() for fact in store.facts):
        for word, after in zip([EDGE, *words], [*words, EDGE], strict=True):
            following[word].append(after)
    rng = random.Random(SEED)
    facts: dict[str, None] = {}
    while len(facts) < count:
        words = [rng.choice(following[EDGE])]
        while len(words) < MOST_WORDS and (word := rng.choice(following[words[-1]])) != EDGE:
            words.append(word)
        if len(words) >= FEWEST_WORDS:
            facts[" ".join(words)] = None
    return list(facts)


def make_messages(count: int) -> list[str]:
    """Distinct messages that need a fact. Small talk is left out: it is answered without a search."""
    texts = {query.text for store in english_stores() for query in store.queries if query.targets}
    return random.Random(SEED).sample(sorted(texts), count)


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
