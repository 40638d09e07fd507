"""The commands that read and write facts, and what all commands share."""

import io
import json
import os
import shutil
import subprocess
import sys
from functools import partial

import pytest

from hermes_holographic import commands
from hermes_holographic.commands import terminal
from support.commands import PROGRAM, holographic
from support.host import SAMPLES, sql, write_config
from support.invariants import assert_sound, dump, files_holding

READING = [["search", "tea"], ["list"], ["show", "1"], ["recall", "tea"], ["entities"], ["stats"], ["tidy"], ["stores"]]
EDITING = [["change", "1", "x"], ["correct", "1", "x"], ["end", "1"], ["revert", "1"], ["merge", "1", "2"]]


@pytest.fixture
def run(home):
    return partial(holographic, home=home)


def texts(run, *options):
    return [fact["content"] for fact in run("list", "--json", *options).json["facts"]]


def test_a_fact_added_by_command_is_recalled_by_a_running_agent(run, agent):
    assert agent.recall("Where does Tomas live?") == ""

    added = run("add", "Tomas", "lives", "in", "Lisbon", "--entity", "Tomas", "--category", "User_Pref")

    assert (added.status, added.out) == (0, "Added #1.\n")
    assert "Tomas lives in Lisbon" in agent.recall("Where does Tomas live?")
    assert agent.found("probe", entity="Tomas", category="user_pref") == [1]
    assert run("add", "tomas lives in lisbon.").out == "Already known as #1.\n"
    assert_sound(agent.path)


def test_add_passes_on_what_memory_has_to_say(run):
    run("add", "The team meeting is on Tuesday")

    assert "May conflict with #1" in run("add", "The team meeting is on Thursday").err
    assert "Name 2 of 2 was not linked" in run("add", "Ana keeps notes", "--entity", "Ana", "--entity", "a/b/c").err
    assert "Dates were written" in run("add", "The dentist is tomorrow").err
    assert run("add", "The plumber comes tomorrow", "--keep-dates").err == ""


def test_the_screen_holds_for_commands_and_the_error_keeps_the_secret(run, home):
    refused = run("add", "My router password is Xk29-fjq0Lm")

    assert refused.status == 1
    assert refused.err.count("\n") == 1
    assert "Xk29" not in refused.err
    assert not (home / "memory_store.db").exists()


def test_show_tells_a_facts_whole_story(run):
    run("add", "Tomas lives in Lisbon", "--since", "2020-01-01")
    run("change", "#1", "Tomas lives in Prto", "--since", "2024-05-01")
    run("correct", "1", "Tomas lives in Porto")

    shown = run("show", "1", "--json").json
    assert shown["content"] == "Tomas lives in Porto"
    assert [version["status"] for version in shown["versions"]] == ["changed", "corrected", "current"]
    assert "changed    2020-01-01  2024-05-01" in run("show", "1").out
    assert texts(run, "--as-of", "2022-01-01") == ["Tomas lives in Lisbon"]
    assert "Lisbon" in run("search", "Tomas", "--as-of", "2022-01-01").out
    assert run("add", "Tomas lives in Lisbon").status == 1


def test_an_ended_fact_leaves_the_list_until_it_is_reverted(run):
    run("add", "The ferry sails at nine")

    run("end", "1")
    assert texts(run) == []
    assert run("show", "1").out.startswith("#1 has ended.")

    assert run("revert", "1").out == "Reverted to #1 The ferry sails at nine\n"
    assert texts(run) == ["The ferry sails at nine"]


def test_a_correction_to_another_facts_text_fails(run):
    run("add", "Ana drinks tea")
    run("add", "Ana drinks coffee")

    refused = run("correct", "2", "Ana drinks tea")

    assert (refused.status, texts(run)) == (1, ["Ana drinks tea", "Ana drinks coffee"])
    assert "#1 says that already" in refused.err


def test_list_shows_everything_and_pages_on_request(run, agent):
    for number in range(120):
        sql(agent.path, "INSERT INTO facts (content, trust_score) VALUES (?, ?)", f"Shelf {number}", number / 200)

    assert len(run("list").out.splitlines()) == 121
    assert texts(run, "--order", "weakest", "--offset", "1", "--limit", "2") == ["Shelf 1", "Shelf 2"]
    assert run("list", "--limit", "2").err == "2 of 120 facts.\n"
    assert len(texts(run, "--min-trust", "0.5")) == 20


