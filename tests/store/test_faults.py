"""Nothing acknowledged is lost, nothing refused is stored, and memory recovers once the cause is gone."""

import multiprocessing
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from hermes_holographic.store import MemoryStore
from support.hermes import ROOT
from support.host import Agent, sql
from support.invariants import assert_sound

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

FORK = multiprocessing.get_context("fork")
ANCHOR, QUESTION = "The lighthouse keeper drinks rooibos tea", "What tea does the lighthouse keeper drink?"


@pytest.fixture
def seeded(journal_mode, home):
    """A closed store, so that children may be forked; using it once has also imported all that they need."""
    with Agent(home, {}) as agent:
        agent.add(ANCHOR)
        assert agent.recall(QUESTION)
    assert sql(agent.path, "PRAGMA journal_mode") == [(journal_mode,)]
    return agent.path


def in_children(work, count=1):
    children = [FORK.Process(target=work, args=(number,)) for number in range(count)]
    for child in children:
        child.start()
    for child in children:
        child.join(120)
        child.kill()
    assert [child.exitcode for child in children] == [0] * count


def texts(path):
    return {text for (text,) in sql(path, "SELECT content FROM facts")}


def test_many_writers_lose_no_fact_and_no_vote(seeded, home):
    def write(name):
        with Agent(home) as agent:
            for number in range(8):
                agent.add(f"Parcel {name}x{number} was sent")
                assert "error" not in agent.rate("helpful", 1)

    def process(number):
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(write, [f"{number}a", f"{number}b"]))

    in_children(process, 3)

    assert sql(seeded, "SELECT count(*), max(helpful_count) FROM facts") == [(49, 48)]
    assert_sound(seeded)


def test_racing_first_opens_all_succeed(seeded, tmp_path):
    for attempt in range(3):
        home, gate = tmp_path / str(attempt), FORK.Barrier(4)

        def open_and_add(number, home=home, gate=gate):
            gate.wait(60)
            with Agent(home) as agent:
                agent.add(f"Parcel {number} was sent")

        in_children(open_and_add, 4)
        assert len(texts(home / "memory_store.db")) == 4


def test_a_killed_writer_leaves_whole_facts(seeded, home):
    acknowledged = FORK.RawValue("i", 0)

    def write():
        agent = Agent(home)
        while agent.add(f"Parcel {acknowledged.value} was sent"):
            acknowledged.value += 1

    for attempt in range(6):
        child, before = FORK.Process(target=write), acknowledged.value
        child.start()
        while acknowledged.value == before and child.is_alive():
            time.sleep(0.001)
        time.sleep(0.003 * attempt)
        child.kill()
        child.join()
        assert child.exitcode == -signal.SIGKILL

    assert {f"Parcel {number} was sent" for number in range(acknowledged.value)} <= texts(seeded)
    assert_sound(seeded)


def test_recall_goes_on_under_anothers_write_lock(seeded, start, monkeypatch):
    monkeypatch.setattr("hermes_holographic.memory.writing.transaction.__wrapped__.__defaults__", (0.2,))
    with closing(sqlite3.connect(seeded, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        agent = start()
        assert ANCHOR in agent.recall(QUESTION)
        assert agent.call("add", content="Parcel 1 was sent")["code"] == "busy"

    agent.add("Parcel 2 was sent")
    assert texts(seeded) == {ANCHOR, "Parcel 2 was sent"}
    assert agent.facts()[1]["retrieval_count"] == 2


def test_a_full_disk_refuses_writes_and_recovers(seeded, home):
    def fill(_):
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        agent, limits = Agent(home), resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (seeded.stat().st_size + 40_000, limits[1]))
        stored = {ANCHOR}
        while "error" not in (
            reply := agent.call("add", content=(text := f"Parcel {len(stored)} " + "was sent " * 50 + "away"))
        ):
            stored.add(text)
        assert "full" in reply["error"]
        assert ANCHOR in agent.recall(QUESTION)
        assert set(agent.texts()) <= stored
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        agent.add("It works again")
        assert "warnings" not in agent.do("stats")
        assert texts(seeded) == {*stored, "It works again"}

    in_children(fill)
    assert_sound(seeded)


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_store_is_read_and_written_again_once_it_may_be(seeded, locked):
    with Agent(seeded.parent) as warm:
        warm.do("stats")

    def use(_):
        if os.geteuid() == 0:  # Permissions do not bind root.
            os.setuid(65534)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "memory_store.db")
            path.write_bytes(content)
            target, mode = (path, 0o400) if locked == "file" else (path.parent, 0o500)
            target.chmod(mode)
            with Agent(path.parent) as agent:
                assert ANCHOR in agent.recall(QUESTION)
                assert agent.call("add", content="Parcel 1 was sent")["code"] == "unavailable"
                assert "read-only" in agent.do("stats")["warnings"][0]
                target.chmod(0o700)
                agent.add("Parcel 2 was sent")
                assert agent.texts() == ["Parcel 2 was sent", ANCHOR]

    content = seeded.read_bytes()
    in_children(use)


