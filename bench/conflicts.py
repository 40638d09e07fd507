"""How well conflicts and duplicates are told apart, and how long it takes. docs/conflicts.md gives the method."""

from __future__ import annotations

import argparse
import json
import random
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from ..config import Settings
from ..intake import claims
from ..memory import advice, review, upkeep
from ..memory.context import Context
from ..model.access import Access
from ..model.clock import Clock
from ..model.facts import Source
from ..store import MemoryStore, facts
from .meters import time_each, timed
from .sets import ASSISTANT, FOLDER, persona_paths, read_set
from .table import Cell, table
from .workload import SEED, make_facts, own_corpus

PAIRS = FOLDER / "conflicts.json"
SIZE = 20_000
ADVISED = 200
TEMPLATES = (
    "Service svc-{n} listens on port {value}.",
    "Customer {n} lives in {city}.",
    "User likes album number {n}.",
    "The backup of host h{n} runs at {hour}:00.",
    "Sensor {n} is not calibrated.",
    "Sensor {n} is mounted in {city}.",
    "The queue depth is {n}.",
)
CITIES = ("Oslo", "Lisbon", "Ghent", "Turin", "Leeds")


@dataclass(frozen=True)
class Pair:
    label: str  # conflict, duplicate or neither
    language: str
    a: str
    b: str


def read_pairs(part: str) -> list[Pair]:
    return [Pair(*row) for row in json.loads(PAIRS.read_text(encoding="utf-8"))[part]]


def verdict(pair: Pair) -> str:
    a, b = claims.read(pair.a), claims.read(pair.b)
    return "conflict" if claims.conflict(a, b) else "duplicate" if claims.is_duplicate(a, b) else "neither"


def accuracy(pairs: Sequence[Pair], label: str) -> tuple[int, float, float]:
    """How many pairs have the label, and the precision and recall for it, in percent."""
    flagged = [pair for pair in pairs if verdict(pair) == label]
    right, wanted = (sum(pair.label == label for pair in among) for among in (flagged, pairs))
    return wanted, 100 * right / max(len(flagged), 1), 100 * right / max(wanted, 1)


def accuracy_report() -> str:
    rows: list[list[Cell]] = []
    for part in ("independent", "held_out", "tuning"):
        pairs = read_pairs(part)
        rows += ([part, len(pairs), label, *accuracy(pairs, label)] for label in ("conflict", "duplicate"))
    return table(["Part", "Pairs", "Label", "With it", "Precision %", "Recall %"], rows)


def alarms_report(paths: Sequence[Path]) -> str:
    """These stores were written to be consistent, so whatever is flagged in them is taken to be false."""
    stores = [store for path in paths for store in read_set(path)]
    alarms = sum(len(claims.conflicts_among(dict(enumerate(map(claims.read, store.facts))))) for store in stores)
    return f"{alarms} conflicts flagged among the {sum(len(store.facts) for store in stores):,} facts of the personas."


def templated_facts(count: int) -> list[str]:
    """The hard case for pairing: thousands of facts that differ in a word or two."""
    rng = random.Random(SEED)
    return [
        TEMPLATES[n % len(TEMPLATES)].format(
            n=n, value=rng.randrange(1024, 9999), city=rng.choice(CITIES), hour=rng.randrange(24)
        )
        for n in range(count)
    ]


@contextmanager
def filled(texts: Sequence[str]) -> Iterator[Context]:
    with tempfile.TemporaryDirectory() as folder:
        store = MemoryStore.acquire(Path(folder) / "memory_store.db")
        try:
            context = Context(store, Settings(), Access.FULL, Source(), Clock())
            with store.write() as db:
                for text in texts:
                    facts.insert(db, text, "general", "", 0.5, context.clock.now())
            upkeep.run(context, seconds=3600, wait=0)
            yield context
        finally:
            store.release()


def speed_row(name: str, texts: Sequence[str]) -> list[Cell]:
    cpu = time.process_time
    with filled(texts[:-ADVISED]) as context:
        everything = context.filter(min_trust=0)
        contradict, page = timed(cpu, lambda: review.contradictions(context, filter=everything, offset=0, limit=10))
        reviewing, _ = timed(cpu, lambda: review.review(context, offset=0, limit=10))
        with context.store.read() as db:
            advising = time_each(cpu, lambda text: advice.advise(context, db, text, fact_id=0), texts[-ADVISED:])
    return [name, len(texts) - ADVISED, contradict, page.total, reviewing, median(advising)]


def speed_report(sizes: Sequence[int]) -> str:
    kinds: dict[str, Callable[[int], list[str]]] = {
        "varied": partial(make_facts, own_corpus()),
        "templated": templated_facts,
    }
    rows = [speed_row(name, make(size + ADVISED)) for size in sizes for name, make in kinds.items()]
    return table(["Store", "Facts", "contradict ms", "Pairs found", "review ms", "Advice ms"], rows)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -P -m hermes_holographic.bench.conflicts", description=__doc__)
    parser.add_argument("--sizes", metavar="N", type=int, nargs="*", default=[SIZE], help="facts in the timed stores")
    sizes = parser.parse_args(argv).sizes
    print(accuracy_report(), alarms_report([ASSISTANT, *persona_paths()]), sep="\n\n", flush=True)
    if sizes:
        print(f"\nCPU time:\n\n{speed_report(sizes)}")


if __name__ == "__main__":
    main()
