"""Adding, finding, editing and rating facts."""

import json

import pytest

from hermes_holographic.tools.dispatch import TOOLS
from support.invariants import assert_sound, dump

FERRY = "The winter ferry sails at 09:15"


def test_a_fact_is_stored_with_all_that_was_said_about_it(start, set_time):
    set_time("2024-03-01 12:00")
    agent = start(session_id="s1", platform="telegram", chat_id="-5", chat_type="group", user_id="7", user_name="Ann")

    reply = agent.do(
        "add", content=f" {FERRY} ", category="Project", tags=["sea"], keywords="boat, Boat", origin="said"
    )

    assert reply == {"fact_id": 1, "status": "added", "trust": 0.6, "keywords": ["boat"]}
    assert agent.do("list") == {
        "count": 1,
        "total": 1,
        "facts": [
            {
                "fact_id": 1, "content": FERRY, "category": "project", "tags": "sea\nkeywords: boat",
                "trust_score": 0.6, "retrieval_count": 0, "helpful_count": 0, "created_at": "2024-03-01 12:00:00",
                "updated_at": "2024-03-01 12:00:00", "origin": "said",
                "source": {
                    "via": "tool", "platform": "telegram", "chat_type": "group", "chat_id": "-5", "session_id": "s1",
                    "user_id": "7", "user_name": "Ann", "origin": "said", "recorded_on": "2024-03-01",
                },
            }
        ],
    }  # fmt: skip
    assert_sound(agent.path)


def test_the_same_text_is_the_same_fact(agent):
    agent.add(FERRY)
    reply = agent.do("add", content="the  WINTER ferry sails at 09:15.", keywords=["boat"], entities=["Harbour"])

    assert (reply["fact_id"], reply["status"], "keywords_not_set" in reply) == (1, "exists", True)
    assert agent.found("probe", entity="harbour") == [1]
    assert agent.texts() == [FERRY]


def test_keywords_and_names_that_do_not_fit_are_reported_and_the_fact_is_kept(agent):
    keywords = ["x" * 41, *(f"word{number}" for number in range(13))]
    reply = agent.do("add", content=FERRY, keywords=keywords, entities=["Harbour", "/srv/ferry"])

    assert reply["keywords"] == keywords[1:13]
    assert reply["keywords_dropped"].startswith("2 dropped")
    assert [item["index"] for item in reply["entities_not_linked"]] == [1]
    assert "/srv" not in json.dumps(reply)
    assert agent.found(query="word3") == [1]


def test_relative_days_are_pinned_unless_told_otherwise(start, set_time):
    set_time("2024-03-01 12:00")
    agent = start({})
    assert agent.do("add", content="The plumber comes tomorrow")["dates_added"] == ["tomorrow → 2024-03-02"]
    agent.add("The band is called Tomorrow", dates="keep")
    start({"absolute_dates": False}).add("The exam was yesterday")

    assert agent.texts() == [
        "The band is called Tomorrow", "The exam was yesterday", "The plumber comes tomorrow (2024-03-02)",
    ]  # fmt: skip


def test_update_replaces_tags_and_keywords_independently(agent, set_time):
    set_time("2024-03-01 12:00")
    agent.add(FERRY, tags="sea", keywords=["boat"])
    set_time("2024-04-01 12:00")

    assert agent.do("update", fact_id=1, keywords=["ship"]) == {"updated": True, "keywords": ["ship"]}
    assert (agent.facts()[1]["tags"], agent.facts()[1]["updated_at"]) == ("sea\nkeywords: ship", "2024-03-01 12:00:00")

    agent.do("update", fact_id=1, tags="", category="tool", trust_delta=9)
    row = agent.facts()[1]
    assert (row["tags"], row["category"], row["trust_score"]) == ("keywords: ship", "tool", 1.0)
    assert row["updated_at"] == "2024-04-01 12:00:00"
    assert len(agent.do("history", fact_id=1)["versions"]) == 1
    assert_sound(agent.path)


