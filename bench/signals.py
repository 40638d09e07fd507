"""What each signal adds to recall: the same messages with one signal at a time turned off.

    python -P -m hermes_holographic.bench.signals [SET...]

It runs the pipeline in memory, without Hermes or a file. The files of one folder are reported as one set.
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ..config import Settings
from ..model.recall import IndexEntry
from ..recall import gate
from ..recall.index import Index
from ..recall.indexing import entry_for
from ..recall.matching import CANDIDATES, Matching, Signals, match, match_message
from ..recall.query import KINDS
from ..recall.sources import Entries
from ..store.index import RECENT_FACTS
from .recall import RESULTS, Outcome, StoredFact, judge_recall, judge_search, percentages
from .sets import ASSISTANT, Query, note_paths, persona_paths, read_set
from .table import Cell, table

EVERYTHING = Signals(KINDS, Settings().hrr_dim, Settings().hrr_weight)
METRICS = ("first", "found", "recalled", "precision", "quiet", "avoided")
UNGATED = "without the gate"


def without(*kinds: str) -> Signals:
    return EVERYTHING._replace(kinds=KINDS.difference(kinds))


VARIANTS = {
    "everything": EVERYTHING,
    "without forms": without("form", "part", "root"),
    "without related words": without("related"),
    "without spellings": without("spelling"),
    "without translations": without("translation"),
    "without HRR": EVERYTHING._replace(hrr_weight=0.0),
    UNGATED: EVERYTHING,
    "exact words alone": Signals(frozenset({"exact"}), 0, 0.0),
}


def entries_for(facts: Iterable[str]) -> list[IndexEntry]:
    """The entries that adding these facts in turn would give."""
    entries: list[IndexEntry] = []
    for text in facts:
        recent = Counter(entry.language for entry in entries[-RECENT_FACTS:])
        entries.append(entry_for(text, "", max(sorted(recent), key=recent.__getitem__, default="en")))
    return entries


def index_of(entries: Iterable[IndexEntry]) -> Index:
    """A fact's id is its place."""
    return Index(Entries(dict(enumerate(entries))))


def best_of(matching: Matching) -> list[int]:
    return [fact.candidate.fact_id for fact in matching.facts[:RESULTS]]


def admitted(verdicts: Mapping[int, gate.Verdict]) -> list[int]:
    return [
        fact_id for fact_id in sorted(verdicts, key=verdicts.__getitem__, reverse=True) if verdicts[fact_id].admitted
    ][:RESULTS]


def outcomes(query: Query, found: Sequence[int], recalled: Sequence[int]) -> Iterator[Outcome]:
    facts = [StoredFact(place, "") for place in range(1 + max((0, *query.targets, *query.avoid)))]
    yield from judge_recall(query, facts, [f"- #{fact_id} " for fact_id in recalled])
    if query.targets:
        yield from judge_search(query, facts, found)


def examine(index: Index, queries: Iterable[Query], variant: str) -> Iterator[Outcome]:
    for query in queries:
        found = best_of(
            match(query.text, index, VARIANTS[variant], RESULTS + CANDIDATES, segmented=False, by_function_words=True)
        )
        if variant == UNGATED:
            yield from outcomes(query, found, found)
        else:
            matching = match_message(query.text, index, VARIANTS[variant])
            yield from outcomes(query, found, admitted(gate.verdicts(matching, gate.bundled())))


def report(sets: Mapping[str, Sequence[Path]], variants: Iterable[str] = VARIANTS) -> str:
    rows: list[list[Cell]] = []
    for name, paths in sets.items():
        stores = [(index_of(entries_for(store.facts)), store.queries) for path in paths for store in read_set(path)]
        for variant in variants:
            figures = percentages(outcome for store in stores for outcome in examine(*store, variant))
            rows.append([name, variant, *map(figures.get, METRICS)])
    return table(["Set", "Signals", *METRICS], rows)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", metavar="SET", type=Path, nargs="*", help="a labelled set, or a folder of them")
    paths: list[Path] = parser.parse_args(argv).sets
    given = {path.name.partition(".")[0]: sorted(path.glob("*.json*")) if path.is_dir() else [path] for path in paths}
    print(report(given or {"assistant": [ASSISTANT], "personas": persona_paths(), "notes": note_paths()}))


if __name__ == "__main__":
    main()
