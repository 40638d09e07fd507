"""Changing, ending, correcting, reverting and merging, and what held when."""

import pytest

from support.host import sql
from support.invariants import assert_sound, dump

LYON, NANTES, PARIS = (f"User's office is in {city}" for city in ("Lyon", "Nantes", "Paris"))


@pytest.fixture
def agent(start, set_time):
    set_time("2024-03-01 12:00")
    started = start()
    yield started
    assert_sound(started.path)


def life(agent, fact_id=1):
    versions = agent.do("history", fact_id=fact_id)["versions"]
    return [(v["content"], v["status"], v["valid_from"], v["valid_to"]) for v in versions]


def on(agent, day, action="list", **arguments):
    reply = agent.do(action, as_of=day, **arguments)
    return [
        [row["content"] for row in reply[key]] for key in ("facts" if action == "list" else "results", "undetermined")
    ]


def merge(agent, keeper, *copies, **arguments):
    return agent.call("merge", fact_id=keeper, **{"from": copies}, **arguments)


def test_a_dated_change_parts_the_days_exactly(agent):
    agent.add(LYON, valid_from="2020-01-01", tags="work", keywords=["bureau"])
    reply = agent.do("add", content=NANTES, supersedes=1, valid_from="2023-06-01")

    assert reply.pop("keywords_cleared")
    assert reply == {
        "fact_id": 1, "status": "changed", "version": 2, "previous_until": "2023-06-01", "superseded": 1, "trust": 0.5,
    }  # fmt: skip
    assert agent.facts()[1]["tags"] == "work"
    assert [on(agent, day)[0] for day in ("2019-12-31", "2023-05-31", "2023-06-01")] == [[], [LYON], [NANTES]]
    first, second = agent.do("history", fact_id=1)["versions"]
    assert (first["replaced_by_version"], second["replaces_version"]) == (2, 1)


def test_without_dates_the_days_between_are_undetermined(agent, set_time):
    agent.add(LYON)
    agent.add("The cat is called Miso")
    set_time("2024-05-01 12:00")
    agent.do("change", fact_id=1, content=NANTES)

    assert life(agent) == [(LYON, "changed", "unknown", "before 2024-05-01"), (NANTES, "current", "unknown", None)]
    assert [on(agent, f"2024-0{month}-01", "search", query="office") for month in (2, 3, 4, 5)] == [
        [[], [LYON]], [[LYON], []], [[], [LYON]], [[NANTES], []],
    ]  # fmt: skip


def test_correcting_a_date_moves_the_end_before_it_and_keeps_the_trust(agent):
    agent.add(LYON, valid_from="2020-01-01")
    agent.do("change", fact_id=1, content=NANTES, valid_from="2023-06-01")
    agent.rate("helpful", 1)

    assert agent.do("correct", fact_id=1, valid_from="2022-01-01")["version"] == 3
    assert life(agent)[0] == (LYON, "changed", "2020-01-01", "2022-01-01")
    assert (agent.facts()[1]["trust_score"], agent.facts()[1]["helpful_count"]) == (0.55, 1)
    unchanged = agent.do("correct", fact_id=1, content=NANTES, entities=["Work"])
    assert (unchanged["status"], unchanged["entities_linked"]) == ("unchanged", ["Work"])

    agent.do("revert", fact_id=1)
    assert life(agent)[0] == (LYON, "changed", "2020-01-01", "2023-06-01")


def test_revert_restores_labels_names_and_trust(agent):
    agent.add(LYON, tags="work", category="project", entities=["Old Team"], origin="said")
    agent.do("change", fact_id=1, content=NANTES, tags="moved", category="general", entities=["New Team"])

    assert agent.do("revert", fact_id=1) == {"fact_id": 1, "status": "reverted", "current_version": 1}

    row = agent.facts()[1]
    assert (row["content"], row["tags"], row["category"], row["trust_score"]) == (LYON, "work", "project", 0.6)
    assert [row["name"] for row in agent.do("entities")["entities"]] == ["Old Team"]
    assert life(agent) == [(LYON, "current", "unknown", None), (NANTES, "corrected", "unknown", None)]


