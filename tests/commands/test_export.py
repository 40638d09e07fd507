"""CSV and the Markdown vault, and where an export may be written."""

import csv
import os
import re
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermes_holographic import Memory
from hermes_holographic.commands.formats import tables, vaults
from support.commands import holographic
from support.host import sql
from support.invariants import dump, files_holding

AWKWARD = [
    "=SUM(A1:A9) is the formula for the total",
    "+49 is the dialling code",
    "-v makes it verbose",
    "@anna reviews the patches",
    "'=1+1 has an apostrophe already",
    'Tom said "no, thanks";=2+2 and left',
    "The list:\n- one\r\n- two",
    "1. is how [[lists]] start, #really, with <b>bold</b> and C:\\tmp\\_x &amp; `code`",
    "Ле\u0301на\u00a0живёт в 東京",
]


@pytest.fixture
def memory(home):
    with Memory.open(home / "memory_store.db") as opened:
        yield opened


def texts(store):
    return sorted(text for (text,) in sql(store, "SELECT content FROM facts"))


def notes(folder):
    return {file.name: file.read_text("utf-8") for file in folder.glob("*.md")}


@pytest.mark.parametrize("name", ["all.csv", "vault", "all.jsonl"])
def test_every_export_gives_the_texts_back_and_is_private(name, memory, home, tmp_path):
    for text in AWKWARD:
        memory.add(text)

    assert holographic("export", tmp_path / name, "--json", home=home).json["facts"] == len(AWKWARD)
    holographic("import", tmp_path / name, "--store", tmp_path / "new.db", home=home)

    assert texts(tmp_path / "new.db") == sorted(AWKWARD)
    files = list((tmp_path / name).iterdir()) if name == "vault" else [tmp_path / name]
    assert os.name == "nt" or {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(separator, memory, home, tmp_path):
    for text in AWKWARD:
        memory.add(text, tags="=A1;=A2", keywords=["@home"])
    holographic("export", tmp_path / "all.csv", home=home)

    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter=separator))

    assert (tmp_path / "all.csv").read_bytes().startswith(b"\xef\xbb\xbfcontent,")
    assert len(rows) == len(AWKWARD) + 1
    assert [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))] == []


def test_csv_carries_the_labels_of_current_facts(memory, home, tmp_path):
    memory.end(memory.add("The ferry sails at noon").fact_id)
    details = {"category": "project", "tags": "ops", "keywords": ["release"], "entities": ["Lamp"], "origin": "said"}
    memory.add("Deploys are on Fridays", valid_from="2024-03-04", expires="2099-01-01", **details)
    memory.vote(2, helpful=True)
    query = """SELECT f.content, f.category, f.tags, f.trust_score, valid_from, src_origin, expires, name
        FROM facts f JOIN fact_versions USING (fact_id), hx_expiry, entities"""

    holographic("export", tmp_path / "all.csv", home=home)
    holographic("import", tmp_path / "all.csv", "--store", tmp_path / "new.db", home=home)

    assert sql(tmp_path / "new.db", query) == sql(home / "memory_store.db", query) != []


@given(st.text("'=+-@; \tab1"), st.text("\\`*[]<>br&#13;_%=-+.1 a\n\r"))
def test_guards_and_escapes_can_be_undone(cell, text):
    assert tables.unguarded(tables.guarded(cell)) == cell
    assert vaults.unescaped(vaults.escaped(text)) == text


def test_a_vault_has_a_linked_note_for_each_name(memory, home, tmp_path):
    memory.add("Ines lives in Köln", entities=["Ines"])
    memory.change(1, "Ines lives in Porto", entities=["Ines", "Porto"], valid_from="2025-02-01")
    memory.add("Reports go out as PDF", category="user_pref")

    holographic("export", tmp_path / "vault", home=home)

    written = notes(tmp_path / "vault")
    assert sorted(written) == ["Ines.md", "Memory index.md", "Porto.md", "Preferences.md"]
    assert written["Porto.md"].endswith(
        "- Ines lives in Porto\n"
        "    - general · fact 1 · trust 0.50 · since 2025-02-01 · [[Ines]] [[Porto]]\n"
        "    - until 2025-02-01: Ines lives in Köln\n"
    )