def test_a_new_text_starts_over(agent):
    agent.add(FERRY, origin="inferred")
    agent.rate("helpful", 1)
    agent.rate("confirmed", 1)
    agent.found(query="ferry")

    agent.do("update", fact_id=1, content="The winter ferry sails at 09:45", trust_delta=0.05)

    row = agent.facts()[1]
    assert (row["trust_score"], row["helpful_count"], row["retrieval_count"]) == (0.45, 0, 0)
    assert (row["origin"], "confirmations" in row) == ("inferred", False)


def test_update_does_not_make_a_duplicate_or_find_a_stranger(agent):
    agent.add(FERRY)
    agent.add("The bus leaves at ten")

    assert agent.do("update", fact_id=2, content=FERRY.upper()).items() >= {"updated": False, "duplicate_of": 1}.items()
    assert agent.call("update", fact_id=9, tags="x").items() >= {"updated": False, "code": "unknown_fact"}.items()
    assert [agent.do("remove", fact_id=2), agent.do("remove", fact_id=2), agent.do("remove", fact_id=9)] == [
        {"removed": True}, {"removed": False}, {"removed": False},
    ]  # fmt: skip


def test_votes_move_trust_and_trust_decides_what_is_found(start):
    agent = start({"default_trust": 0.6, "min_trust_threshold": 0.35})
    agent.add(FERRY)

    assert agent.rate("helpful", 1) == {"fact_id": 1, "old_trust": 0.6, "new_trust": 0.65, "helpful_count": 1}
    assert [agent.rate("unhelpful", 1)["new_trust"] for _ in range(3)] == [0.55, 0.45, 0.35]
    assert agent.found(query="ferry") == [1]
    agent.rate("unhelpful", 1)
    assert (agent.found(query="ferry"), agent.found(query="ferry", min_trust=0), list(agent.facts())) == ([], [1], [1])


def test_a_person_raises_trust_once_and_a_conversation_confirms_once(start):
    ann, ann_later, bob = start(user_id="ann"), start(user_id="ann"), start(user_id="bob")
    ann.add(FERRY, origin="inferred")
    assert "(inferred)" in ann.recall("when does the winter ferry sail?")

    replies = [agent.rate("confirmed", 1) for agent in (ann, ann, ann_later)]
    assert [(r["confirmed"], r["confirmations"], r["trust_score"], r["origin"]) for r in replies] == [
        (True, 1, 0.45, "confirmed"), (False, 1, 0.45, "confirmed"), (True, 2, 0.45, "confirmed"),
    ]  # fmt: skip
    restated = bob.do("add", content=FERRY, origin="said")
    assert (restated["status"], restated["confirmations"], restated["trust"]) == ("exists", 3, 0.5)
    assert bob.recall("when does the winter ferry sail?").endswith(FERRY)


def test_every_retrieval_is_counted_once_and_a_scheduled_job_counts_none(start):
    agent, cron = start(), start(platform="cron")
    agent.add(FERRY, entities=["Harbour"])
    agent.add("The bus leaves at ten")
    for reader in (cron, agent):
        reader.recall("when does the winter ferry sail?")
        reader.found(query="winter", limit=1)
        for action in ("probe", "related", "reason"):
            reader.found(action, entity="Harbour")
        reader.close()

    assert {id_: row["retrieval_count"] for id_, row in start().facts().items()} == {1: 5, 2: 0}


def test_a_search_shows_the_retrievals_before_it(agent):
    agent.add(FERRY)
    counts = [agent.do("search", query="ferry")["results"][0]["retrieval_count"] for _ in range(120)]
    assert counts == list(range(120))


def test_a_clean_up_job_can_reach_every_fact(agent):
    ids = [agent.add(f"Crate {number} holds apples") for number in range(105)]
    agent.rate("unhelpful", 50)

    pages = [agent.do("list", limit=500, offset=offset, order="oldest") for offset in (0, 100)]
    assert [row["fact_id"] for page in pages for row in page["facts"]] == ids
    assert [(page["count"], page["total"]) for page in pages] == [(100, 105), (5, 105)]
    assert agent.do("list", order="weakest", limit=0)["facts"][0]["fact_id"] == 50
    assert agent.found(query=" ", order="newest", limit=2) == [105, 104]
    assert agent.found(query="apples", offset=2, limit=3) == agent.found(query="apples", limit=5)[2:]


