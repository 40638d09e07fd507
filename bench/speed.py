"""How long a turn waits for memory, beside the bundled provider and one bare FTS5 query."""

from __future__ import annotations

import re
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from .host import BUNDLED, STORE_FILE, BenchmarkError, Plugin, Session, import_hermes, temporary_home
from .meters import Clock, in_new_process, peak_mb, time_each, timed
from .sets import LabelledStore
from .table import Cell, table
from .workload import make_facts, make_messages, write_old_store

SIZES = (500, 5000, 100_000)
BUNDLED_UP_TO = 5000  # Its every add reads all the vectors of a category.
MESSAGES, WRITES = 100, 20
COMMON_WORDS = 30
LEAST_ANSWERED = 0.2
BARE_QUERY = "SELECT rowid FROM facts_fts WHERE facts_fts MATCH ? ORDER BY bm25(facts_fts) LIMIT 40"


@dataclass(frozen=True)
class Speed:
    """Times are in milliseconds, and medians unless named otherwise."""

    cold: float
    recall: float
    recall_p95: float
    recall_after_add: float
    search: float
    add: float
    memory_mb: float
    file_mb: float


LABELS = {
    "recall": "recall, ms",
    "recall_p95": "recall, 95th percentile, ms",
    "recall_after_add": "recall after an add, ms",
    "search": "search, ms",
    "add": "add, ms",
    "cold": "cold start, ms",
    "memory_mb": "memory, MB",
    "file_mb": "file, MB",
}


@dataclass(frozen=True)
class Workload:
    stored: Sequence[str]
    new_facts: Sequence[str]
    messages: Sequence[str]


def make_workload(corpus: Sequence[LabelledStore], size: int) -> Workload:
    facts = make_facts(corpus, size + WRITES)
    return Workload(facts[:size], facts[size:], make_messages(corpus, 1 + MESSAGES + WRITES))


def catch_up(plugin: Plugin, home: Path) -> None:
    with Session(plugin, home) as session:
        session.catch_up()


def time_provider(plugin: Plugin, home: Path, messages: Sequence[str], new_facts: Sequence[str], clock: Clock) -> Speed:
    """Must run in a new process. No message is recalled twice, so a cache of answers would gain nothing."""
    first, asked, asked_after_add = messages[0], messages[1:-WRITES], messages[-WRITES:]
    import_hermes(home)
    memory_before = peak_mb()
    opening, session = timed(clock, partial(Session, plugin, home))
    with session:
        first_recall, _ = timed(clock, partial(session.recall, first))
        recalls, blocks = zip(*(timed(clock, partial(session.recall, text)) for text in asked), strict=True)
        if sum(map(bool, blocks)) < LEAST_ANSWERED * len(blocks):
            raise BenchmarkError(f"{plugin.name} recalled nothing for nearly every message")
        searches = time_each(clock, lambda text: session.require("search", query=text), asked)
        memory = peak_mb() - memory_before
        adds, recalls_after_add = [], []
        for fact, message in zip(new_facts, asked_after_add, strict=True):
            adds.append(timed(clock, partial(session.require, "add", content=fact))[0])
            recalls_after_add.append(timed(clock, partial(session.recall, message))[0])
    return Speed(
        cold=opening + first_recall,
        recall=median(recalls),
        recall_p95=quantiles(recalls, n=20)[-1],
        recall_after_add=median(recalls_after_add),
        search=median(searches),
        add=median(adds),
        memory_mb=memory,
        file_mb=(home / STORE_FILE).stat().st_size / 1e6,
    )


def measure(plugin: Plugin, workload: Workload, clock: Clock) -> Speed:
    with temporary_home() as home:
        write_old_store(home, workload.stored, with_vectors=plugin == BUNDLED)
        in_new_process(catch_up, plugin, home)
        return in_new_process(time_provider, plugin, home, workload.messages, workload.new_facts, clock)


def time_bare_query(workload: Workload, clock: Clock) -> float:
    """The median time of SQLite alone: a message's words, less the commonest short ones, joined by OR."""
    sample = [*workload.stored[:2000], *(list(workload.messages) * 20)]
    counts = Counter(word for text in sample for word in _words(text))
    common = {word for word, _ in counts.most_common(COMMON_WORDS) if len(word) < 5}
    queries = [" OR ".join(f'"{word}"' for word in _words(text) if word not in common) for text in workload.messages]
    with temporary_home() as home:
        write_old_store(home, workload.stored)
        with closing(sqlite3.connect(home / STORE_FILE)) as db:
            return median(
                time_each(clock, lambda text: db.execute(BARE_QUERY, (text,)).fetchall(), filter(None, queries))
            )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def report(plugin: Plugin, corpus: Sequence[LabelledStore], sizes: Sequence[int], clock: Clock) -> str:
    rows: list[list[Cell]] = []
    for size in sizes:
        workload = make_workload(corpus, size)
        ours = measure(plugin, workload, clock)
        bundled = measure(BUNDLED, workload, clock) if size <= BUNDLED_UP_TO else None
        for figure, label in LABELS.items():
            value, baseline = getattr(ours, figure), getattr(bundled, figure, None)
            rows.append([size, label, value, baseline, value / baseline if baseline else None])
        bare = time_bare_query(workload, clock)
        rows.append([size, "recall against a bare FTS5 query, ms", ours.recall, bare, ours.recall / bare])
    return table(["Facts", "Figure", "Ours", "Baseline", "Ratio"], rows)
