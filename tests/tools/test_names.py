import pytest

from support.host import sql
from support.invariants import assert_sound, dump, files_holding


@pytest.fixture
def agent(start):
    started = start()
    yield started
    assert_sound(started.path)


def listed(agent, **arguments):
    return {row["name"]: (row["facts"], row["status"]) for row in agent.do("entities", **arguments)["entities"]}


@pytest.mark.parametrize(
    ("name", "about", "other"),
    [
        ("anna", "Anna's flat is above the bakery", "Annabel rows on Sundays"),
        ("Zoe Muller", "Zoë Müller lives in Graz", "Zoë Meier lives in Linz"),
        ("Лев", "Подарок для Льва лежит в шкафу", "Левый ящик сломан"),
        ("Аня", "Мы звонили Ане вчера вечером", "Анна живёт в Казани"),
        ("王小明", "王小明喜欢爬山", "王小红喜欢游泳"),
        ("pve-02", "Host pve-02 runs the media containers", "Host pve-03 is the spare"),
    ],
)
def test_probe_finds_exactly_the_facts_of_a_name(agent, name, about, other):
    wanted = agent.add(about)
    agent.add(other)
    assert agent.found("probe", entity=name) == [wanted]
    assert agent.found("probe", entity="Quillfeather") == []


def test_related_goes_one_step_and_no_further(agent):
    agent.add("Anselm reviews the Zephyrine roadmap")
    agent.add("Briony Hale maintains Zephyrine")
    agent.add("Briony Hale keeps bees")

    rows = agent.do("related", entity="Anselm")["results"]
    assert [(row["fact_id"], row.get("match")) for row in rows] == [(1, None), (2, "graph")]
    assert agent.found("reason", entities=["Briony Hale", "zephyrine"]) == [2]


def test_graph_expansion_fills_spare_search_results(start):
    plain, expanding = start({}), start({"graph_expansion": True})
    plain.add("Briony Hale maintains the dashboard")
    plain.add("Briony Hale keeps bees")

    assert (plain.found(query="dashboard"), expanding.found(query="dashboard")) == ([1], [1, 2])
    assert expanding.found(query="dashboard", limit=1) == [1]


def test_a_guess_is_provisional_until_a_second_fact_or_a_caller_bears_it_out(agent):
    agent.add("Greta Lindqvist plays the oboe with Otto Brandt")
    agent.add("The van belongs to greta lindqvist", entities=["garage"])

    assert listed(agent) == {
        "Greta Lindqvist": (2, "established"), "Otto Brandt": (1, "provisional"), "garage": (1, "established"),
    }  # fmt: skip
    assert list(listed(agent, status="provisional")) == ["Otto Brandt"]
    agent.add("The garage floods in spring")
    assert listed(agent)["garage"] == (2, "established")


def test_a_new_text_keeps_declared_names_that_the_old_one_did_not_bring(agent):
    agent.add("Otto pays the rent", entities=["Otto", "Flat"])
    agent.do("correct", fact_id=1, content="Greta Lindqvist pays the rent")
    assert set(listed(agent)) == {"Flat", "Greta Lindqvist"}

    agent.do("change", fact_id=1, content="Nobody pays the rent", entities=["Squat"])
    assert set(listed(agent)) == {"Squat"}


def test_an_alias_absorbs_its_namesake_and_split_parts_them_again(agent):
    agent.add("Beatriz Ferreira restores violins")
    agent.add("Bia owns a kayak", entities=["Bia"])
    agent.add("Beatriz Ferreira signs as Bia")
    agent.add("The workshop is in Porto", entities=["Bia"])

    assert agent.do("alias", entity="beatriz-ferreira", content="Bia") == {
        "entity_id": 1,
        "alias": "Bia",
        "merged": [2],
    }
    assert sorted(agent.found("probe", entity="BIA")) == [1, 2, 3, 4]

    assert agent.do("split", entity="bia") == {
        "entity": "Bia", "entity_id": 3, "from": "Beatriz Ferreira", "was": "user",
        "facts_moved": 1, "facts_shared": 1, "facts_to_check": [4],
    }  # fmt: skip
    assert sorted(agent.found("probe", entity="Bia")) == [2, 3]


def test_an_aka_alias_lasts_as_long_as_its_fact_unless_it_is_confirmed(agent):
    agent.add("Robert Stone likes jazz")
    witness = agent.add("Robert Stone aka Bobby runs the lab")
    assert sorted(agent.found("probe", entity="Bobby")) == [1, 2]
    assert agent.call("rename", entity="Bobby", content="Rob")["code"] == "refused"

    agent.do("end", fact_id=witness)
    assert agent.found("probe", entity="Bobby") == []

    agent.do("revert", fact_id=witness)
    assert agent.do("alias", entity="Robert Stone", content="Bobby")["confirmed"]
    agent.do("forget", fact_id=witness)
    assert agent.found("probe", entity="Bobby") == [1]


