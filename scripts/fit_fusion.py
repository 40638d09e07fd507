"""Fit the fusion of words and embeddings on bench/sets, and print how it does on stores left out of the fit.

    python -P -m hermes_holographic.scripts.fit_fusion [--write]

Run it after fit_gate, with the extra `local`. `--write` replaces recall/fusion_weights.py. The assistant set and
public sets take no part.
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..bench import signals
from ..bench.recall import RESULTS, percentages
from ..bench.sets import LabelledStore, Query, note_paths, persona_paths, read_set
from ..bench.table import Cell, table
from ..config import Settings
from ..memory.meaning import NEAREST
from ..memory.models import LOCAL_MODEL
from ..model.facts import Fact
from ..model.recall import Hit
from ..recall import cues, fusion, fusion_weights, gate
from ..recall.judging import findings
from ..recall.matching import match_message
from ..recall.matrix import Floats, Matrix
from ..recall.nearness import Surroundings, survey
from ..recall.segments import without_repeats
from ..remote.encoders import Encoder
from ..remote.local import local_encoder
from .fit_gate import FOLDS, UNANSWERABLE, fit_cues, fit_model, lookup, wordings

SMALL = 10
POOLED_STEP = 3
RIDGE, NEWTON_STEPS = 0.1, 20
# The gate's fit holds weights near 0, and a lift is small, so it is fitted in tenths.
NEED_UNITS = fusion.Need(offline=1, general=1, words=3, cosine_z=1, lift=10, store_size=1)
# Other models spread their cosines more, or less, than the one used here. The gate must not lean on this one's.
CONTRASTS = (0.8, 1.0, 1.4)
LOADING_SECONDS = 600
EQUAL_STANDING: Mapping[int, float] = defaultdict(lambda: 1.0)


class Case(NamedTuple):
    """One message put to one variant of a store. A fact's id is its place."""

    fold: int
    group: str
    query: Query
    hits: list[Hit]
    around: Surroundings
    personal_odds: float

    @property
    def wanted(self) -> list[bool]:
        return [hit.fact.fact_id in self.query.targets for hit in self.hits]


@cache
def encoder() -> Encoder:
    local = local_encoder(LOCAL_MODEL, None, "")
    if not local.is_ready(LOADING_SECONDS):
        raise SystemExit(local.status)
    return local


@cache
def vector(text: str) -> Floats:
    encoded: Floats = encoder().encode([text], 0)[0]
    return encoded


def variants(
    store: LabelledStore, others: Sequence[LabelledStore]
) -> Iterator[tuple[str, Sequence[str], Sequence[Query]]]:
    """The store as written, cut down, and among other people's facts, which may answer what it does not."""
    yield "as written", store.facts, store.queries
    yield f"cut to {SMALL}", store.facts[:SMALL], [q for q in store.queries if all(at < SMALL for at in q.targets)]
    if others:
        pooled = [*store.facts, *(text for other in others if other is not store for text in other.facts)]
        yield "pooled", pooled, [query for query in store.queries if query.kind != UNANSWERABLE][::POOLED_STEP]


def put(fold: int, group: str, texts: Sequence[str], queries: Sequence[Query], offline: gate.Gate) -> Iterator[Case]:
    index, readable = signals.index_of(signals.entries_for(texts)), [encoder().may_read(text) for text in texts]
    ids = np.flatnonzero(readable).tolist()
    vectors = np.stack([vector(texts[at]) for at in ids])
    matrix = Matrix(vectors.shape[1])
    matrix.append(ids, vectors)
    facts = [Fact(at, text, "general", "", 0.5, 0, 0, "", "") for at, text in enumerate(texts)]
    for query in queries:
        text, matching = without_repeats(query.text), match_message(query.text, index, signals.EVERYTHING)
        if all(term.function for term in matching.terms) or not encoder().may_read(text):
            continue
        verdicts = gate.verdicts(matching, offline)
        hits = {
            at: Hit(facts[at], found.word_score, found.word_score, verdicts[at].relevance, verdicts[at].admitted)
            for at, found in sorted(findings(matching, 0.0).items(), key=lambda item: -item[1].word_score)
        }
        scan = matrix.scan(vector(text))
        for at in scan.nearest(NEAREST):
            hits.setdefault(at, Hit(facts[at], 0.0, kind=fusion.MEANING))
        around = survey(matrix, vector(text), scan, hits, encoder().backdrop)
        personal = cues.personal_odds(cues.cues(matching.terms, text), offline.cues)
        yield Case(fold, group, query, list(hits.values()), around, personal)


