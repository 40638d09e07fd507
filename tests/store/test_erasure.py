import sqlite3
from contextlib import closing

import pytest

from support.host import sql
from support.invariants import assert_sound, files_holding

# FTS5 omits the prefix that a term shares with the one before it, so each of these starts with a letter of its own.
OLD_WORD, WORD, KEYWORD, COPY_WORD = "qzxjvkwold", "zqxjvkwing", "xqzjvkwkey", "jqzxvkwcopy"


def plant(agent):
    for number in range(30):
        agent.add(f"Crate {number} holds apples")
    fact_id = agent.add(f"The vault is called {OLD_WORD}", entities=[f"Old {OLD_WORD}"])
    agent.do("change", fact_id=fact_id, content=f"The vault of Ada {WORD.title()} is shut", keywords=[KEYWORD])
    agent.do("merge", fact_id=fact_id, **{"from": agent.add(f"Ada shut the vault {COPY_WORD}")})
    agent.rate("confirmed", fact_id)
    assert all(files_holding(agent.home, word) for word in (OLD_WORD, WORD, KEYWORD, COPY_WORD))
    return fact_id


@pytest.mark.parametrize("action", ["forget", "remove"])
def test_no_byte_of_a_forgotten_fact_stays(journal_mode, start, action):
    agent = start()
    fact_id = plant(agent)

    assert agent.do(action, fact_id=fact_id).get("scrub", "done") == "done"

    assert files_holding(agent.home, "vkw") == []
    assert len(agent.found(query="apples", limit=100)) == 30
    assert agent.do("history", fact_id=fact_id + 1).items() >= {"forgotten": True, "versions": []}.items()
    assert agent.do("forget", fact_id=fact_id)["already"]
    assert_sound(agent.path)


def test_forgetting_a_copy_leaves_its_keeper(agent):
    keeper = plant(agent)
    assert agent.do("forget", fact_id=keeper + 1)["merged_into"] == keeper
    assert (files_holding(agent.home, COPY_WORD), keeper in agent.facts()) == ([], True)


def test_a_blocked_rewrite_is_owed_and_finished_after_a_restart(journal_mode, start):
    if journal_mode != "wal":
        pytest.skip("in this mode a reader blocks the deletion itself")
    agent = start()
    fact_id = plant(agent)
    with closing(sqlite3.connect(agent.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM facts").fetchall()

        assert agent.do("forget", fact_id=fact_id)["scrub"] == "pending"
        assert "Erased text may still be on disk" in agent.do("stats")["warnings"][0]
        agent.close()
        reader.execute("COMMIT")
        assert files_holding(agent.home, "vkw")

        assert "warnings" not in start().do("stats")
        assert files_holding(agent.home, "vkw") == []


@pytest.mark.parametrize("tombstone_first", [True, False])
def test_the_community_plugins_forget_cleans_our_tables_too(agent, tombstone_first):
    fact_id = plant(agent)
    ids = f"({fact_id}, {fact_id + 1})"
    bury = f"INSERT INTO forgotten SELECT value, '2024-01-01 00:00:00', '[]' FROM json_each('[{ids[1:-1]}]');"
    with closing(sqlite3.connect(agent.path, isolation_level=None)) as db:
        db.executescript(f"""
            PRAGMA secure_delete = ON; BEGIN IMMEDIATE; {bury if tombstone_first else ""}
            DELETE FROM fact_entities WHERE fact_id IN {ids};
            DELETE FROM entities WHERE entity_id NOT IN (SELECT entity_id FROM fact_entities);
            DELETE FROM fact_confirmations WHERE fact_id IN {ids};
            DELETE FROM fact_merges WHERE into_fact_id IN {ids};
            DELETE FROM facts WHERE fact_id IN {ids};
            DELETE FROM fact_versions WHERE fact_id IN {ids};
            DELETE FROM memory_banks; {"" if tombstone_first else bury}
            INSERT INTO facts_fts (facts_fts) VALUES ('rebuild');
            INSERT INTO fact_versions_fts (fact_versions_fts) VALUES ('rebuild');
            COMMIT; VACUUM; PRAGMA wal_checkpoint(TRUNCATE);""")

    assert files_holding(agent.home, "vkw") == []
    assert sql(agent.path, "SELECT count(*) FROM hx_texts") == [(30,)]
    assert agent.found(query=WORD) == []
    agent.sync()
    assert_sound(agent.path)


def test_a_row_that_another_program_replaced_leaves_nothing_behind(agent):
    text = f"The vault is called {WORD}"
    agent.add(text, valid_from="2020-01-01")
    sql(agent.path, "INSERT OR REPLACE INTO facts (content) VALUES (?)", text)
    assert agent.do("list", as_of="2021-01-01")["facts"] == []

    agent.do("forget", fact_id=2)

    assert files_holding(agent.home, WORD) == []
    assert_sound(agent.path)


@pytest.mark.parametrize("leaves_by", ["end", "change"])
@pytest.mark.parametrize(
    ("text", "declared"), [(f"Ann {WORD.title()} treats user", []), ("User has a doctor", [f"Ann {WORD}"])]
)
def test_a_name_that_only_an_alias_kept_goes_with_its_past_fact(agent, leaves_by, text, declared):
    agent.do("alias", entity="Bob Ray", content="the plumber")
    fact_id = agent.add(text, entities=declared)
    agent.do("alias", entity=f"Ann {WORD}", content="the doc")
    agent.do(leaves_by, fact_id=fact_id, content="Nobody treats user", entities=[])

    agent.do("forget", fact_id=fact_id)

    assert files_holding(agent.home, WORD) == []
    assert [row["name"] for row in agent.do("entities")["entities"]] == ["Bob Ray"]


def test_a_forgotten_copy_takes_back_the_names_that_only_its_text_gave(agent):
    keeper, other = agent.add("Ann Lee has a doctor"), agent.add("Ann Lee sees a doctor in New Haven")
    copy = agent.add(f"Ann Lee sees Bob {WORD.title()} in New Haven")
    agent.do("merge", fact_id=keeper, **{"from": [other, copy]})

    agent.do("forget", fact_id=copy)

    assert files_holding(agent.home, WORD) == []
    assert {row["name"]: row["facts"] for row in agent.do("entities")["entities"]} == {"Ann Lee": 1, "New Haven": 1}
    assert_sound(agent.path)
