import pytest

from hermes_holographic.config import Settings
from hermes_holographic.model.clock import Clock
from hermes_holographic.model.facts import Filter
from hermes_holographic.recall import pipeline
from hermes_holographic.recall.indexing import INDEX_VERSION, entry_for
from hermes_holographic.store import MemoryStore, facts, index

HOUSEHOLD = (
    "User's brother Anselm lives in Porto.",
    "User's dentist is Dr Okafor on Quay Street.",
    "User has a beagle called Waffle.",
    "The boiler is serviced every October.",
    "The spare key is under the blue flowerpot.",
    "User's daughter takes cello lessons on Wednesdays.",
    "The car insurance renews on 3 June.",
    "User drinks oolong tea in the afternoon.",
    "The router is in the hall cupboard.",
    "User works as an actuary at Lindholm Mutual.",
)
EVERYTHING = Filter()


class Shelf:
    """A real store, written directly and read through the pipeline."""

    def __init__(self, path):
        self.store = MemoryStore.acquire(path)

    def add(self, *texts, indexed=True, category="general", tags="", trust=0.5, at="2024-01-01 00:00:00"):
        with self.store.write() as db:
            added = {facts.insert(db, text, category, tags, trust, at): text for text in texts}
            if indexed:
                index.put(db, {fact_id: entry_for(text, tags) for fact_id, text in added.items()}, INDEX_VERSION)
                index.dequeue(db, added)
        return list(added)

    def delete(self, fact_id):
        with self.store.write() as db:
            facts.delete(db, fact_id)
            index.dequeue(db, [fact_id])

    def hits(self, query, filter=EVERYTHING, limit=5, **settings):
        return pipeline.search(
            self.store, query, settings=Settings(**settings), filter=filter, clock=Clock(), limit=limit
        )

    def found(self, query, **options):
        return [hit.fact.content for hit in self.hits(query, **options)]

    def recalled(self, message, previous="", **settings):
        hits = pipeline.judge(
            self.store, message, previous=previous, settings=Settings(**settings), filter=EVERYTHING, clock=Clock()
        )
        return [hit.fact.content for hit in hits if hit.admitted]


@pytest.fixture
def shelf(tmp_path):
    shelf = Shelf(tmp_path / "store.db")
    yield shelf
    shelf.store.release()


@pytest.fixture
def household(shelf):
    shelf.add(*HOUSEHOLD)
    return shelf
