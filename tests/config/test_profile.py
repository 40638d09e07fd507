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


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("\thermes-memory-store:\n    scope: user", "line 2 has a tab"),
        ("  hermes-memory-store:\n    scope:\tuser", "line 3 has a tab"),
        ("  hermes-memory-store:\n    a: b\n    scope:\xa0user\n\n    c: d", "line 4 has a no-break space"),
        ("  hermes-memory-store:\n    scope:\xa0user", "keys and values, and has a no-break space"),
        # These are valid YAML, in which the scope is not set.
        ("\xa0\xa0hermes-memory-store:\n\xa0\xa0\xa0\xa0scope: user", "hermes-memory-store has a no-break space"),
        ("  hermes-memory-store:\n\xa0\xa0\xa0\xa0scope: user", "scope has a no-break space"),
        ("  hermes-memory-store:\n    scope\u202f: user", "scope has a no-break space"),
        ("  a: b: c  # two\tcolons", r"not valid YAML \(line 2\)"),
    ],
)
def test_white_space_that_an_editor_does_not_show_is_named(home, lines, cause):
    (home / "config.yaml").write_text(f"plugins:\n{lines}\n", encoding="utf-8")
    with pytest.raises(Unavailable, match=cause):
        Profile.load(home)


def test_a_store_path_with_an_unset_variable_is_refused(home):
    (home / "config.yaml").write_text("plugins:\n  hermes-memory-store:\n    db_path: ${VAULT}/facts.db\n")
    with pytest.raises(Unavailable, match="db_path names a variable that is not set"):
        Profile.load(home, {}.get)