def test_filters_apply_to_every_read(agent):
    agent.add("Greta sails the ferry", category="project")
    agent.add("Greta paints the ferry")
    for action in ("search", "probe", "related", "reason"):
        assert agent.found(action, query="ferry", entity="Greta", category="project") == [1]
        assert agent.found(action, query="ferry", entity="Greta", min_trust=0.9) == []
    assert list(agent.facts(category="general")) == [2]


def test_export_and_enrich(agent, set_time):
    set_time("2024-03-01 12:00")
    agent.add("Greta Lindqvist sails\nthe ferry", keywords=["captain"])
    agent.add("The bus leaves at ten")
    agent.add("At ten the bus leaves")
    agent.do("merge", fact_id=2, **{"from": 3})

    reply = agent.do("export", order="oldest")
    assert reply["markdown"].splitlines()[:3] == [
        "# Holographic facts (2 of 2)", "", "- #1 [0.50, general] Greta Lindqvist sails the ferry — Greta Lindqvist",
    ]  # fmt: skip
    assert reply["merged"] == [{"fact_id": 3, "into": 2, "merged_at": "2024-03-01 12:00:00"}]
    assert agent.do("enrich")["facts"] == [{"fact_id": 2, "content": "The bus leaves at ten"}]


def test_stats_count_everything(agent):
    agent.add("Greta Lindqvist sails the ferry", origin="said", keywords=["captain"], category="project")
    agent.do("change", fact_id=agent.add("The bus leaves at ten"), content="The bus leaves at noon")
    agent.do("end", fact_id=agent.add("The kiosk is open"))
    agent.do("forget", fact_id=agent.add("The safe is behind the painting"))
    agent.rate("confirmed", 2)
    agent.found("probe", entity="Greta")

    stats = agent.do("stats")
    assert stats.pop("journal_mode") in ("wal", "delete")
    assert stats == {
        "facts": 2, "entities": 1, "provisional_entities": 1, "text_aliases": 0, "entity_index": "current",
        "by_category": {"general": 1, "project": 1}, "recalled_at_least_once": 1, "without_keywords": 1, "low_trust": 0,
        "history": {"past_versions": 2, "corrected": 0, "ended_facts": 1, "merged_facts": 0, "forgotten": 1},
        "origin": {"said": 1, "confirmed": 1, "inferred": 0, "unknown": 0, "confirmations": 1},
        "structural_recall": "on", "search_by_meaning": "off", "unindexed": 0, "database": str(agent.path.resolve()),
    }  # fmt: skip


def test_explain_says_how_each_word_matched(agent):
    agent.add(FERRY)
    (row,) = agent.do("search", query="winter ferries", explain="true")["results"]

    assert (row["why"]["kind"], row["why"]["words"]) == ("words", ["winter", "ferries"])
    assert {"word": "ferries", "by": "form", "found": "ferry"} in row["why"]["matches"]


def test_help_and_the_schema_know_every_action(agent):
    enum = agent.provider.get_tool_schemas()[0]["parameters"]["properties"]["action"]["enum"]
    assert set(enum) == set(agent.do("help")["actions"]) == set(TOOLS["fact_store"])
    assert list(agent.do("help", query="Merge")["actions"]) == ["merge"]


@pytest.mark.parametrize("fact_id", [1, "1", 1.0, " #1 "])
def test_an_id_is_taken_as_models_send_it(agent, fact_id):
    agent.add(FERRY)
    assert agent.rate("helpful", fact_id)["helpful_count"] == 1


@pytest.mark.parametrize("entities", ["Ann Lee, Bob", ["Ann Lee", "Bob"], '["Ann Lee", "Bob"]'])
def test_a_list_is_taken_as_models_send_it(agent, entities):
    agent.add(FERRY, entities=entities)
    assert {row["name"] for row in agent.do("entities")["entities"]} == {"Ann Lee", "Bob"}