def test_declaring_an_aka_alias_splits_it_off(agent):
    agent.add("Robert Stone aka Bobby runs the lab")
    assert list(agent.do("add", content="The parrot talks", entities=["Bobby"])["split"]) == ["Bobby"]
    assert set(listed(agent)) == {"Robert Stone", "Bobby"}


def test_rename_keeps_the_old_name_as_an_alias(agent):
    agent.add("The dashboard is slow", entities=["Atlas"])
    reply = agent.do("rename", entity="atlas", content="Meridian")
    assert reply == {"entity_id": 1, "name": "Meridian", "previous": "Atlas", "aliases": ["Atlas"]}
    assert agent.do("rename", entity="Meridian", content="Atlas")["aliases"] == ["Meridian"]


def test_a_deleted_name_leaves_no_trace_and_text_does_not_bring_it_back(agent):
    agent.add("The rent is due on the first", entities=["Zqxjvkw Holdings"])
    agent.do("change", fact_id=1, content="The rent is due on the third")
    agent.do("alias", entity="Zqxjvkw Holdings", content="Zqxjvkw")
    agent.add("Step Seven is the hardest")
    assert files_holding(agent.home, "zqxjvkw")

    reply = agent.do("delete_entity", entities=["Zqxjvkw Holdings", "zqxjvkw", "Step Seven", "Nobody"])

    assert reply["deleted"][0] == {
        "entity": "Zqxjvkw Holdings", "deleted": True, "facts_unlinked": 1, "aliases_dropped": ["Zqxjvkw"],
        "facts_deleted": 0, "past_versions_cleared": 1,
    }  # fmt: skip
    assert (reply["covered"], reply["not_found"], reply["scrub"]) == (["zqxjvkw"], ["Nobody"], "done")
    assert files_holding(agent.home, "zqxjvkw") == []
    agent.do("revert", fact_id=1)
    agent.add("Nobody likes Step Seven")
    assert listed(agent) == {}
    agent.add("It comes after six", entities=["step seven"])
    assert list(listed(agent)) == ["step seven"]


@pytest.mark.parametrize(
    ("action", "entity", "content", "says"),
    [
        ("alias", "Ann Lee", "ann-lee", "same as the name"),
        ("alias", "Ann Lee", "https://example.com", "cannot be a name"),
        ("alias", "Bob Ray", "Annie", "alias of another"),
        ("rename", "Bob Ray", "Ann Lee", "Another entity"),
        ("rename", "Nobody", "Somebody", "No entity"),
        ("split", "Ann Lee", None, "main name"),
        ("split", "Nobody", None, "No entity"),
        ("delete_entity", "Nobody", None, "No entity"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(agent, action, entity, content, says):
    agent.add("Ann Lee works with Bob Ray")
    agent.do("alias", entity="Ann Lee", content="Annie")
    before = dump(agent.path)

    assert says in agent.call(action, entity=entity, content=content)["error"]
    assert dump(agent.path) == before


def plant_a_bad_guess(agent):
    agent.add("The Kettle is descaled by Greta Lindqvist", entities=["kitchen"])
    agent.do("alias", entity="Greta Lindqvist", content="Gee")
    sql(agent.path, "INSERT INTO entities (entity_id, name) VALUES (9, 'The Kettle Is')")
    sql(agent.path, "INSERT INTO fact_entities VALUES (1, 9)")


def test_rebuild_redoes_guesses_only(agent):
    plant_a_bad_guess(agent)
    assert agent.do("rebuild_entities") == {
        "facts": 1, "entities_before": 3, "entities_after": 2, "links_removed": 1, "links_added": 0, "vectors": 0,
    }  # fmt: skip
    assert listed(agent) == {"kitchen": (1, "established"), "Greta Lindqvist": (1, "established")}


def test_newer_guessing_rules_redo_the_guesses_on_open(agent, start, monkeypatch):
    plant_a_bad_guess(agent)
    facts = dump(agent.path)["facts"]
    monkeypatch.setattr("hermes_holographic.memory.upkeep.NAME_RULES_VERSION", 99)

    start().sync()

    assert listed(agent) == {"kitchen": (1, "established"), "Greta Lindqvist": (1, "established")}
    assert dump(agent.path)["facts"] == facts
