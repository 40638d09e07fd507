from pathlib import Path

import pytest

from hermes_holographic.config import Settings
from hermes_holographic.model.errors import Unavailable


@pytest.mark.parametrize(
    ("key", "written", "read"),
    [
        ("auto_extract", "false", False),
        ("auto_extract", " YES ", True),
        ("auto_extract", 1, True),
        ("cron_writes", "", True),
        ("default_trust", "0.7", 0.7),
        ("hrr_dim", "512", 512),
        ("recall_source", False, "off"),
        ("embeddings", True, "on"),
        ("embeddings", "Local", "local"),
        ("scope", None, "profile"),
    ],
)
def test_values_are_read_as_people_write_them(key, written, read):
    settings = Settings.read({key: written, "some_other_key": [1]})
    assert (getattr(settings, key), settings.warnings) == (read, ())


@pytest.mark.parametrize(
    ("key", "written", "used"),
    [
        ("recall_source", "hunter2", "off"),
        ("default_trust", "hunter2", 0.5),
        ("default_trust", float("nan"), 0.5),
        ("default_trust", True, 0.5),
        ("default_trust", 7, 1.0),
        ("rerank_timeout", 77, 10.0),
        ("min_trust_threshold", 30, 0.3),
        ("prefetch_repeat_turns", -7, 6),
        ("prefetch_max_tokens", 2.5, 0),
    ],
)
def test_a_bad_value_is_replaced_with_a_warning_that_does_not_quote_it(key, written, used):
    settings = Settings.read({key: written})
    (warning,) = settings.warnings
    assert getattr(settings, key) == used
    assert key in warning
    assert "hunter2" not in warning


@pytest.mark.parametrize(("key", "written"), [("scope", "users"), ("cron_writes", "maybe"), ("db_path", ["a"])])
def test_a_bad_vital_setting_turns_memory_off(key, written):
    with pytest.raises(Unavailable, match=key):
        Settings.read({key: written})


def test_a_blank_address_never_means_the_public_default():
    assert Settings.read({"embedding_url": None}).embedding_url == ""


@pytest.mark.parametrize("written", ["$HERMES_HOME/a/m.db", "${HERMES_HOME}/a/m.db", "a/m.db", "~/hermes/a/m.db"])
def test_the_store_path_expands(written, monkeypatch):
    monkeypatch.setenv("HOME", "/home/ann")
    assert Settings.read({"db_path": written}).store_path(Path("/home/ann/hermes")) == Path("/home/ann/hermes/a/m.db")


@pytest.mark.parametrize("key", ["rerank_mode", "rerank_margin"])
def test_a_retired_setting_is_ignored_with_a_warning(key):
    assert Settings.read({key: "blend"}) == Settings(warnings=(f"{key} is retired and has no effect",))
