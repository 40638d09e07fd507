"""Consolidation: by `tidy`, by our skill, and by the nightly skill that was written for the bundled provider."""

import json
import re
from functools import partial

import pytest
import yaml

from support.commands import holographic
from support.hermes import ROOT
from support.host import sql
from support.invariants import assert_sound, dump

TEA, TEA_AGAIN = "Ana drinks green tea every morning", "Ana drinks green tea each morning"
TUESDAY, THURSDAY = "The team meeting is on Tuesday", "The team meeting is on Thursday"
WEAK = "The printer jams on thick paper"


@pytest.fixture
def tidy(home, agent):
    for text in (TEA, TEA_AGAIN, TUESDAY, THURSDAY, WEAK):
        agent.add(text)
    agent.do("update", fact_id=5, trust_delta=-0.4)
    return partial(holographic, "tidy", home=home)


def test_tidy_proposes_a_merge_a_conflict_and_a_stale_fact(tidy):
    proposed = [(one["kind"], [fact["fact_id"] for fact in one["facts"]]) for one in tidy("--json").json["proposals"]]

    assert proposed == [("duplicates", [1, 2]), ("conflict", [3, 4]), ("stale", [5])]


@pytest.mark.parametrize(("options", "typed"), [((), ""), ((), "\n\n\n"), (["--dry-run"], "1\n3\nend\n")])
def test_with_nothing_chosen_all_is_shown_and_nothing_changes(tidy, agent, options, typed):
    before = dump(agent.path)

    shown = tidy(*options, typed=typed)

    assert all(text in shown.out for text in (TEA_AGAIN, THURSDAY, WEAK))
    assert dump(agent.path) == before


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("2\n#4\nend\n", [TEA_AGAIN, THURSDAY]),
        ("\n3\nq\n", [TEA, TEA_AGAIN, TUESDAY, WEAK]),
        ("yes\n5\n1\n\nforget\n", [TEA, TUESDAY, THURSDAY]),
    ],
)
def test_tidy_applies_what_is_chosen(tidy, agent, typed, left):
    assert tidy(typed=typed).status == 0

    assert agent.texts() == sorted(left)
    assert_sound(agent.path)


def test_a_proposal_that_an_earlier_choice_settled_is_not_asked(tidy, agent):
    agent.do("update", fact_id=3, trust_delta=-0.45)

    assert tidy(typed="\n4\nend\n").out.endswith("Applied 2 of 4 proposals.\n")
    assert agent.texts() == sorted([TEA, TEA_AGAIN, THURSDAY])


def test_forgetting_asks_again_when_unseen_history_would_go_too(tidy, agent):
    agent.do("change", fact_id=5, content="The printer jams on card")
    agent.do("update", fact_id=5, trust_delta=-0.4)

    assert WEAK in tidy("--only", "stale", typed="forget\nn\n").err
    assert 5 in agent.facts()


def test_the_calls_of_our_skill_do_what_it_says(tidy, agent):
    _, heading, body = (ROOT / "skills" / "tidy-memory" / "SKILL.md").read_text("utf-8").split("---\n")
    calls = [json.loads(call) for call in re.findall(r"```json\n(.*?)```", body, re.DOTALL)]

    replies = {call["action"]: agent.do(**call) for call in calls}

    assert yaml.safe_load(heading)["name"] == "tidy-memory"
    assert "near-duplicate of #1" in [candidate["reason"] for candidate in replies["review"]["candidates"]]
    assert agent.texts() == sorted([TEA, THURSDAY, WEAK])
    assert agent.do("history", fact_id=3)["versions"][0]["status"] == "ended"
    assert agent.found(query="caffeine") == [1]


@pytest.mark.parametrize("context", ["cron", "primary"])  # Hermes has called its cron runs both.
def test_the_nightly_skill_of_the_bundled_provider_works_unchanged(start, context):
    day = start({"default_trust": 0.5, "min_trust_threshold": 0.3})
    used, unused, outdated, old, new = map(day.add, (TEA, WEAK, "The wiki runs on port 8080", TUESDAY, THURSDAY))
    assert TEA in day.turn("What tea does Ana drink?")
    night = start(platform="cron", agent_context=context)

    # It surveys the store,
    listed = night.do("list", limit=50)["facts"]
    keys = {"fact_id", "content", "category", "trust_score", "retrieval_count", "helpful_count", "created_at"}
    assert len(listed) == 5
    assert all(keys <= fact.keys() for fact in listed)
    assert [fact["fact_id"] for fact in listed if fact["retrieval_count"]] == [used]
    assert len(night.found(query="")) == 5

    # checks that a lesson is new, and stores it under lower-case names,
    assert night.found(query="docker compose") == night.found("probe", entity="docker") == []
    lesson = "Containers are started with compose files"
    added = night.do("add", content=lesson, category="tool", tags="dream", entities=["docker", "environment"])
    assert added["trust"] == 0.5
    assert night.found("probe", entity="docker") == [added["fact_id"]]
    assert night.found("reason", entities=["docker", "environment"]) == [added["fact_id"]]

    # rewrites, settles a contradiction,
    assert night.do("update", fact_id=outdated, content="The wiki runs on port 9090")["updated"]
    assert night.facts()[outdated]["content"] == "The wiki runs on port 9090"
    (pair,) = night.do("contradict", query="meeting")["results"]
    assert (pair["fact_a"]["fact_id"], pair["fact_b"]["fact_id"]) == (old, new)
    assert night.do("remove", fact_id=old)["removed"]
    assert night.do("contradict")["results"] == []

    # and votes down what nobody recalls, until it is hidden but kept.
    assert [night.rate("unhelpful", unused)["new_trust"] for _ in range(2)] == pytest.approx([0.4, 0.3])
    assert night.found(query="printer") == [unused]
    night.rate("unhelpful", unused)
    assert night.found(query="printer") == []
    assert unused in night.facts()

    night.close()
    assert sql(day.path, "SELECT fact_id FROM facts WHERE retrieval_count") == [(used,)]
    assert lesson in day.recall("How are containers started?")
    assert_sound(day.path)