def cases() -> Iterator[Case]:
    """The offline gate's cues are fitted anew without each fold: fusion must learn how far they hold for a stranger."""
    strangers = [
        gate.bundled()._replace(cues=lookup(fit_cues(wordings([other for other in range(FOLDS) if other != fold]))))
        for fold in range(FOLDS)
    ]
    for group, paths in (("personas", persona_paths()), ("notes", note_paths())):
        stores = [store for path in paths for store in read_set(path)]
        english = [store for store in stores if store.language == "en"]
        for number, store in enumerate(stores):
            for size, texts, queries in variants(store, english if group == "personas" else ()):
                if store in english:
                    yield from put(number % FOLDS, f"{group}, {size}", texts, queries, strangers[number % FOLDS])


def fit_choice(training: Sequence[Case], *, without: str = "") -> gate.Model:
    """Softmax regression over each message's candidates, by damped Newton steps."""
    met = [case for case in training if any(case.wanted)]
    features = np.array([choice for case in met for choice in fusion.choices(case.hits, case.around)])
    features[:, [name == without for name in fusion.Choice._fields]] = 0
    labels = np.concatenate([np.divide(case.wanted, sum(case.wanted)) for case in met])
    sizes = [len(case.hits) for case in met]
    starts, fitted = np.cumsum([0, *sizes[:-1]]), np.zeros(features.shape[1])
    for _ in range(NEWTON_STEPS):
        weights = np.exp(features @ fitted)
        chances = weights / np.repeat(np.add.reduceat(weights, starts), sizes)
        expected = np.add.reduceat(features * chances[:, None], starts)
        curvature = (features.T * chances) @ features - expected.T @ expected + RIDGE * np.eye(len(fitted))
        fitted -= np.linalg.solve(curvature, features.T @ (chances - labels) + RIDGE * fitted) / 2
    return gate.Model(0.0, fitted.round(2).tolist())


def fit(training: Sequence[Case]) -> fusion.Fusion:
    choice = fit_choice(training)
    needs: list[tuple[Sequence[float], bool]] = []
    for case in training:
        candidates = fusion.choices(case.hits, case.around)
        order = np.argsort(fusion.shares(choice, candidates))[::-1]
        is_met = bool(np.array(case.wanted)[order[:RESULTS]].any())
        if is_met or not case.query.targets:  # A need that the ranking failed to meet teaches nothing.
            evidence = fusion.need(candidates[order[0]], case.hits, case.around, case.personal_odds)
            for contrast in CONTRASTS:
                scaled = evidence._replace(lift=contrast * evidence.lift)
                needs.append((np.multiply(scaled, NEED_UNITS).tolist(), is_met))
    need = fit_model(needs)
    need = need._replace(weights=np.multiply(need.weights, NEED_UNITS).round(2).tolist())
    return fusion.Fusion(fit_choice(training, without="relevance"), choice, need)


def results(case: Case, fitted: fusion.Fusion | None) -> tuple[list[int], list[int]]:
    """The facts found and recalled with `fitted`, or by words alone."""
    found = [hit for hit in case.hits if hit.kind != fusion.MEANING]
    recalled = [hit for hit in found if hit.admitted]
    if fitted:
        found = fusion.rank(case.hits, case.around, EQUAL_STANDING, Settings(), fitted)
        recalled = fusion.admit(case.hits, case.around, case.personal_odds, EQUAL_STANDING, Settings(), fitted)
        surplus = [hit for hit in recalled if hit.kind == fusion.MEANING][Settings.embedding_prefetch_facts :]
        recalled = [hit for hit in recalled if hit not in surplus]
    return [hit.fact.fact_id for hit in found[:RESULTS]], [hit.fact.fact_id for hit in recalled[:RESULTS]]


def held_out_report(everything: Sequence[Case]) -> str:
    without = [fit([case for case in everything if case.fold != fold]) for fold in range(FOLDS)]
    rows: list[list[Cell]] = []
    for group in dict.fromkeys(case.group for case in everything):
        for name in ("words", "fused"):
            figures = percentages(
                outcome
                for case in everything
                if case.group == group
                for outcome in signals.outcomes(
                    case.query, *results(case, without[case.fold] if name == "fused" else None)
                )
            )
            rows.append([group, name, *map(figures.get, signals.METRICS)])
    return table(["Stores", "By", *signals.METRICS], rows)


def write(fitted: fusion.Fusion) -> None:
    source = '"""The fusion\'s weights, written by scripts/fit_fusion.py. fusion.py says what each feature is."""\n'
    for name, model in zip(fitted._fields, fitted, strict=True):
        features = (fusion.Need if name == "need" else fusion.Choice)._fields
        named = zip((gate.BIAS, *features), (model.bias, *model.weights), strict=True)
        source += f"\n{name.upper()} = {{\n" + "".join(f'    "{key}": {weight},\n' for key, weight in named) + "}\n"
    Path(fusion_weights.__file__).write_text(source, encoding="utf-8")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--write", action="store_true", help="replace the bundled weights")
    arguments = parser.parse_args(argv)
    everything = list(cases())
    print(held_out_report(everything))
    if arguments.write:
        write(fit(everything))


if __name__ == "__main__":
    main()
