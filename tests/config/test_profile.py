import pytest
import yaml

from hermes_holographic.config import Profile
from hermes_holographic.config.editing import set_values
from hermes_holographic.model.errors import Unavailable

SCOPED = "# café\nplugins:\n  hermes-memory-store:\n    scope: user\n"


@pytest.mark.parametrize(
    "raw", [SCOPED.encode("utf-8-sig"), SCOPED.encode("utf-16"), SCOPED.replace("\n", "\r\n").encode()]
)
def test_a_config_is_read_as_editors_save_it(home, raw):
    (home / "config.yaml").write_bytes(raw)
    assert Profile.load(home).settings.scope == "user"


@pytest.mark.parametrize(("raw", "cause"), [(b"#" * 2_000_001, "too large"), (b"a: " + b"[" * 5000, "not valid YAML")])
def test_an_unreasonable_config_is_refused(home, raw, cause):
    (home / "config.yaml").write_bytes(raw)
    with pytest.raises(Unavailable, match=cause):
        Profile.load(home)


def test_variables_expand_and_the_home_is_the_given_one(home):
    (home / "config.yaml").write_text("plugins: {hermes-memory-store: {db_path: '${HERMES_HOME}/${TEAM}.db'}}")
    assert Profile.load(home, {"TEAM": "red", "HERMES_HOME": "/other"}.get).store_path == home / "red.db"


def test_days_follow_hermes_timezone(home, set_time, monkeypatch):
    set_time("2024-03-01 23:30")
    (home / "config.yaml").write_text("timezone: Europe/Berlin")
    assert Profile.load(home).clock.today() == "2024-03-02"

    monkeypatch.setenv("HERMES_TIMEZONE", "Nowhere/Land")
    profile = Profile.load(home)
    assert (profile.clock.today(), "timezone" in profile.settings.warnings[0]) == ("2024-03-01", True)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "memory:\n  provider: new\n"),
        ("# only a note", "# only a note\nmemory:\n  provider: new\n"),
        ("a: 1  # one\n", "a: 1  # one\nmemory:\n  provider: new\n"),
        ("memory:\n    provider: 'old'  # why\n", "memory:\n    provider: new  # why\n"),
        ("memory:\n    on: true\nb: é\n", "memory:\n    provider: new\n    on: true\nb: é\n"),
        ("memory:  # later\r\nb: 2\r\n", "memory:  # later\r\n  provider: new\r\nb: 2\r\n"),
        ("memory:\n  provider:\n  x: 1\n", "memory:\n  provider: new\n  x: 1\n"),
        ("memory: {}\n", 'memory: {"provider": "new"}\n'),
        ("memory: null\n", "memory: {provider: new}\n"),
        ('{"a": 1}', '{"memory": {"provider": "new"}, "a": 1}'),
    ],
)
def test_an_edit_leaves_the_rest_of_the_file_alone(home, before, after):
    (home / "config.yaml").write_bytes(before.encode())

    assert set_values(home, {("memory", "provider"): "new"})

    assert (home / "config.yaml").read_bytes().decode() == after
    assert yaml.safe_load(after)["memory"]["provider"] == "new"
    assert not set_values(home, {("memory", "provider"): "new"})


def test_an_edit_that_would_change_something_else_is_refused(home):
    text = "base: &base\n  provider: old\nmemory: *base\n"
    (home / "config.yaml").write_text(text)
    with pytest.raises(Unavailable, match=r"memory\.provider"):
        set_values(home, {("memory", "provider"): "new"})
    assert (home / "config.yaml").read_text() == text
