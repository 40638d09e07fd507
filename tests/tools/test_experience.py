import json

import pytest

from support.host import sql
from support.invariants import files_holding

TORTOISE, QUESTION = "User keeps a tortoise called Biscuit", "what is my tortoise called?"
USEFUL = {"event_id": "e1", "outcome": "useful", "reason": "other"}


@pytest.fixture
def agent(start):
    started = start({"experience": "on", "experience_trace": "on", "prefetch_repeat_turns": 0})
    started.add(TORTOISE, origin="said")
    return started


def ask(agent, action, **arguments):
    return agent.call(action, "fact_experience", **arguments)


def recall_id(agent):
    return agent.recall(QUESTION).rpartition("\nMemory attempt: ")[2]


def test_an_attempt_is_explained_without_any_text(agent, start):
    attempt_id = recall_id(agent)
    reply = ask(agent, "explain", attempt_id=attempt_id)

    assert (reply["status"], reply["kind"], reply["trace_status"]) == ("ok", "prefetch", "recorded")
    assert reply["decisions"] == [{"fact_id": 1, "version_id": 1, "decision": "emitted"}]
    assert (
        reply["emitted"][0].items() >= {"version_status": "current", "origin": "said", "why": {"kind": "words"}}.items()
    )
    assert reply["stages"][0] == {
        "stage": "lexical_candidates",
        "facts": [{"fact_id": 1, "version_id": 1}],
        "truncated": False,
    }
    assert "Biscuit" not in json.dumps(reply)
    assert ask(start(), "explain", attempt_id=attempt_id) == {"status": "not_recorded"}


def test_every_search_is_noted_and_a_repeated_recall_is_not(agent):
    recall_id(agent)
    assert "Memory attempt" not in agent.recall(QUESTION)
    empty = agent.do("search", query="zeppelin")["memory_attempt"]

    attempts = ask(agent, "recent")["attempts"]
    assert ([attempt["kind"] for attempt in attempts], attempts[0]["attempt_id"]) == (["search", "prefetch"], empty)


def test_stages_are_kept_only_when_traced(agent, start):
    plain = start({"experience": True})
    assert (
        ask(plain, "explain", attempt_id=recall_id(plain)).items()
        >= {"trace_status": "not_recorded", "stages": []}.items()
    )


def test_an_outcome_is_replayed_or_revised_and_never_overwritten(agent):
    attempt_id = recall_id(agent)

    def report(**changes):
        return ask(agent, "outcome", attempt_id=attempt_id, **USEFUL | changes)

    assert report() == {"recorded": True, "event_id": "e1", "human_verified": False}
    assert report()["already"]
    for bad in (
        {"outcome": "dead_end"},
        {"event_id": "e2"},
        {"event_id": "two words"},
        {"event_id": "e2", "supersedes": "e1", "task": "x" * 161},
        {"event_id": "e2", "supersedes": "e1", "correction": "The wifi password is Tr0ub4dor&3"},
        {"event_id": "e2", "supersedes": "e1", "correction_refs": [{"fact_id": 1, "version_id": 7}]},
    ):
        assert "error" in report(**bad), bad
    references = [{"fact_id": 1, "version_id": 1}]
    assert report(event_id="e2", supersedes="e1", outcome="corrected", correction_refs=references)["recorded"]

    outcomes = ask(agent, "explain", attempt_id=attempt_id)["outcomes"]
    assert [(o["event_id"], o["active"], o["correction_refs"]) for o in outcomes] == [
        ("e1", False, []),
        ("e2", True, references),
    ]
    assert agent.facts()[1]["trust_score"] == 0.6


def test_forgetting_takes_the_entries_written_or_not(agent):
    ask(agent, "outcome", attempt_id=recall_id(agent), correction="It is called Biscuit", **USEFUL)
    agent.do("search", query="tortoise")

    agent.do("forget", fact_id=1)

    assert ask(agent, "recent")["attempts"] == []
    assert files_holding(agent.home, "biscuit") == []


def test_old_entries_go_even_after_the_journal_is_turned_off(agent, start, set_time):
    set_time("2024-03-01 12:00")
    attempt_id = recall_id(agent)
    agent.sync()
    set_time("2024-04-01 12:00")
    assert ask(agent, "explain", attempt_id=attempt_id) == {"status": "expired"}

    start({}).sync()
    assert sql(
        agent.path, "SELECT count(*) FROM memory_attempts UNION ALL SELECT count(*) FROM memory_attempt_refs"
    ) == [(0,), (0,)]


def test_a_journal_of_another_layout_is_left_alone(agent):
    sql(agent.path, "INSERT INTO meta VALUES ('experience_schema', '2')")
    assert "memory_attempt" not in agent.do("search", query="tortoise")
    assert ask(agent, "explain", attempt_id="0" * 32) == {"status": "unavailable"}
