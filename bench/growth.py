"""How each action's time and memory grow with the store, and what opening a large old file costs."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from .host import BenchmarkError, Plugin, Session, import_hermes, temporary_home
from .meters import Clock, in_new_process, peak_mb, time_each, timed
from .table import Cell, table
from .workload import SEED, link_names, make_facts, make_messages, write_old_store

SIZES = (10_000, 100_000)
FACTS_PER_PERSON = 20
REPEATS = 5
SLOW_MS = 2000  # A call that takes this long is not repeated.
MESSAGES = 200
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


@dataclass(frozen=True)
class Cost:
    ms: float
    memory_mb: float


@dataclass(frozen=True)
class Upgrade:
    """Times in milliseconds, from opening an old file until all of it is indexed."""

    initialize: float
    recall: float
    slowest_recall: float
    answered_percent: float
    turns: int
    indexing: float
    memory_mb: float


UPGRADE_LABELS = {
    "initialize": "import and initialize, ms",
    "recall": "recall meanwhile, ms",
    "slowest_recall": "slowest recall meanwhile, ms",
    "answered_percent": "of those messages, answered, %",
    "turns": "turns until all is indexed",
    "indexing": "indexing after those turns, ms",
    "memory_mb": "peak memory, MB",
}


def person(number: int) -> str:
    """An invented two-word name."""
    rng = random.Random(number)
    return " ".join("".join(rng.choices(SYLLABLES, k=3)).capitalize() for _ in range(2))


def write_people_store(home: Path, size: int) -> None:
    """A larger store knows more people, not more about each: a call about one has the same job at any size."""
    people = [person(number // FACTS_PER_PERSON) for number in range(size)]
    facts = list(zip(people, make_facts(size), strict=True))
    random.Random(SEED).shuffle(facts)
    write_old_store(home, [f"{name}: {text}" for name, text in facts])
    link_names(home, ((fact_id, name) for fact_id, (name, _) in enumerate(facts, start=1)))


def _about_person(action: str, session: Session, number: int) -> None:
    if not session.require(action, entity=person(number))["results"]:
        raise BenchmarkError(f"{action} found nothing about a known person")


ACTIONS: dict[str, Callable[[Session, int], object]] = {
    "add": lambda session, number: session.require(
        "add", content=f"{person(number)} is allergic to penicillin and takes the train to work on Tuesdays."
    ),
    "probe": partial(_about_person, "probe"),
    "related": partial(_about_person, "related"),
    "list": lambda session, number: session.require("list", offset=10 * number),
    "review": lambda session, _: session.require("review"),
    "contradict": lambda session, _: session.require("contradict"),
    "forget": lambda session, number: session.require("forget", fact_id=1 + number),
}


def time_upgrade(plugin: Plugin, home: Path, clock: Clock) -> Upgrade:
    """Hold a conversation with an old file until it is indexed. Must run in a new process."""
    messages = itertools.cycle(make_messages(MESSAGES))
    import_hermes()
    memory_before = peak_mb()
    initialize, session = timed(clock, partial(Session, plugin, home))
    recalls: list[float] = []
    answered, indexing = 0, 0.0
    with session:
        while not recalls or session.is_behind():
            spent, lines = timed(clock, partial(session.recall, next(messages)))
            recalls.append(spent)
            answered += bool(lines)
            indexing += timed(clock, session.end_turn)[0]
    return Upgrade(
        initialize=initialize,
        recall=median(recalls),
        slowest_recall=max(recalls),
        answered_percent=100 * answered / len(recalls),
        turns=len(recalls),
        indexing=indexing,
        memory_mb=peak_mb() - memory_before,
    )


def time_action(plugin: Plugin, home: Path, action: str, clock: Clock) -> Cost:
    """Must run in a new process. The time is the median of a few calls; the memory includes the first one's imports."""
    import_hermes()
    with Session(plugin, home) as session:
        memory_before, work = peak_mb(), partial(ACTIONS[action], session)
        spent = time_each(clock, work, [0])
        if spent[0] < SLOW_MS:
            spent += time_each(clock, work, range(1, REPEATS))
        return Cost(median(spent), peak_mb() - memory_before)


def measure(plugin: Plugin, size: int, clock: Clock) -> tuple[Upgrade, dict[str, Cost]]:
    with temporary_home() as home:
        write_people_store(home, size)
        upgrade = in_new_process(time_upgrade, plugin, home, clock)
        costs = {action: in_new_process(time_action, plugin, home, action, clock) for action in ACTIONS}
    return upgrade, costs


def report(plugin: Plugin, sizes: Sequence[int], clock: Clock) -> str:
    """Two tables: each action at each size, and the first opening of an old file."""
    upgrades, costs = zip(*(measure(plugin, size, clock) for size in sizes), strict=True)
    actions: list[list[Cell]] = []
    for action in costs[0]:
        times = [cost[action].ms for cost in costs]
        actions.append([action, *times, times[-1] / times[0], *(cost[action].memory_mb for cost in costs)])
    header = ["Action", *(f"ms at {size:,}" for size in sizes), "Growth", *(f"MB at {size:,}" for size in sizes)]
    opening = ([label, *(getattr(upgrade, name) for upgrade in upgrades)] for name, label in UPGRADE_LABELS.items())
    return f"{table(header, actions)}\n\n{table(['An old file', *(f'{size:,} facts' for size in sizes)], opening)}"