def test_names_are_listed_and_filter_the_list(run):
    run("add", "Zoë plays the cello", "--entity", "Zoë")
    run("add", "Ana plays the drums")

    assert texts(run, "--about", "zoe") == ["Zoë plays the cello"]
    assert run("entities").out.splitlines()[1].split() == ["Zoë", "1", "established"]


def test_recall_prints_the_agents_block_and_counts_no_use(run, agent):
    agent.add("The staging database listens on port 6543")
    agent.add("Ana plays the drums")
    question = "Which port do the staging databases use?"

    recalled = run("recall", question, "--json").json

    assert agent.facts()[1]["retrieval_count"] == 0
    assert recalled["block"] == agent.recall(question) != ""
    assert "port" in recalled["facts"][0]["why"]["words"]
    assert "databases -> database (form)" in run("recall", question).out
    assert "why: port" in run("search", "port", "--explain").out
    assert run("recall", "thanks!").out == ""


@pytest.mark.parametrize("typed", ["", "\n", "n\n", "maybe\n"])
@pytest.mark.parametrize("command", [["forget", "1"], ["merge", "1", "2"]])
def test_without_a_yes_nothing_is_destroyed(run, home, command, typed):
    run("add", "Ana drinks tea")
    run("add", "Ana likes tea")
    before = dump(home / "memory_store.db")

    refused = run(*command, typed=typed)

    assert refused.status == 1
    assert "#1 Ana drinks tea" in refused.err
    assert dump(home / "memory_store.db") == before


def test_forget_shows_every_text_that_goes_and_leaves_no_byte(run, home):
    run("add", "The quokka is in Perth")
    run("change", "1", "The quokka is in Albany")
    run("add", "A quokka lives in Albany")
    run("add", "The wombat is in Hobart")
    assert run("merge", "1", "2", "--yes").out == "Merged 1 fact into #1.\n"

    forgotten = run("forget", "1", typed="y\n")

    assert all(text in forgotten.err for text in ("is in Perth", "is in Albany", "lives in Albany"))
    assert texts(run) == ["The wombat is in Hobart"]
    assert files_holding(home, "quokka") == []
    assert "was forgotten" in run("show", "1").out


def test_one_wrong_id_forgets_nothing(run):
    run("add", "Ana drinks tea")

    assert run("forget", "1", "9", "--yes").status == 1
    assert texts(run) == ["Ana drinks tea"]


def test_a_merge_is_refused_if_a_fact_changed_while_the_question_waited(run, agent, monkeypatch):
    agent.add("Ana drinks tea")
    agent.add("Ana likes tea")
    monkeypatch.setattr(
        terminal, "ask", lambda question: agent.do("change", fact_id=2, content="Ana hates tea") and "y"
    )

    assert run("merge", "1", "2").status == 1
    assert agent.texts() == ["Ana drinks tea", "Ana hates tea"]


@pytest.mark.parametrize("command", [*READING, *EDITING, ["forget", "1"], ["backup"], ["downgrade"]])
def test_only_add_creates_a_store(run, home, command):
    run(*command)
    named = run(*command, "--store", home / "new" / "typo.db")

    assert (named.status, named.out) == (1, "")
    assert "There is no store at" in named.err
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("command", READING)
def test_reading_leaves_an_older_file_as_it_is(run, home, command):
    store = shutil.copy(SAMPLES / "bundled-0.19.db", home / "memory_store.db")

    assert run(*command, "--json").json
    assert store.read_bytes() == (SAMPLES / "bundled-0.19.db").read_bytes()


def test_another_programs_database_is_not_made_a_store(run, home):
    sql(home / "state.db", "CREATE TABLE sessions (id)")

    assert "not a memory store" in run("add", "Ana drinks tea", "--store", home / "state.db").err
    assert dump(home / "state.db") == {"sessions": []}


@pytest.mark.parametrize(
    "command",
    [
        ["show", "one"], ["show", "9" * 30], ["list", "--limit", "-1"], ["list", "--min-trust", "nan"], ["add"],
        ["list", "--store", ""], ["list", "--as-of", "soon"], ["add", " "], ["add", "x" * 2000], ["correct", "1"],
        ["list", "--user", "12"], ["list", "--user", "telegram:12"], ["stats", "--store", "."], ["frobnicate"],
    ],
)  # fmt: skip
def test_bad_input_gets_one_line_and_a_failing_status(run, command):
    failed = run(*command)

    assert failed.status in (1, 2)
    assert (failed.out, failed.err.count("\n")) == ("", 1)
    assert "Unexpected" not in failed.err


