import os

import pytest

from hermes_holographic.store.database import CONNECTED_FILES
from support.host import sql

MEDICINE, QUESTION = "User is taking sertraline", "am I taking sertraline?"


def files(home):
    return sorted(path.relative_to(home).as_posix() for path in home.rglob("*.db"))


@pytest.mark.parametrize(
    ("scope", "init", "file"),
    [
        ("user", {"user_id": " 1001 ", "chat_id": "5"}, "holographic-users/telegram-1001.db"),
        ("user", {"user_id_alt": 77, "platform": ""}, "holographic-users/unknown-77.db"),
        ("user", {"user_id": "../a b"}, "holographic-users/telegram-.._a_b-326786fe5d.db"),
        ("chat", {"chat_id": "-5", "thread_id": "9"}, "holographic-chats/telegram--5.db"),
        ("thread", {"chat_id": "-5", "thread_id": "9"}, "holographic-chats/telegram--5-t9.db"),
        ("thread", {"chat_id": "-5"}, "holographic-chats/telegram--5.db"),
    ],
)
def test_files_have_the_community_plugins_names(home, start, scope, init, file):
    agent = start({"scope": scope}, **{"platform": "telegram", **init})
    assert (agent.turn(QUESTION), files(home)) == ("", [])
    agent.add(MEDICINE)
    assert files(home) == [file]


@pytest.mark.parametrize("scope", ["user", "chat", "thread"])
def test_without_an_identity_there_is_no_memory(start, scope):
    start({}).add(MEDICINE)
    agent = start({"scope": scope})

    assert agent.recall(QUESTION) == ""
    assert agent.call("list")["code"] == "unavailable"
    assert f"Unavailable this session: scope is {scope}" in agent.provider.system_prompt_block()


def test_user_scope_follows_each_turns_author(start):
    agent = start({"scope": "user", "prefetch_repeat_turns": 0}, platform="discord", user_id="ann")
    agent.add(MEDICINE)

    assert agent.recall(QUESTION)
    assert (agent.recall(QUESTION, author_id="bob"), agent.texts()) == ("", [])
    for nobody in ({}, {"author_id": "ann", "author_is_bot": True}):
        assert (agent.recall(QUESTION, **nobody), agent.call("list")["code"]) == ("", "unavailable")
    assert agent.recall(QUESTION, author_id="ann")


@pytest.mark.parametrize("told", [{}, {"turn_author": {"id": "ann", "name": "Ann", "is_bot": False}}])
def test_a_late_sync_goes_to_the_person_who_spoke(home, start, told):
    agent = start({"scope": "user", "auto_extract": True}, platform="discord", user_id="ann")
    agent.recall("I prefer window seats on trains.", author_id="ann")
    agent.recall("what now?", author_id="bob")

    agent.sync("I prefer window seats on trains.", **told)
    agent.sync("I prefer a message that nobody is known to have sent.")
    agent.provider.on_session_end([{"role": "user", "content": "I prefer window seats on trains."}])

    assert files(home) == ["holographic-users/discord-ann.db"]
    assert sql(home / files(home)[0], "SELECT content, src_user_id FROM fact_versions") == [
        ("I prefer window seats on trains.", "ann")
    ]


def test_a_recall_never_takes_over_anothers_unfinished_turn(start):
    agent = start({"scope": "user"}, platform="discord", user_id="ann")
    agent.add(MEDICINE)
    agent.provider.on_turn_start(1, "hello", author_id="ann")
    agent.provider.on_session_switch("other")
    agent.provider.on_turn_start(2, QUESTION, author_id="bob")
    assert agent.provider.prefetch(QUESTION, session_id=agent.session_id) == ""


def test_a_shared_memory_records_who_spoke(start):
    agent = start({"scope": "chat"}, chat_id="5", user_id="ann", user_name="Ann")
    agent.recall("hello", author_id="helper", author_name="Helper", author_is_bot=True)
    agent.add("The standup is at nine")
    assert agent.facts()[1]["source"]["user_name"] == "Helper"


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="counts descriptors")  # noqa: PTH112
def test_a_thousand_users_keep_their_own_facts_in_a_bounded_pool(start):
    def descriptors():
        return len(os.listdir("/dev/fd"))  # noqa: PTH208

    before, shared = descriptors(), start({"scope": "user"}, platform="discord")
    for number in range(1000):
        # One agent for a busy group, and one each for people who write directly.
        agent = shared if number % 10 else start(platform="discord", user_id=str(number))
        agent.provider.on_turn_start(1, "hello", author_id=str(number))
        agent.add(f"User's locker is number {number}")

    assert descriptors() - before <= 8 * CONNECTED_FILES
    for number in (0, 1, 500, 999):
        assert f"number {number}" in shared.recall("what is my locker number?", author_id=str(number))
        assert shared.texts() == [f"User's locker is number {number}"]
