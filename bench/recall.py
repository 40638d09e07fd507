"""What a provider finds and recalls on labelled sets. docs/benchmarks.md defines the metrics."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from .host import Plugin, Session, temporary_home
from .sets import LabelledStore, Query, read_set
from .table import Cell, table

METRICS = ("first", "found", "recalled", "precision", "quiet", "avoided", "stored")
RESULTS = 5
COMPARED_CHARS = 250  # A provider may shorten a long fact's line.


@dataclass(frozen=True)
class Outcome:
    """One success or failure under a metric. Only `stored` has no query."""

    metric: str
    success: bool
    query: Query | None = None


@dataclass(frozen=True)
class StoredFact:
    fact_id: int | None
    text: str

    def is_shown_by(self, line: str) -> bool:
        """Match by id where the line has one, else by text."""
        if line.startswith("- #"):
            return line.startswith(f"- #{self.fact_id} ")
        return line.partition("] ")[2][:COMPARED_CHARS] == " ".join(self.text.split())[:COMPARED_CHARS]


def judge_recall(query: Query, facts: Sequence[StoredFact], lines: Sequence[str]) -> Iterator[Outcome]:
    if query.avoid:
        trapped = any(facts[index].is_shown_by(line) for line in lines for index in query.avoid)
        yield Outcome("avoided", not trapped, query)
        return
    on_target = [any(facts[index].is_shown_by(line) for index in query.targets) for line in lines]
    yield from (Outcome("precision", hit, query) for hit in on_target)
    yield Outcome("recalled", any(on_target), query) if query.targets else Outcome("quiet", not lines, query)


def judge_search(query: Query, facts: Sequence[StoredFact], found_ids: Sequence[int]) -> Iterator[Outcome]:
    wanted = {facts[index].fact_id for index in query.targets}
    yield Outcome("first", not wanted.isdisjoint(found_ids[:1]), query)
    yield Outcome("found", not wanted.isdisjoint(found_ids[:RESULTS]), query)


def examine(plugin: Plugin, store: LabelledStore) -> Iterator[Outcome]:
    """Fill a new memory with the store's facts, and put every message to it."""
    with temporary_home() as home, Session(plugin, home) as session:
        facts = [StoredFact(session.call("add", content=text).get("fact_id"), text) for text in store.facts]
        yield from (Outcome("stored", fact.fact_id is not None) for fact in facts)
        session.catch_up()
        for query in store.queries:
            yield from judge_recall(query, facts, session.recall(query.text))
            if query.targets:
                rows = session.call("search", query=query.text, limit=RESULTS).get("results", [])
                yield from judge_search(query, facts, [row["fact_id"] for row in rows])


def percentages(outcomes: Iterable[Outcome]) -> dict[str, float]:
    successes: dict[str, list[bool]] = defaultdict(list)
    for outcome in outcomes:
        successes[outcome.metric].append(outcome.success)
    return {metric: 100 * fmean(values) for metric, values in successes.items()}


def mean(scores: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """Each metric's mean over the sets that have it."""
    values = {metric: [score[metric] for score in scores if metric in score] for metric in METRICS}
    return {metric: fmean(figures) for metric, figures in values.items() if figures}


def report(plugins: Sequence[Plugin], paths: Sequence[Path]) -> str:
    """Two tables: every metric by set, and the turn's recall by kind of message."""
    sets = [read_set(path) for path in paths]
    outcomes = {
        plugin.name: [[outcome for store in stores for outcome in examine(plugin, store)] for stores in sets]
        for plugin in plugins
    }
    labels = [f"{path.parent.name}/{path.name.partition('.')[0]}" for path in paths]
    return f"{_by_set(labels, outcomes)}\n\n{_by_kind(outcomes)}"


def _by_set(labels: Sequence[str], outcomes: Mapping[str, Sequence[Sequence[Outcome]]]) -> str:
    scores = {name: [percentages(of_set) for of_set in sets] for name, sets in outcomes.items()}
    rows = [(label, name, scores[name][number]) for number, label in enumerate(labels) for name in scores]
    if len(labels) > 1:
        rows += [("mean", name, mean(scores[name])) for name in scores]
    metrics = [metric for metric in METRICS if any(metric in score for _, _, score in rows)]
    return table(
        ["Set", "Provider", *metrics], ([label, name, *map(score.get, metrics)] for label, name, score in rows)
    )


def _by_kind(outcomes: Mapping[str, Sequence[Sequence[Outcome]]]) -> str:
    groups: dict[tuple[str, str], dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for name, sets in outcomes.items():
        for outcome in (outcome for of_set in sets for outcome in of_set):
            if outcome.query and outcome.metric in ("recalled", "quiet", "avoided"):
                groups[outcome.metric, outcome.query.kind][name].append(outcome.success)
    rows: list[list[Cell]] = []
    for (metric, kind), successes in sorted(groups.items()):
        messages = max(map(len, successes.values()))
        rows.append([kind, metric, messages, *(100 * fmean(successes[name]) for name in outcomes)])
    return table(["Kind of message", "Metric", "Messages", *outcomes], rows)
