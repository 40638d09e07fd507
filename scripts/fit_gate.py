"""Fit the gate on the personas and notes in bench/sets, and print how it does on stores left out of the fit.

    python -P -m hermes_holographic.scripts.fit_gate [--write]

`--write` replaces recall/weights.py and data/cues.txt.gz. The assistant set and public sets take no part.
"""

from __future__ import annotations

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ..bench import signals
from ..bench.recall import RESULTS, percentages
from ..bench.sets import FOLDER, LabelledStore, Query, note_paths, persona_paths, read_set
from ..bench.table import Cell, table
from ..lang import analyse_query, word_list
from ..lang.lexicon import lexicon
from ..model.recall import IndexEntry
from ..recall import cues, gate, weights
from ..recall.evidence import Choice, Need, choices, need
from ..recall.indexing import entry_for
from ..recall.matching import Matching, Ranking, match_message
from .list_file import write_list

FOLDS = 4
SMALL, PADDED, LARGE = 20, 500, 20_000
WRITTEN, MORE = "as written", f"{PADDED} more"
LARGE_STEP = 4  # Large stores are slow to search in memory, so they get every fourth message.
UNANSWERABLE = "unanswerable"  # About the user, but the store does not say.
OWN_NOTES = ("friends", "tamsin", "wiki")  # Notes about people and work that the user knows; the rest are for study.
RIDGE, CUE_RIDGE, CUE_STEPS, FEWEST_CUE_USES = 2.0, 0.7, 300, 2

Worded = tuple[Mapping[str, float], bool]  # A message's cues, and whether it is personal.


class Case(NamedTuple):
    """One message put to one variant of a store."""

    fold: int
    group: str
    size: str
    query: Query
    matching: Matching


