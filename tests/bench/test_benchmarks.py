"""The benchmarks run and count rightly. Nothing here asserts a time."""

import gzip
import json

import pytest

from hermes_holographic.bench import recall, workload
from hermes_holographic.bench.host import OURS, BenchmarkError, Session, temporary_home
from hermes_holographic.bench.sets import ASSISTANT, Query, note_paths, persona_paths, read_set
from hermes_holographic.bench.table import table

FERRY = {
    "facts": ["The winter ferry sails at 09:15", "The bakery closes on Mondays"],
    "queries": [
        {"text": "winter ferry", "targets": [0], "kind": "direct"},
        {"text": "bakery", "targets": [0], "kind": "mislabelled"},
        {"text": "xylophone", "targets": [], "kind": "none"},
    ],
}


@pytest.fixture
def main():
    pytest.importorskip("hermes_cli")
    pytest.importorskip("resource")
    from hermes_holographic.bench.__main__ import main

    return main


@pytest.fixture
def ferry_set(tmp_path):
    path = tmp_path / "outside" / "ferry.json.gz"
    path.parent.mkdir()
    path.write_bytes(gzip.compress(json.dumps({"stores": [FERRY]}).encode()))
    return path


def rows(output):
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in output.splitlines() if line[:1] == "|"]


@pytest.mark.parametrize("path", [ASSISTANT, *persona_paths(), *note_paths()], ids=lambda path: path.stem)
def test_our_sets_are_labelled_consistently(path):
    for store in read_set(path):
        assert len(set(store.facts)) == len(store.facts) >= 20
        assert len({query.text for query in store.queries}) == len(store.queries)
        for query in store.queries:
            assert set(query.targets) <= set(range(len(store.facts)))
            assert bool(query.targets) == (query.kind not in ("none", "unanswerable"))


def test_recalled_lines_are_matched_by_whole_id_or_by_text():
    facts = [recall.StoredFact(1, "Tea at  four"), recall.StoredFact(12, "Bins on Friday")]

    def judged(query, lines):
        return recall.percentages(recall.judge_recall(query, facts, lines))

    tea = Query("tea?", "direct", (0,))
    assert judged(tea, ["- #12 [0.5] Bins on Friday"]) == {"recalled": 0, "precision": 0}
    assert judged(tea, ["- [0.5] Tea at four", "- [0.5] Bins on Friday"]) == {"recalled": 100, "precision": 50}
    assert judged(Query("hi", "none", ()), ["- #1 [0.5] Tea at four"]) == {"quiet": 0, "precision": 0}
    assert judged(Query("team", "trap", (), avoid=(0,)), ["- #1 [0.5] Tea at four"]) == {"avoided": 0}
    assert judged(Query("team", "trap", (), avoid=(0,)), ["- #12 [0.5] Bins on Friday"]) == {"avoided": 100}


def test_generated_facts_are_distinct_and_the_same_on_every_run():
    facts = workload.make_facts(workload.own_corpus(), 2000)

    assert len(set(facts)) == 2000
    assert workload.make_facts(workload.own_corpus(), 500) == facts[:500]


def test_a_corpus_too_small_for_the_store_is_refused(main, ferry_set, capsys):
    assert main(["speed", "--corpus", str(ferry_set)]) == 1

    assert "too few sentences" in capsys.readouterr().err


def test_a_table_aligns_figures_and_leaves_gaps_empty():
    assert table(["Name", "ms"], [["a", 0.0123], ["b", None], ["c", 12345.6]]).splitlines() == [
        "| Name |     ms |",
        "| ---- | -----: |",
        "| a    |  0.012 |",
        "| b    |        |",
        "| c    | 12,346 |",
    ]


def test_an_outside_set_is_scored_for_both_providers(main, ferry_set, capsys):
    assert main(["recall", "--sets", str(ferry_set)]) == 0

    header, _, ours, bundled, *_ = rows(capsys.readouterr().out)
    assert header == ["Set", "Provider", "first", "found", "recalled", "precision", "quiet", "stored"]
    assert ours == ["outside/ferry", "ours", "50.0", "50.0", "50.0", "50.0", "100.0", "100.0"]
    assert bundled == ["outside/ferry", "bundled", *ours[2:]]


def test_settings_reach_our_provider_only(main, ferry_set, capsys):
    main(["recall", "--sets", str(ferry_set), "--config", '{"min_trust_threshold": 0.9}'])

    header, _, ours, bundled, *_ = rows(capsys.readouterr().out)
    assert (ours[header.index("recalled")], bundled[header.index("recalled")]) == ("0.0", "50.0")


def test_a_real_memory_cannot_be_named(main, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["--config", json.dumps({"db_path": str(tmp_path / "mine.db")})])

    assert "db_path cannot be set" in capsys.readouterr().err


def test_the_users_own_home_is_left_alone(main, ferry_set, tmp_path, monkeypatch):
    monkeypatch.setenv("HERMES_HOME", str(tmp_path / "mine"))

    assert main(["recall", "--sets", str(ferry_set)]) == 0

    assert not (tmp_path / "mine").exists()


def test_a_failed_call_is_never_timed(main):
    with temporary_home() as home, Session(OURS, home) as session, pytest.raises(BenchmarkError, match="add failed"):
        session.require("add")


def test_speed_and_growth_give_every_figure(main, tmp_path, monkeypatch, capsys):
    # The measuring processes import the checkout afresh, so it needs its package name.
    (tmp_path / "hermes_holographic").symlink_to(ASSISTANT.parents[2])
    monkeypatch.syspath_prepend(tmp_path)

    assert main(["speed", "growth", "--sizes", "200"]) == 0

    printed = rows(capsys.readouterr().out)
    assert all(cell for row in printed for cell in row)
    assert {"200", "add", "probe", "review", "export", "turns until all is indexed"} <= {row[0] for row in printed}