@pytest.mark.parametrize(
    "harm", [lambda good: b"garbage!" * 16 + good[128:], lambda good: good[: len(good) // 2 + 100]]
)
def test_a_damaged_file_is_named_kept_and_used_again_once_mended(seeded, start, harm):
    good = seeded.read_bytes()
    seeded.write_bytes(harm(good))
    agent = start()

    assert "damaged" in agent.provider.system_prompt_block()
    assert agent.turn(QUESTION) == ""
    for action in ("search", "list", "add", "stats", "help"):
        assert agent.call(action, content="Parcel 1 was sent", query="tea")["code"] == "damaged"
    assert seeded.read_bytes() == harm(good)

    seeded.write_bytes(good)
    assert ANCHOR in agent.recall(QUESTION)


def test_a_file_replaced_under_us_is_followed_and_not_spoiled(seeded, start, tmp_path):
    with Agent(tmp_path / "other", {}) as other:
        other.add("The harbour master paints gates")
    agent = start()
    agent.add("Parcel 1 was sent")
    assert agent.found(query="rooibos") == [1]

    shutil.move(other.path, seeded)

    assert (agent.found(query="rooibos"), agent.found(query="harbour")) == ([], [1])
    agent.add("Parcel 2 was sent")
    assert texts(seeded) == {"The harbour master paints gates", "Parcel 2 was sent"}
    assert_sound(seeded)


def test_a_store_is_shared_within_a_process(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path)
    first, second = MemoryStore.acquire(tmp_path / "m.db"), MemoryStore.acquire(tmp_path / "link" / "m.db")
    assert first is second
    first.release()
    second.release()


WITHOUT_NUMPY = f"""
import sys
sys.path[:0] = sys.argv[1:3]
import conftest
from pathlib import Path
from support.host import Agent

with Agent(Path(sys.argv[3])) as agent:
    agent.add("The harbour master paints gates")
    assert {ANCHOR!r} in agent.recall({QUESTION!r})
    assert agent.recall("write a haiku about rain") == ""
    assert agent.found(query="harbours") == agent.found("probe", entity="harbour master") == [2]
    assert agent.do("contradict")["count"] == 0
    print(agent.do("stats")["structural_recall"])
"""


@pytest.mark.parametrize("fault", ["ModuleNotFoundError", "RuntimeError"])
def test_recall_goes_on_without_numpy(seeded, home, tmp_path, fault):
    (tmp_path / "numpy.py").write_text(f"raise {fault}('numpy')")
    command = [sys.executable, "-P", "-c", WITHOUT_NUMPY, tmp_path, ROOT / "tests", home]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.startswith("off ("), done.stderr


WITH_NOTHING_BUT_HERMES = f"""
import sys
sys.path.insert(0, sys.argv[1])
import conftest
sys.modules.update(dict.fromkeys(("numpy", "Stemmer", "snowballstemmer")))
from pathlib import Path
from support.host import Agent

with Agent(Path(sys.argv[2])) as agent:
    agent.add("The ferries leave at dawn")
    assert {ANCHOR!r} in agent.turn({QUESTION!r})
    assert (agent.found(query="ferries"), agent.found(query="ferry")) == ([2], [])
    print(agent.do("stats")["warnings"])
"""


def test_without_a_stemmer_words_match_as_they_are_until_there_is_one(home, agent):
    agent.add(ANCHOR)
    command = [sys.executable, "-P", "-c", WITH_NOTHING_BUT_HERMES, ROOT / "tests", home]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "snowballstemmer is missing" in done.stdout, done.stderr

    agent.sync()
    (row,) = agent.do("search", query="ferry", explain=True)["results"]
    assert row["why"]["matches"] == [{"word": "ferry", "by": "form", "found": "ferries"}]


@pytest.mark.parametrize("unit", ["tea ", "a", " ", "茶"])
def test_huge_input_is_refused_or_read_in_part(start, unit):
    agent, huge = start({"auto_extract": True}), unit * 3_000_000
    agent.add(ANCHOR)

    assert (
        agent.call("add", content=f"tea {huge} end")["code"] == agent.call("search", query=huge)["code"] == "too_large"
    )
    assert ANCHOR in agent.turn(f"{huge}\n\n{QUESTION}")
    assert agent.texts() == [ANCHOR]