def test_an_ended_fact_resumes_under_its_id_and_each_step_can_be_undone(agent):
    agent.add(LYON, valid_from="2020-01-01", entities=["Old Team"])
    ended = agent.do("end", fact_id=1, valid_to="2021-01-01")
    assert ended == {"fact_id": 1, "status": "ended", "valid_to": "2021-01-01", "exact": True}
    assert agent.do("add", content=LYON.lower()).items() >= {"status": "past_version", "stored": False}.items()
    assert agent.add("The cat is called Miso") == 2

    assert agent.do("change", fact_id=1, content=LYON, valid_from="2022-01-01")["status"] == "resumed"
    assert [LYON in on(agent, day)[0] for day in ("2020-06-01", "2021-06-01", "2022-06-01")] == [True, False, True]
    assert agent.do("add", content=LYON)["status"] == "exists"

    assert agent.do("revert", fact_id=1) == {"fact_id": 1, "status": "reverted", "ended": "2021-01-01"}
    assert list(agent.facts()) == [2]
    assert agent.do("revert", fact_id=1)["current_version"] == 1
    assert agent.found("probe", entity="Old Team") == [1]


def test_changing_into_another_facts_text_ends_this_one(agent):
    agent.add(LYON)
    agent.add(NANTES)
    assert agent.do("change", fact_id=1, content=NANTES) == {"fact_id": 2, "status": "exists", "ended": 1}
    assert agent.texts() == [NANTES]


def test_an_expired_fact_leaves_every_read_and_the_next_writer_ends_it(agent, set_time):
    agent.add(LYON, expires="2024-04-01", entities=["Work"])
    assert agent.facts()[1]["expires"] == "2024-04-01"
    assert "(expires 2024-04-01)" in agent.recall("where is my office?")
    set_time("2024-04-01 00:00")

    assert (agent.texts(), agent.found(query="office"), agent.found("probe", entity="Work")) == ([], [], [])
    assert (agent.do("stats")["facts"], life(agent)) == (0, [(LYON, "ended", "unknown", "2024-04-01")])

    set_time("2024-05-01 00:00")
    agent.add("The cat is called Miso")
    ended = sql(agent.path, "SELECT status, valid_to, valid_to_exact FROM fact_versions WHERE fact_id = 1")
    assert ended == [("ended", "2024-04-01", 1)]


def test_a_merge_moves_names_counters_and_keywords_and_never_chains(agent, set_time):
    for number, text in enumerate((LYON, "The office of the user is in Lyon", "User works from Lyon"), start=1):
        agent.add(text, keywords=[f"word{number}"], entities=[f"Team {number}x"])
    agent.rate("helpful", 3)
    agent.rate("confirmed", 3)
    agent.found("probe", entity="Team 3x")
    agent.do("change", fact_id=agent.add("The cat is called Miso"), content="The cat is called Mochi")
    assert sql(agent.path, "SELECT value FROM meta WHERE key = 'history_schema'") == [("1",)]
    set_time("2024-04-01 12:00")
    merge(agent, 2, 3)

    reply = merge(agent, 1, 2, expect={"1": 1, "2": 2})

    assert reply.pop("hint")
    assert reply == {
        "merged": [2], "into": 1, "already": [], "counts_added": {"retrieval": 1, "helpful": 1},
        "merged_confirmations": 1, "keywords": ["word1", "word2", "word3"],
    }  # fmt: skip
    assert [copy["fact_id"] for copy in agent.do("history", fact_id=1)["merged_from"]] == [2, 3]
    assert agent.do("history", fact_id=3)["merged_into"] == 1
    assert merge(agent, 1, 2, 3).items() >= {"merged": [], "already": [2, 3]}.items()
    assert [len(on(agent, day)[0]) for day in ("2024-03-31", "2024-04-01")] == [4, 2]
    agent.do("rebuild_entities")
    assert agent.found("probe", entity="Team 3x") == [1]

    assert (
        agent.do("add", content="User works from Lyon").items()
        >= {"fact_id": 1, "status": "exists", "merged_from": 3}.items()
    )
    agent.do("change", fact_id=1, content=NANTES)
    assert agent.do("add", content="User works from Lyon")["status"] == "past_version"


