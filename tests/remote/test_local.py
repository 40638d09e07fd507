import sys
import threading

import pytest

from hermes_holographic import Memory
from hermes_holographic.memory.models import LOCAL_MODEL
from hermes_holographic.remote import local
from hermes_holographic.remote.failures import ModelFailure
from support.host import sql

FACTS = [
    "User takes 10 mg of cetirizine every spring",
    "User's daughter Mina starts school in September",
    "The staging database runs on Postgres 16",
    "User drives a grey Skoda Octavia",
    "User sings tenor in a choir on Thursdays",
]


@pytest.fixture(scope="module")
def folder():
    for package in local.PACKAGES[1:]:
        pytest.importorskip(package)
    try:
        local.local_encoder(LOCAL_MODEL, None, "")
        return local._folder_of(LOCAL_MODEL)
    except ModelFailure as failure:
        pytest.skip(str(failure))


def state(agent):
    return agent.do("stats")["search_by_meaning"]


def test_the_default_model_finds_what_words_cannot_even_in_a_new_memory(folder, tmp_path):
    with Memory.open(tmp_path / "m.db", settings={"embeddings": "local", "embedding_catch_up_seconds": 60}) as memory:
        for text in FACTS:
            memory.add(text)
        memory.catch_up()
        (hit,) = memory.recall("Which antihistamine am I on?").hits
        assert (hit.fact.content, hit.similarity > 0.2) == (FACTS[0], True)
        assert memory.recall("Explain how rainbows form").hits == ()
        assert memory.search("hay fever tablets")[0].fact.content == FACTS[0]


def test_an_english_model_leaves_other_languages_to_the_words(folder, start):
    agent = start({"embeddings": "local", "embedding_catch_up_seconds": 60})
    for text in (*FACTS, "Моя сестра живёт в Казани"):
        agent.add(text)
    agent.sync()
    assert (state(agent)["facts_with_vector"], state(agent)["never_sent"]) == (5, 1)
    assert agent.recall("Где живёт моя сестра?").splitlines()[1:] == ["- #6 [0.5] Моя сестра живёт в Казани"]


def test_a_folder_and_a_smaller_size(folder, start):
    settings = {"embedding_model": str(folder), "embedding_dimensions": 128, "embedding_catch_up_seconds": 60}
    agent = start({"embeddings": "local", **settings})
    agent.add(FACTS[0])
    sql(agent.path, "INSERT INTO facts (content) VALUES (?)", "word " * 5000)
    agent.sync()
    assert sql(agent.path, "SELECT model, length(vector) FROM fact_embeddings") == [(f"local://{folder}@128", 512)] * 2


def test_a_recall_does_not_wait_for_the_model(folder, start, monkeypatch):
    arrived = threading.Event()
    monkeypatch.setattr(local, "_download", lambda name: arrived.wait(60) and folder)
    agent = start({"embeddings": "local", "embedding_model": "slow/model", "embedding_catch_up_seconds": 60})
    agent.add(FACTS[3])
    assert FACTS[3] in agent.recall("Is my Skoda Octavia grey?")
    assert (state(agent)["status"], state(agent)["waiting"]) == ("paused while the model is downloaded and loaded", 1)
    arrived.set()
    agent.sync()
    assert (state(agent)["status"], state(agent)["waiting"]) == ("ready", 0)


@pytest.mark.parametrize(("files", "words"), [([], "must hold"), (["model.onnx", "tokenizer.json"], "not be loaded")])
def test_a_bad_folder_is_named_in_stats(folder, start, tmp_path, files, words):
    for name in files:
        (tmp_path / name).write_text("junk")
    agent = start({"embeddings": "local", "embedding_model": str(tmp_path)})
    agent.add(FACTS[3])
    agent.sync()
    assert FACTS[3] in agent.recall("Is my Skoda Octavia grey?")
    assert words in state(agent)["status"]


def test_without_the_extra_stats_gives_the_command(start, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    agent = start({"embeddings": "local", "embedding_model": "some/model"})
    agent.add(FACTS[3])
    assert FACTS[3] in agent.turn("Is my Skoda Octavia grey?")
    assert state(agent)["status"].startswith("unavailable")
    assert state(agent)["status"].endswith("-m pip install onnxruntime tokenizers huggingface_hub")