@pytest.mark.parametrize("command", [*READING[:4], ["forget", "1"], ["list", "--json"], ["show", "1", "--json"]])
def test_stored_text_cannot_steer_the_terminal(run, agent, command):
    text = "Green tea \x1b]0;title\x07\x1b[2J \x9b31m \u202e is\r\nnice"
    sql(agent.path, "INSERT INTO facts (content, category) VALUES (?, ?)", text, "\x1b[1m")

    shown = run(*command)

    assert not set(shown.out + shown.err) & set("\x1b\x07\x9b\u202e\r")
    assert command[0] == "recall" or "Green tea" in shown.out + shown.err
    assert "--json" not in command or json.dumps(text) in json.dumps(shown.json)


def test_with_scope_user_each_command_needs_to_know_whose_memory(run, start):
    ana = start({"scope": "user"}, platform="telegram", user_id="12", user_name="Ana")
    ben = start(platform="matrix", user_id="@ben:example.org", user_name="Ben")
    ana.add("Ana drinks tea")
    ben.add("Ben drinks coffee")

    assert "--user PLATFORM:ID" in run("add", "Nobody would see this").err
    run("add", "Ben plays chess", "--user", "matrix:@ben:example.org")

    assert ben.texts() == ["Ben drinks coffee", "Ben plays chess"]
    assert texts(run, "--user", "telegram:12") == ["Ana drinks tea"]
    stores = run("stores", "--json").json["stores"]
    assert [(store["people"], store["facts"]) for store in stores] == [(["Ben"], 2), (["Ana"], 1)]


def test_a_chats_store_is_chosen_with_chat(run, start):
    start({"scope": "chat"}, platform="telegram", chat_id="-100").add("The group meets on Fridays")

    assert texts(run, "--chat", "telegram:-100") == ["The group meets on Fridays"]
    assert run("list", "--user", "telegram:-100").status == 1


def test_the_default_home_follows_hermes_active_profile(home, monkeypatch):
    write_config(home / "profiles" / "work", {"db_path": "$HERMES_HOME/work.db"})
    (home / "active_profile").write_text("work\n")
    monkeypatch.setenv("HERMES_HOME", str(home))

    assert commands.main(["add", "Ana drinks tea"]) == 0
    assert (home / "profiles" / "work" / "work.db").exists()


@pytest.mark.parametrize("command", commands.COMMANDS)
def test_every_command_has_help_and_takes_a_store_and_a_home(run, command):
    shown = run(command, "--help")

    assert shown.status == 0
    assert "--store PATH" in shown.out
    assert "--home DIR" in shown.out


def test_a_closed_pipe_ends_quietly(run):
    run("add", "Ana drinks tea")
    reader, writer = os.pipe()
    os.close(reader)

    done = subprocess.run([*PROGRAM, "list", "--home", run.keywords["home"]], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)

    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_at_a_question_ends_quietly(run, monkeypatch):
    def interrupted(question):
        raise KeyboardInterrupt

    run("add", "Ana drinks tea")
    monkeypatch.setattr(terminal, "ask", interrupted)

    assert run("forget", "1") == (130, "", "#1 Ana drinks tea\n")
    assert texts(run) == ["Ana drinks tea"]


def test_a_console_without_unicode_still_gets_its_answer(run, home):
    run("add", "小文喜欢绿茶")
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}

    listed = subprocess.check_output([*PROGRAM, "list", "--json", "--home", home], env=legacy)

    assert json.loads(listed)["facts"][0]["content"] == "小文喜欢绿茶"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_on_a_terminal_columns_line_up_and_the_last_one_wraps(monkeypatch):
    monkeypatch.setattr(sys, "stdout", Terminal())
    monkeypatch.setenv("COLUMNS", "40")

    assert terminal.table(("NAME", "FACT"), [("小文", "tea " * 10), ("Al", "chess")]) == [
        "NAME  FACT",
        "小文  tea tea tea tea tea tea tea tea",
        "      tea tea",
        "Al    chess",
    ]


@pytest.mark.parametrize(("stream", "is_drawn"), [(Terminal, True), (io.StringIO, False)])
def test_progress_is_drawn_only_on_a_terminal(monkeypatch, stream, is_drawn):
    monkeypatch.setattr(sys, "stderr", stream())
    monkeypatch.setattr(terminal, "REDRAW_SECONDS", 0)

    with terminal.progress("Indexing") as report:
        report(1000, 2000)

    assert ("Indexing: 1,000 of 2,000" in sys.stderr.getvalue()) == is_drawn
