"""The bundled lists, and the reader of their format."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_holographic.data import FOLDER, WordList, word_list
from hermes_holographic.lang import fold
from hermes_holographic.lang.profiles import PROFILES
from hermes_holographic.scripts.list_file import write_list

FILES = sorted(FOLDER.glob("*.gz"))
keys = st.text("abя中", min_size=1, max_size=5)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(keys, st.integers(0, 300).map(lambda size: "é" * size), max_size=60), st.lists(keys))
def test_a_list_answers_as_a_dict_would(tmp_path_factory, rows, others):
    listed = WordList(write_list("rows", rows, tmp_path_factory.mktemp("lists")))

    assert dict(listed) == rows
    for key in [*rows, *others]:
        assert listed.get(key) == rows.get(key)
        assert listed.has_prefix(key) == any(row.startswith(key) for row in rows)


def test_the_same_rows_give_the_same_bytes(tmp_path):
    first = write_list("one", {"b": "2", "a": "1"}, tmp_path).read_bytes()
    assert write_list("other", {"a": "1", "b": "2"}, tmp_path).read_bytes() == first


@pytest.mark.parametrize("code", PROFILES)
def test_a_profile_has_its_lists(code):
    assert all(next(iter(word_list(f"{code}-{kind}"))) for kind in PROFILES[code].lists)


@pytest.mark.parametrize("code", PROFILES)
def test_frequencies_are_keyed_as_words_are_folded_now(code):
    words = [word for word, _ in word_list(f"{code}-frequency")][::20]
    assert [word for word in words if fold(word) != word] == []


def test_the_lists_are_small():
    sizes = [file.stat().st_size for file in FILES]
    assert max(sizes) < 1_000_000
    assert sum(sizes) < 10_000_000


def test_every_list_is_credited():
    notice = (FOLDER / "NOTICE").read_text(encoding="utf-8")
    names = [file.name.removesuffix(".txt.gz") for file in FILES]
    assert [name for name in names if name not in notice and f"*-{name.partition('-')[2]}" not in notice] == []