@cache
def filler(language: str, count: int, length: int) -> list[IndexEntry]:
    """Facts that answer nothing: words drawn by their general frequency, which meet a message only by chance."""
    words = [word for word, _ in word_list(f"{language}-frequency")]
    frequencies = list(accumulate(10 ** lexicon(language).zipf(word) for word in words))
    rng, joiner = random.Random(1), "" if language in ("zh", "ja", "th") else " "
    texts = (
        rng.choices(words, cum_weights=frequencies, k=rng.randint(length // 2, length * 3 // 2)) for _ in range(count)
    )
    return [entry_for(joiner.join(text), "", language) for text in texts]


def variants(store: LabelledStore, length: int) -> Iterator[tuple[str, list[IndexEntry], Sequence[Query]]]:
    """The store as written, cut down, and padded. A fact keeps its place as its id."""
    entries = signals.entries_for(store.facts)
    yield WRITTEN, entries, store.queries
    still_answerable = [query for query in store.queries if all(at < SMALL for at in query.targets)]
    yield f"cut to {SMALL}", entries[:SMALL], still_answerable
    languages = sorted(code for code, count in Counter(entry.language for entry in entries).items() if count > 2)
    yield MORE, entries + [e for code in languages for e in filler(code, PADDED, length)], store.queries
    if store.language == "en":
        yield f"{LARGE:,} more", entries + filler("en", LARGE, 12), store.queries[::LARGE_STEP]


def cases() -> Iterator[Case]:
    for group, paths, length in (("personas", persona_paths(), 12), ("notes", note_paths(), 22)):
        for number, store in enumerate(store for path in paths for store in read_set(path)):
            for size, entries, queries in variants(store, length):
                index = signals.index_of(entries)
                for query in queries:
                    matching = match_message(query.text, index, signals.EVERYTHING)
                    case = Case(number % FOLDS, group, size, query, matching)
                    yield case
                    if store.name not in OWN_NOTES and query.kind == "question" and size in (WRITTEN, MORE):
                        yield withheld(case)


def withheld(case: Case) -> Case:
    """The same question without its answer: notes on its subject remain, and they are the hardest to stay quiet on."""
    rankings = [
        Ranking(asked, others)
        for asked, ranked in case.matching.rankings
        if (others := [fact for fact in ranked if fact.candidate.fact_id not in case.query.targets])
    ]
    return case._replace(
        query=Query(case.query.text, UNANSWERABLE, ()), matching=case.matching._replace(rankings=rankings)
    )


def wordings(folds: Sequence[int]) -> list[Worded]:
    """Messages to learn cues from. A question about study notes is general in its wording, though it needs a fact."""
    listed = json.loads((FOLDER / "intents.json").read_text(encoding="utf-8"))
    labelled = [(text, kind == "personal") for kind in ("personal", "general") for text in listed[kind]]
    for number, store in enumerate(store for path in persona_paths() for store in read_set(path)):
        if number % FOLDS in folds:
            labelled += [(query.text, bool(query.targets) or query.kind == UNANSWERABLE) for query in store.queries]
    for number, store in enumerate(store for path in note_paths() for store in read_set(path)):
        if number % FOLDS in folds and store.name not in OWN_NOTES:
            labelled += [(query.text, False) for query in store.queries if query.targets]
    return [(cues.cues(analyse_query(text).terms, text), personal) for text, personal in labelled]


def fit_cues(messages: Sequence[Worded]) -> dict[str, float]:
    """Logistic regression over thousands of sparse cues, by accelerated gradient descent (Nesterov 1983)."""
    uses = Counter(cue for found, _ in messages for cue in found)
    columns = {cue: at for at, cue in enumerate(sorted(cue for cue in uses if uses[cue] >= FEWEST_CUE_USES))}
    cells = [
        (at, columns[c], value) for at, (found, _) in enumerate(messages) for c, value in found.items() if c in columns
    ]
    row, column, value = map(np.array, zip(*cells, strict=True))
    labels = np.array([personal for _, personal in messages], float)
    curvature = np.bincount(column, value**2 * np.bincount(row)[row]) / 4 + CUE_RIDGE
    fitted = ahead = np.zeros(len(columns))
    for step in range(CUE_STEPS):
        errors = 1 / (1 + np.exp(-np.bincount(row, value * ahead[column], len(labels)))) - labels
        better = ahead - (np.bincount(column, value * errors[row]) + CUE_RIDGE * ahead) / curvature
        fitted, ahead = better, better + step / (step + 3) * (better - fitted)
    return {cue: round(float(weight), 2) for cue, weight in zip(columns, fitted, strict=True)}


def fit_model(examples: Sequence[tuple[Sequence[float], bool]]) -> gate.Model:
    """Logistic regression with a ridge on all but the bias, by Newton's method."""
    features = np.array([(1.0, *row) for row, _ in examples])
    labels = np.array([label for _, label in examples], float)
    ridge = np.diag([0.0, *[RIDGE] * (features.shape[1] - 1)])
    fitted = np.zeros(features.shape[1])
    for _ in range(15):
        chances = 1 / (1 + np.exp(-features @ fitted))
        curvature = (features.T * chances * (1 - chances)) @ features + ridge
        fitted -= np.linalg.solve(curvature, features.T @ (chances - labels) + ridge @ fitted)
    bias, *rest = fitted.round(2).tolist()
    return gate.Model(bias, rest)


def lookup(table: Mapping[str, float]) -> cues.Weights:
    return lambda cue: table.get(cue, 0.0)


def fit(training: Sequence[Case], cue_weights: Mapping[int, cues.Weights]) -> tuple[gate.Model, gate.Model]:
    """`cue_weights` are by fold, and fitted without it: the gate must learn how far cues hold for a stranger."""
    needs: list[tuple[Sequence[float], bool]] = []
    chosen: list[tuple[Sequence[float], bool]] = []
    for case in training:
        query, targets = case.matching.query, case.query.targets
        for asked, ranked in case.matching.rankings:
            wanted = [fact.candidate.fact_id in targets for fact in ranked]
            is_met = any(wanted[:RESULTS])
            # A need that the ranking failed to meet teaches neither model.
            if is_met or not targets or not asked.whole:
                personal = cues.personal_odds(asked.cues, cue_weights[case.fold])
                needs.append((need(query, asked, ranked, personal), is_met))
            if is_met:
                chosen += zip(choices(query, asked, ranked), wanted, strict=True)
    return fit_model(needs), fit_model(chosen)


def held_out_report(judged: Sequence[tuple[Case, Mapping[int, gate.Verdict]]]) -> str:
    rows: list[list[Cell]] = []
    for group, size in dict.fromkeys((case.group, case.size) for case, _ in judged):
        results = [
            outcome
            for case, verdicts in judged
            if (case.group, case.size) == (group, size)
            for outcome in signals.outcomes(case.query, signals.best_of(case.matching), signals.admitted(verdicts))
        ]
        unanswerable = [outcome for outcome in results if outcome.query and outcome.query.kind == UNANSWERABLE]
        figures = percentages(outcome for outcome in results if outcome.query and outcome.query.kind != UNANSWERABLE)
        metrics = map(figures.get, ("found", "recalled", "precision", "quiet"))
        rows.append([group, size, *metrics, percentages(unanswerable).get("quiet")])
    return table(["Stores", "Facts", "found", "recalled", "precision", "quiet", "quiet if unanswerable"], rows)


def calibration_report(judged: Sequence[tuple[Case, Mapping[int, gate.Verdict]]]) -> str:
    fifths: dict[int, list[tuple[float, bool]]] = {}
    for case, verdicts in judged:
        for fact_id, (_, relevance) in verdicts.items():
            fifths.setdefault(min(4, int(5 * relevance)), []).append((relevance, fact_id in case.query.targets))
    rows: list[list[Cell]] = [
        [f"{fifth / 5:.1f} to {(fifth + 1) / 5:.1f}", len(facts), *(100 * fmean(c) for c in zip(*facts, strict=True))]
        for fifth, facts in sorted(fifths.items())
    ]
    return table(["Relevance", "Candidates", "Predicted %", "Wanted %"], rows)


def write(cue_weights: Mapping[str, float], need_model: gate.Model, choice_model: gate.Model) -> None:
    write_list(cues.LIST, {cue: str(round(100 * weight)) for cue, weight in cue_weights.items() if weight})
    source = '"""The gate\'s weights, written by scripts/fit_gate.py. evidence.py says what each feature is."""\n'
    for name, features, model in (("NEED", Need._fields, need_model), ("CHOICE", Choice._fields, choice_model)):
        named = zip((gate.BIAS, *features), (model.bias, *model.weights), strict=True)
        source += f"\n{name} = {{\n" + "".join(f'    "{feature}": {weight},\n' for feature, weight in named) + "}\n"
    Path(weights.__file__).write_text(source, encoding="utf-8")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--write", action="store_true", help="replace the bundled weights")
    arguments = parser.parse_args(argv)
    everything, folds = list(cases()), range(FOLDS)
    cues_without = {fold: lookup(fit_cues(wordings([other for other in folds if other != fold]))) for fold in folds}
    judged = []
    for fold in folds:
        left_out = gate.Gate(cues_without[fold], *fit([case for case in everything if case.fold != fold], cues_without))
        judged += [(case, gate.verdicts(case.matching, left_out)) for case in everything if case.fold == fold]
    print(held_out_report(judged), calibration_report(judged), sep="\n\n")
    if arguments.write:
        write(fit_cues(wordings(folds)), *fit(everything, cues_without))


if __name__ == "__main__":
    main()
