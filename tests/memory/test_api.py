import pytest

from hermes_holographic import HolographicError, Memory


def test_the_api_covers_a_facts_whole_life(tmp_path):
    with Memory.open(tmp_path / "new" / "m.db", settings={"default_trust": 0.7}, timezone="+02:00") as memory:
        winter = memory.add("The winter ferry sails at 09:15", entities=["Harbour"], valid_from="2020-01-01").fact_id
        summer = memory.add("The summer ferry sails at 07:30", category="project").fact_id
        assert {hit.fact.fact_id for hit in memory.search("ferries")} == {winter, summer}
        assert [hit.fact.fact_id for hit in memory.about("harbour", "winter")] == [winter]
        assert memory.recall("when does the winter ferry sail?").hits[0].fact.fact_id == winter

        assert memory.change(winter, "The winter ferry sails at 10:00").status == "changed"
        assert memory.correct(winter, "The winter ferry sails at 10:05").version == 3
        assert memory.revert(winter).content == memory.get(winter).content == "The winter ferry sails at 10:00"
        assert memory.update(summer, tags="sea", trust_delta=0.1).trust == 0.8
        assert memory.vote(summer, helpful=False).new_trust == 0.7
        assert memory.end(winter).status == "ended"
        assert [version.status for version in memory.history(winter).versions] == ["changed", "ended", "corrected"]
        assert memory.merge(summer, [memory.add("In summer it leaves at 07:30").fact_id]).into == summer
        assert (memory.facts(category="project").total, memory.get(winter)) == (1, None)
        assert memory.forget(summer).scrub == "done"


def test_a_read_only_memory_creates_nothing(tmp_path):
    with Memory.open(tmp_path / "m.db", read_only=True) as memory:
        assert memory.search("ferry") == []
        with pytest.raises(HolographicError) as raised:
            memory.add("The ferry is blue")
    assert (raised.value.code, list(tmp_path.iterdir())) == ("read_only", [])


@pytest.mark.parametrize(
    "misuse",
    [
        lambda memory: memory.add("a\ud800b"),
        lambda memory: memory.add("The ferry is blue", entities="Harbour"),
        lambda memory: memory.update(1, trust_delta=float("nan")),
        lambda memory: Memory.open("unused.db", timezone="Mars/Olympus"),
    ],
)
def test_bad_input_raises_our_error(tmp_path, misuse):
    with Memory.open(tmp_path / "m.db") as memory, pytest.raises(HolographicError) as raised:
        misuse(memory)
    assert raised.value.code == "invalid_argument"


def test_a_damaged_file_fails_to_open(tmp_path):
    (tmp_path / "m.db").write_text("not a database, but long enough to be taken for one" * 10)
    with pytest.raises(HolographicError, match="damaged"):
        Memory.open(tmp_path / "m.db")
