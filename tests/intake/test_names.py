import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermes_holographic.intake import names


@pytest.mark.parametrize(
    ("name", "key", "old_key"),
    [
        ("«Harbor-Lamp»", "harbor lamp", "harbor lamp"),
        ("  Ｓtraße_5!", "strasse 5", "strasse 5"),
        ("Ёлочный  Склад", "елочный склад", "ёлочный склад"),
        ('".NET"', ".net", "net"),
        ("...and", "and", "and"),
        ("‘Café’", "café", "‘café’"),
        ("?!", "", ""),
    ],
)
def test_keys_are_those_of_the_file_format(name, key, old_key):
    assert (names.name_key(name), names.old_name_key(name)) == (key, old_key)


def test_the_folded_key_matches_the_tombstones_of_other_writers():
    assert [names.folded_name_key(name) for name in ("Café Export", "Шаг-Семь")] == ["cafe export", "шаг семь"]


@pytest.mark.parametrize("name", ["docker", "C++", ".NET", "CI/CD", "王明", "pve-02", "O'Brien", "Node.js"])
def test_ordinary_names_may_be_declared(name):
    assert names.invalid_name(name) is None


@pytest.mark.parametrize(
    "name",
    ["x", "n" * 61, "2024", "/srv/db", "wiki/page.md", "C:\\Scans", "https://a.example", "fe80::1", "a=b", "--force",
     "Ann, Bo", "two\nlines"],
)  # fmt: skip
def test_other_things_are_refused_without_being_repeated(name):
    reason = names.invalid_name(name)
    assert reason
    assert name not in reason


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Greta Lindqvist's flat is near Harbour Studio.", ("Greta Lindqvist", "Harbour Studio")),
        ("Ask Dr. Anand on Monday.", ("Dr. Anand",)),
        ("Yesterday Ludwig van Beethoven was on.", ("Ludwig van Beethoven",)),
        ('Metrics go to "TimescaleDB".', ("TimescaleDB",)),
        ('User reread "The Great Gatsby".', ("The Great Gatsby",)),
        ("Der Nutzer trinkt eine Tasse Kaffee mit Anna Weber.", ("Anna Weber",)),
        ("Вчера Людмила Петровна звонила.", ("Людмила Петровна",)),
        ("项目代号是「青鸟」。", ("青鸟",)),
        ("The Kubernetes cluster has three nodes.", ()),
        ("Good Morning! User Prefers tea.", ()),
        ("Run `Invoke Build` or see https://a.example/Big%20Page.", ()),
        ('User says "see you soon" and pins "v1.2.3".', ()),
        ("It's the users' choice, isn't it", ()),
        ("Den Strom liefert die Stadt.", ()),
        ("Дочке Соне семь лет.", ()),
        ("DO NOT DEPLOY on Friday March 3.", ()),
    ],
)
def test_names_are_guessed_and_junk_is_not(text, found):
    assert names.guess(text).names == found


@pytest.mark.parametrize(
    ("text", "name", "alias"),
    [
        ("Ёлочный Склад aka Хвоя принимает грузы.", "Ёлочный Склад", "Хвоя"),
        ("Robert Hale (a.k.a. Bob) fixes boilers.", "Robert Hale", "Bob"),
        ('The host pve-01, also known as "big box", is loud.', "pve-01", "big box"),
    ],
)
def test_aka_gives_a_name_and_its_alias(text, name, alias):
    assert names.guess(text) == names.Guess((name,), ((name, alias),))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Tobias’s flat", "tobias"),
        ("cousin Zoë Müller", "zoe muller"),
        ("the pve_02 host", "pve-02"),
        ("written in C++.", "c++"),
        ("Will is here", "Will"),
        ("Annas Hund ist alt", "Anna"),
        ("Ali'nin kedisi", "Ali"),
        ("Звонил Анне Петровой", "Анна Петрова"),
        ("подарок для Льва", "лев"),
        ("王小明的猫", "王小明"),
        ("張偉は医者だ", "张伟"),
        ("Jellyfinを使う", "jellyfin"),
        ("김민수씨가 왔다", "김민수"),
        ("قال لأحمد", "أحمد"),
        ("রিনার বই", "রিনা"),
    ],
)
def test_a_name_is_mentioned_in_any_of_its_forms(text, name):
    assert names.mentions(text, name)
    assert names.loose_key(name) in names.mention_keys(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Annabel's flat", "Anna"),
        ("written in C++.", "C"),
        ("User will go", "Will"),
        ("Anna, Maria and Bo", "Anna Maria"),
        ("Ask Bob. Smith is away", "Bob Smith"),
        ("host pve-021", "pve-02"),
    ],
)
def test_a_lookalike_is_no_mention(text, name):
    assert not names.mentions(text, name)
    assert names.loose_key(name) not in names.mention_keys(text)


def test_a_name_seen_only_in_quotes_is_told_apart():
    assert names.only_quoted("他说「青鸟」", "青鸟")
    assert not names.only_quoted("「青鸟」上线了，青鸟很快", "青鸟")
    assert not names.only_quoted("他在读《青鸟》", "青鸟")


PIECES = ["Ann", "van", "Dr.", "aka", "The", "Анне", "王", "는", "eine", "ist", *"\"'«»`(),.-\n\u0301ـ", " ", " ", " "]


@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_read_and_what_is_guessed_stands_in_it(text):
    assert all(names.mention_keys(text))
    for name in names.guess(text).names:
        assert 2 <= len(name) <= 60
        assert name in unicodedata.normalize("NFC", text)