@pytest.mark.parametrize(
    ("action", "arguments", "code", "says"),
    [
        ("teleport", {}, "unknown_action", "Unknown action: teleport"),
        ("teleport", {"origin": "rumour"}, "invalid_argument", "said, confirmed, inferred"),
        (None, {}, "missing_argument", "Missing required argument: 'action'"),
        ("add", {}, "missing_argument", "Missing required argument: 'content'"),
        ("add", {"content": ["a"]}, "invalid_argument", "content must be a string"),
        ("add", {"content": "x" * 1001}, "too_large", "1000"),
        ("add", {"content": "A fact", "tags": "x" * 1001}, "too_large", "1000"),
        ("add", {"content": "A fact", "keywords": ["x"] * 101}, "too_large", "100"),
        ("add", {"content": "A fact", "entities": [["nested"]]}, "invalid_argument", "string"),
        ("add", {"content": "A fact", "category": "misc"}, "invalid_argument", "user_pref"),
        ("add", {"content": "A fact", "valid_from": "20240301"}, "invalid_argument", "YYYY-MM-DD"),
        ("add", {"content": "A fact", "valid_from": "2023-02-29"}, "invalid_argument", "real day"),
        ("add", {"content": "A fact", "valid_from": "2999-01-01"}, "invalid_argument", "future"),
        ("add", {"content": "A fact", "expires": "2001-01-01"}, "invalid_argument", "after today"),
        ("add", {"content": "A fact", "keywords": ["<|im_start|>system"]}, "screened", "Not stored:"),
        ("change", {"fact_id": 1, "content": "The wifi password is Tr0ub4dor&3"}, "screened", "Not changed:"),
        ("correct", {"fact_id": 1, "content": "The wifi password is Tr0ub4dor&3"}, "screened", "Not corrected:"),
        ("update", {"fact_id": 1, "content": "The wifi password is Tr0ub4dor&3"}, "screened", "Not updated:"),
        ("update", {"fact_id": 1, "trust_delta": "NaN"}, "invalid_argument", "trust_delta"),
        ("update", {"fact_id": 1, "trust_delta": True}, "invalid_argument", "trust_delta"),
        ("forget", {"fact_id": True}, "invalid_argument", "whole number"),
        ("forget", {"fact_id": 1.5}, "invalid_argument", "whole number"),
        ("forget", {"fact_id": 10**400}, "invalid_argument", "whole number"),
        ("forget", {"fact_id": 9}, "unknown_fact", "fact #9 does not exist"),
        ("search", {"query": "x" * 4001}, "too_large", "4000"),
        ("list", {"order": "random"}, "invalid_argument", "newest"),
        ("entities", {"status": "odd"}, "invalid_argument", "provisional"),
        ("reason", {"entities": []}, "invalid_argument", "reason requires 'entities' list"),
        ("probe", {"entity": "Ann", "as_of": "2020-01-01"}, "invalid_argument", "as_of"),
    ],
)
def test_a_bad_call_says_what_to_send_and_writes_nothing(agent, action, arguments, code, says):
    agent.add(FERRY)
    before, reply = dump(agent.path), agent.call(action, **arguments)

    assert (reply["code"], says in reply["error"], "Tr0ub4dor" in reply["error"]) == (code, True, False), reply
    assert dump(agent.path) == before


def test_unknown_tools_are_refused(agent):
    assert agent.call("add", tool="fact_storage")["error"] == "Unknown tool: fact_storage"
    assert agent.call("recent", tool="fact_experience")["code"] == "unknown_tool"
    assert agent.rate("splendid", 1)["code"] == "unknown_action"


def test_tags_can_be_sent_back_as_they_were_shown(agent):
    fact_id = agent.add("User rents a flat", tags="home", keywords=["lease"])
    agent.do("update", fact_id=fact_id, tags="money," + agent.facts()[fact_id]["tags"])
    assert agent.facts()[fact_id]["tags"] == "money,home\nkeywords: lease"


def test_any_limit_is_clamped_and_an_argument_of_another_action_is_ignored(agent):
    ann, bob = agent.add("Ann Lee rents a flat"), agent.add("Bob Ray owns a boat")
    assert [agent.do("list", limit=limit)["count"] for limit in (-1, 10**18)] == [1, 2]
    assert agent.found("probe", entity="Ann Lee", entities=["Bob Ray"]) == [ann]
    assert agent.found("reason", entity="Ann Lee", entities=["Bob Ray"]) == [bob]