def test_names_neither_leave_the_folder_nor_collide(memory, home, tmp_path):
    names = [
        "../../out",
        "/etc/x",
        "..",
        "a\\b",
        "a/b",
        "A:B",
        "CON",
        "nul.txt",
        ".hidden",
        "Zoë",
        "ZOE\u0308",
        "é" * 300,
    ]
    names += ["Memory Index", "tools", "x]] [[y", "two\nlines", "C#", "C"]
    for number, name in enumerate(names, 1):
        memory.add(f"fact number {number}")
        sql(home / "memory_store.db", "INSERT INTO entities (entity_id, name) VALUES (?, ?)", number, name)
    sql(home / "memory_store.db", "INSERT INTO fact_entities SELECT fact_id, fact_id FROM facts")
    vault = tmp_path / "a" / "b" / "vault"

    report = holographic("export", vault, "--json", home=home).json

    written = notes(vault)
    assert report["notes"] == len(written) == len(list(tmp_path.rglob("*.md")))
    assert len({name.casefold() for name in written}) == len(written) > len(names) - 2
    assert not [name for name in written if re.search(r'^\.|[\\:|?*"\n]|^(con|nul)\.', name.lower())]
    assert all(f"fact number {number}\n" in "".join(written.values()) for number in range(1, len(names) + 1))
    assert {f"{link}.md" for text in written.values() for link in re.findall(r"\[\[(.*?)\]\]", text)} <= set(written)


def test_a_second_export_drops_forgotten_text_and_spares_other_notes(memory, home, tmp_path):
    vault, outside = tmp_path / "vault", tmp_path / "outside.md"
    vault.mkdir()
    own = {"ines.md": "My own note", "Diary.md": "---\ntitle: x\n---\ngenerator: holographic"}
    for name, text in own.items():
        (vault / name).write_text(text)
    outside.write_text("Elsewhere")
    (vault / "Porto.md").symlink_to(outside)
    memory.add("Ines lives in Porto", entities=["Ines", "Porto"])
    memory.add("Ines hides a parrot from Quentin", entities=["Ines", "Quentin"])
    holographic("export", vault, home=home)
    (vault / "Quentin.md").rename(vault / "Renamed.md")
    assert sorted(files_holding(vault, "parrot")) == ["(2).md", "Ines", "Renamed.md"]

    memory.forget(2)
    holographic("export", vault, home=home)

    assert files_holding(vault, "parrot") == files_holding(vault, "quentin") == []
    assert notes(vault).items() >= {**own, "Porto.md": "Elsewhere"}.items()
    assert sorted(notes(vault).keys() - own.keys()) == ["Ines (2).md", "Memory index.md", "Porto (2).md", "Porto.md"]


@pytest.mark.parametrize("name", ["memory_store.db", "memory_store.db-wal", "link.jsonl", "other.db"])
def test_a_store_is_never_overwritten(name, home):
    for file in ("memory_store.db", "other.db"):
        with Memory.open(home / file) as memory:
            memory.add("The kettle is new")
    (home / "link.jsonl").symlink_to(home / "memory_store.db")
    before = dump(home / "memory_store.db"), dump(home / "other.db")

    ran = holographic("export", home / name, "--format", "jsonl", home=home)

    assert ran.status == 1 and "will not be overwritten" in ran.err
    assert (dump(home / "memory_store.db"), dump(home / "other.db")) == before


def test_an_unknown_suffix_or_a_missing_store_writes_nothing(home):
    assert "--format" in holographic("export", home / "all.xlsx", home=home).err
    assert "no store" in holographic("export", home / "all.csv", "--store", home / "none.db", home=home).err
    assert list(home.iterdir()) == []
