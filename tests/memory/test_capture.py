"""Automatic capture, and the mirror of Hermes' built-in memory."""

import json

import pytest

from support.invariants import files_holding

SEATS, UNITS = "I prefer window seats on trains.", "I prefer metric units in recipes."
BRISTOL, CARDIFF = "User works from the Bristol office", "User works from the Cardiff office"


def said(*texts):
    return [{"role": "user", "content": text} for text in texts]


def undo(agent):
    agent.provider.on_session_switch(agent.session_id, rewound=True)


@pytest.fixture
def agent(start):
    return start({"auto_extract": True, "mirror_memory_writes": True})


def test_a_captured_fact_is_the_users_word_at_lower_trust_and_is_stored_once(agent):
    agent.turn(SEATS)
    assert agent.provider.on_pre_compress(said(SEATS, UNITS)) == ""
    agent.provider.on_session_end(said(SEATS, UNITS, "I really prefer window seats on trains"))

    row = agent.facts()[1]
    assert (row["category"], row["trust_score"], row["origin"], row["source"]["via"]) == (
        "user_pref",
        0.4,
        "said",
        "auto_extract",
    )
    assert agent.texts() == [UNITS, SEATS]


@pytest.mark.parametrize("action", ["forget", "end", "change", "correct"])
def test_rereading_a_transcript_does_not_bring_back_what_was_dealt_with(agent, action):
    agent.turn(SEATS)
    agent.do(action, fact_id=1, content="User takes the bus")
    agent.provider.on_session_end(said(SEATS))
    assert SEATS not in agent.texts()


@pytest.mark.parametrize("action", ["forget", "remove", "end", "change", "correct", "update"])
@pytest.mark.parametrize("restarted", [False, True])
def test_nor_does_it_bring_back_what_the_agent_had_stored_in_its_own_words(agent, start, action, restarted):
    message = "I prefer window seats on long trains."
    agent.recall(message)
    agent.add("User prefers window seats on long trains")
    agent.sync(message)
    reply = agent.do(action, fact_id=1, content="User takes the bus")
    call = [{"role": "tool", "name": "fact_store", "content": json.dumps(reply)}] if restarted else []

    (start() if restarted else agent).provider.on_session_end([*said(message), *call, *said(UNITS)])

    assert set(agent.texts()) - {"User takes the bus"} == {UNITS}


def test_undo_takes_back_only_its_turn_and_saying_it_again_works(agent):
    agent.turn(UNITS)
    agent.turn(SEATS)

    undo(agent)
    assert (agent.texts(), files_holding(agent.home, "window")) == ([UNITS], [])

    agent.turn(SEATS)
    assert agent.texts() == [UNITS, SEATS]


def test_a_turn_undone_before_its_sync_captures_nothing(agent):
    agent.recall(SEATS)
    undo(agent)
    agent.sync(SEATS)
    assert agent.texts() == []


@pytest.mark.parametrize("leaves", [False, True])
def test_the_next_transcript_shows_how_far_an_undo_went(agent, leaves):
    for message in (UNITS, SEATS, "thanks"):
        agent.turn(message)
    undo(agent)
    if leaves:
        agent.provider.on_session_end(said(UNITS))
    else:
        agent.turn("where were we?", messages=said(UNITS, "where were we?"))
    assert agent.texts() == [UNITS]


def test_later_transcripts_take_nothing_back(agent):
    agent.turn(UNITS)
    agent.turn(SEATS)
    undo(agent)
    agent.turn("where were we?", messages=said(UNITS, "where were we?"))
    agent.turn("go on", messages=said("A summary of the start", "go on"))
    assert agent.texts() == [UNITS]


def test_a_turn_that_was_interrupted_and_undone_can_be_said_again(agent):
    agent.recall(SEATS)
    undo(agent)
    agent.turn(SEATS)
    assert agent.texts() == [SEATS]


def test_undo_leaves_a_fact_that_was_worked_on(agent):
    agent.turn(SEATS)
    agent.do("correct", fact_id=1, content="User prefers window seats")
    undo(agent)
    assert agent.texts() == ["User prefers window seats"]


@pytest.mark.parametrize("metadata", [{"old_text": "Bristol"}, {"old_text": "office", "previous_content": BRISTOL}])
def test_the_mirror_follows_add_replace_and_remove(agent, metadata):
    agent.add("The Bristol office has a canteen", category="user_pref")
    agent.provider.on_memory_write("add", "user", BRISTOL)
    assert (agent.facts()[2]["category"], agent.facts()[2]["source"]["via"]) == ("user_pref", "mirror")

    agent.provider.on_memory_write("replace", "user", CARDIFF, metadata=metadata)
    assert [version["content"] for version in agent.do("history", fact_id=2)["versions"]] == [BRISTOL, CARDIFF]

    agent.provider.on_memory_write(
        "remove", "user", "", {key: text.replace("Bristol", "Cardiff") for key, text in metadata.items()}
    )
    assert agent.texts() == ["The Bristol office has a canteen"]


def test_the_mirror_does_nothing_when_it_cannot_tell_which_entry_is_meant(agent):
    for text in (BRISTOL, CARDIFF):
        agent.provider.on_memory_write("add", "user", text)
    agent.provider.on_memory_write("replace", "user", "User works from home", {"old_text": "office"})
    agent.provider.on_memory_write("remove", "user", "", {"old_text": "office"})
    agent.provider.on_memory_write("remove", "user", "", {})
    assert agent.texts() == [BRISTOL, CARDIFF]


def test_the_mirror_removes_an_entry_that_is_given_as_the_content(agent):
    for action, text in (("add", BRISTOL), ("add", CARDIFF), ("remove", BRISTOL)):
        agent.provider.on_memory_write(action, "user", text)
    assert agent.texts() == [CARDIFF]


def test_a_screened_replacement_is_skipped_and_the_old_entry_goes(agent):
    agent.provider.on_memory_write("add", "user", BRISTOL)
    agent.provider.on_memory_write("replace", "user", "The wifi password is Tr0ub4dor&3", {"old_text": "Bristol"})
    assert agent.texts() == []


def test_both_are_off_by_default(start):
    agent = start({})
    agent.turn(SEATS)
    agent.provider.on_memory_write("add", "user", BRISTOL)
    assert agent.texts() == []