def test_a_stale_merge_says_what_moved(agent):
    agent.add(LYON)
    agent.add(PARIS)
    agent.do("change", fact_id=2, content=NANTES)

    assert merge(agent, 1, 2, expect={"1": 1, "2": 2})["changed_since"] == {"2": 3}
    assert merge(agent, 1, 2, keywords=[])["keywords"] == []


def test_a_scheduled_job_has_limits(agent, start):
    agent.add(LYON)
    agent.do("forget", fact_id=agent.add(PARIS))
    cron = start(agent_context="cron")
    own = cron.add("The office of the user is in Lyon")

    assert merge(cron, own, 1)["code"] == "refused"
    assert merge(cron, 1, own)["merged"] == [own]
    for action in ("add", "change", "correct", "update"):
        reply = cron.do(action, fact_id=1, content=PARIS.upper() + "!")
        assert (reply["status"], reply["stored"], reply["forgotten_fact_id"]) == ("forgotten", False, 2)
    assert agent.do("add", content=PARIS)["forgotten_before"] == {"fact_id": 2, "forgotten_at": "2024-03-01 12:00:00"}


@pytest.mark.parametrize(
    ("action", "arguments", "says"),
    [
        ("change", {"fact_id": 1, "content": NANTES + "."}, "its text already"),
        ("change", {"fact_id": 1, "content": "Elsewhere", "valid_from": "2022-01-01"}, "after 2022-01-01"),
        ("change", {"fact_id": 2, "content": "Open again", "valid_from": "2020-12-31"}, "before 2021-01-01"),
        ("change", {"fact_id": 4, "content": "Elsewhere"}, "merged"),
        ("end", {"fact_id": 1, "valid_to": "2022-01-01"}, "after 2022-01-01"),
        ("end", {"fact_id": 2}, "already ended"),
        ("correct", {"fact_id": 1}, "content, valid_from or both"),
        ("correct", {"fact_id": 1, "valid_from": "2020-01-01"}, "after 2020-01-01"),
        ("correct", {"fact_id": 2, "content": "It was shut"}, "already ended"),
        ("update", {"fact_id": 2, "tags": "x"}, "already ended"),
        ("revert", {"fact_id": 3}, "no earlier version"),
        ("revert", {"fact_id": 1}, "#3 now holds"),
        ("merge", {"fact_id": 1, "from": [1]}, "not the keeper"),
        ("merge", {"fact_id": 1, "from": [3, 3]}, "once"),
        ("merge", {"fact_id": 1, "from": list(range(10, 31))}, "at most 20"),
        ("merge", {"fact_id": 1, "from": [3, 2]}, "already ended"),
        ("merge", {"fact_id": 1, "from": [3, 99]}, "does not exist"),
        ("merge", {"fact_id": 1, "from": [4]}, "merged into another"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(agent, action, arguments, says):
    agent.do("change", fact_id=agent.add(LYON, valid_from="2020-01-01"), content=NANTES, valid_from="2022-01-01")
    agent.do("end", fact_id=agent.add("The kiosk is open"), valid_to="2021-01-01")
    agent.do("correct", fact_id=agent.add(PARIS), content="User's desk is in Paris")
    agent.do("revert", fact_id=3)
    merge(agent, 3, agent.add("User works from Paris"))
    if says == "#3 now holds":
        agent.do("change", fact_id=3, content=LYON)
    before = dump(agent.path)

    assert says in agent.call(action, **arguments)["error"]
    assert dump(agent.path) == before


def test_advice_on_add_points_at_neighbours_and_never_blocks(agent):
    agent.add("Greta Lindqvist lives in Oslo")
    reply = agent.do("add", content="Greta Lindqvist lives in Lisbon")
    assert (reply["status"], [item["fact_id"] for item in reply["possible_conflicts"]]) == ("added", [1])

    (pair,) = agent.do("contradict", query="Greta")["results"]
    assert set(pair) == {
        "fact_a",
        "fact_b",
        "entity_overlap",
        "content_similarity",
        "contradiction_score",
        "shared_entities",
    }
    assert (pair["fact_a"]["fact_id"], pair["fact_b"]["fact_id"], "helpful_count" in pair["fact_a"]) == (1, 2, False)
    for _ in range(3):
        agent.rate("unhelpful", 1)
    assert [row["fact_id"] for row in agent.do("review")["candidates"] if row["reason"].startswith("low trust")] == [1]
