"""How each action's time and memory grow with the store, and what opening a large old file costs."""

from __future__ import annotations

import io
import itertools
import random
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from .host import BenchmarkError, Plugin, Session, import_hermes, temporary_home
from .meters import Clock, in_new_process, peak_mb, time_each, timed
from .table import Cell, table
from .workload import SEED, link_names, make_facts, make_messages, own_corpus, write_old_store

SIZES = (10_000, 100_000)
FACTS_PER_PERSON = 20
REPEATS = 3
MESSAGES = 200
LISTED = 100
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
    facts = list(zip(people, make_facts(own_corpus(), size), strict=True))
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
    "contradict, one name": lambda session, number: session.require("contradict", entities=[person(number)]),
    "forget": lambda session, number: session.require("forget", fact_id=1 + number),
}


def time_upgrade(plugin: Plugin, home: Path, clock: Clock) -> Upgrade:
    """Hold a conversation with an old file until it is indexed. Must run in a new process."""
    messages = itertools.cycle(make_messages(own_corpus(), MESSAGES))
    import_hermes(home)
    memory_before = peak_mb()
    initialize, session = timed(clock, partial(Session, plugin, home))
    recalls: list[float] = []
    answered, indexing = 0, 0.0
    with session:
        for _ in itertools.chain([None], session.while_behind()):  # At least one turn.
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
    import_hermes(home)
    with Session(plugin, home) as session:
        memory_before = peak_mb()
        spent = time_each(clock, partial(ACTIONS[action], session), range(REPEATS))
        return Cost(median(spent), peak_mb() - memory_before)


def time_command(home: Path, arguments: Sequence[str], clock: Clock) -> Cost:
    """One run of a command, with its imports. Must run in a new process."""
    from ..commands import main  # Not at the top: every measuring process loads this module, and must start cold.

    memory_before = peak_mb()
    with redirect_stdout(io.StringIO()):
        spent, status = timed(clock, partial(main, [*arguments, "--home", str(home)]))
    if status:
        raise BenchmarkError(f"{arguments[0]} failed")
    return Cost(spent, peak_mb() - memory_before)


def time_transfers(home: Path, clock: Clock) -> dict[str, Cost]:
    archive, listing = home / "everything.jsonl", home / "list.txt"
    lines = (f"{person(number)} keeps bees and sells honey in August.\n" for number in range(LISTED))
    listing.write_text("".join(lines), encoding="utf-8")
    with temporary_home() as empty_home:
        runs = {
            "export": (home, ["export", str(archive)]),
            "import of that export": (empty_home, ["import", str(archive)]),
            f"import of {LISTED} lines": (home, ["import", str(listing)]),
        }
        return {name: in_new_process(time_command, where, words, clock) for name, (where, words) in runs.items()}


def measure(plugin: Plugin, size: int, clock: Clock) -> tuple[Upgrade, dict[str, Cost]]:
    with temporary_home() as home:
        write_people_store(home, size)
        upgrade = in_new_process(time_upgrade, plugin, home, clock)
        costs = {action: in_new_process(time_action, plugin, home, action, clock) for action in ACTIONS}
        return upgrade, costs | time_transfers(home, clock)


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
