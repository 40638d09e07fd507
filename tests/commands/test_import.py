"""Lists, tables and JSON, as people and their programs save them."""

import json

import pytest

from hermes_holographic import Memory
from hermes_holographic.commands.formats import Hints, Unreadable, sources
from hermes_holographic.memory.importing import import_entries
from hermes_holographic.model.archive import Entry
from support.commands import holographic
from support.host import sql
from support.invariants import assert_sound, dump

ANNA, TOM = FACTS = ["Anna lives in Köln, Germany", "Tom drinks tea"]
TABLE = f'content,category\n"{ANNA}",user_pref\n{TOM},general\n'


def entries(name, text, **hints):
    return sources.read(name, text if isinstance(text, bytes) else text.encode(), Hints(**hints)).entries


def read(name, text, **hints):
    return [entry.fault or entry.content for entry in entries(name, text, **hints)]


@pytest.fixture
def run(home, tmp_path):
    def importing(name, text, *options):
        (tmp_path / name).write_text(text, "utf-8")
        return holographic("import", tmp_path / name, *options, home=home)

    return importing


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", TABLE),
        ("a.CSV", TABLE.replace("\n", "\r\n") + ",\r\n\r\n\x1a"),
        ("a.csv", TABLE.replace("\n", "\r")),
        ("a.csv", TABLE.replace("ö", "o\u0308").replace(" in ", "\u00a0in ")),
        ("a.csv", f"```csv\n{TABLE}```\n"),
        ("a.csv", f"Notes,\nExported:,2025-01-02\n\n{TABLE}content,category\nTotal,2\n"),
        ("a.csv", f"Nr; FACT ;Note\n1;{ANNA};check\n;;\n2;{TOM};\n"),
        ("a.csv", f"sep=;\nText;x\n{ANNA};1,5\n{TOM};2,5\n"),
        ("a.csv", f'id, Memory\n1, "{ANNA}"\n2, {TOM}\n'),
        ("a.csv", f"Memory\n\nfact\n{ANNA}\n{TOM}\n"),
        ("a.csv", f'type,note\nfact,"{ANNA}"\nnote,{TOM}\n'),
        ("a.csv", f'"{ANNA}"\n{TOM}\n'),
        ("a.csv", f'"fact,id"\n"""{ANNA}"",1"\n"{TOM},2"\n'),
        ("a.csv", f'fact,id\n# checked in May\n"{ANNA}"\n{TOM},2\n'),
        ("a.txt", f'Fact\r\n"{ANNA}"\r\n{TOM}\r\n'),
        ("a.txt", f"My facts\n\nid\tnote\n1\t{ANNA}\n2\t{TOM}\n"),
        ("a.txt", f"{ANNA}\n \n{TOM} \n"),
        ("a.txt", f"My notes\n\n{ANNA}\n{TOM}\0\0"),
        ("a.txt", f"Things to remember:\n1) {ANNA}\n2) {TOM}"),
        ("a.txt", f"[ ] {ANNA}\n•\t{TOM}"),
        ("a.txt", f"\x1b[31m- {ANNA}\x1b[0m\n\ufeff- {TOM}"),
        ("a.md", f"---\ntags: [x]\n---\n# Title\n\n- [x] {ANNA}\n\n<!-- a\nb -->\n***\nMore\n====\n> * {TOM}\n-\n"),
        ("a.md", f"- Anna lives in\n  Köln, Germany\n```sh\nls\n```\n- {TOM}"),
        ("a.md", f"| # | Fact |\n|---|:--|\n| 1 | {ANNA} |\n| 2 | {TOM} |\n"),
        ("MEMORY.md", f"{ANNA}\r\n§ \r\n\r\n{TOM}\r\n§\r\n"),
        ("MEMORY.md", f"# Memory\n- {ANNA}\n- {TOM}"),
        ("a.json", json.dumps(FACTS, indent=2)),
        ("a.json", f'// mine\n[{{"Text": "{ANNA}", "id": 1}}, "{TOM}",]'),
        ("a.json", json.dumps({"meta": {"results": [1]}, "results": [{"memory": it} for it in FACTS], "count": 2})),
        ("a.jsonl", f'{{"fact": "{ANNA}"}}\r\n\r\n"{TOM}"\r\n'),
        ("no-suffix", f'{{"note": "{ANNA}"}}\n{{"content": "{TOM}", "note": "x"}}'),
    ],
)
def test_the_same_facts_are_read_from_every_form(name, text):
    assert read(name, text) == FACTS


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *((it, ANNA) for it in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        ("utf-16-le", "用户住在上海，喜欢喝绿茶"),
        ("cp1252", "¿A qué hora? Zoë’s café in São Paulo costs €20"),
        ("cp1250", "Użytkownik mieszka w Łodzi i pije herbatę"),
        ("cp1254", "Kullanıcı İzmir'de yaşıyor"),
        ("cp1251", "Пользователь живёт в Казани"),
        ("koi8_r", "Пользователь живёт в Казани"),
        ("cp1256", "يعيش المستخدم في القاهرة"),
        ("cp874", "ผู้ใช้อาศัยอยู่ที่เชียงใหม่"),
        ("gbk", "用户住在上海，喜欢喝绿茶"),
        ("cp950", "使用者住在台北，喜歡喝綠茶"),
        ("cp932", "ユーザーは大阪に住んでいます"),
        ("cp949", "사용자는 부산에 살고 있습니다"),
        ("mac_roman", "Jürgen fährt täglich über die Brücke"),
    ],
)
def test_the_encoding_is_recognised(encoding, text):
    assert read("a.csv", f"fact;id\r\n{text};1\r\n".encode(encoding)) == [text]


@pytest.mark.parametrize(
    ("name", "text", "complaint", "way_out", "facts"),
    [
        ("a.txt", "x\nהמשתמש גר בחיפה".encode("cp1255"), "line 2: .*--encoding", {"encoding": "cp1255"}, 2),
        ("a.txt", "Bence Győrben él".encode("cp1250"), "line 1: .*cp1250", {"encoding": "cp1250"}, 1),
        ("a.csv", "\nfact,text\na b,c d", "line 2: 'fact' and 'text' could each", {"column": "Text"}, 1),
        ("a.csv", "id,description,type\n1,a b c,note\n2,d e,fact", "line 1: no header", {"column": "description"}, 2),
        ("a.csv", f"{TOM},note\nAnna rows,fact", "line 1: no header", {"column": "1"}, 2),
        ("a.csv", f"{TOM}\n{ANNA}", "line 2: .*--format list", {"format": "list"}, 2),
        ("a.csv", "fact,valid_from\na,\nb,03/04/2024", "line 3: valid_from 03/04/2024 has two", {"dates": "mdy"}, 2),
        ("a.json", '[\n{"title": "a b"}]', "line 2: no key is called", {"column": "title"}, 1),
        ("a.yaml", "- a b", "are not read", {"format": "list"}, 1),
    ],
)
def test_what_is_ambiguous_names_its_line_and_a_way_out(name, text, complaint, way_out, facts):
    with pytest.raises(Unreadable, match=complaint):
        read(name, text)
    assert [entry.fault for entry in entries(name, text, **way_out)] == [None] * facts


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("a.txt", "Köln\n".encode() + "Düren".encode("cp1252"), "line 2: it is not UTF-8, though other lines are"),
        ("a.csv", 'fact,id\n"two\nlines",1\n"never closed,2\nnext,3', "line 4: a quote is never closed"),
        ("a.csv", b"PK\x03\x04...", "workbook"),
        ("a.csv", " \n", "it is empty"),
        ("a.jsonl", '{"fact": "a"}\n{"fact": "cut\n{"fact": "c"}', "line 2: it is not valid JSON"),
        ("a.json", '{"facts": [\n"a",\n"b" "c"]}', "line 3: it is not valid JSON"),
        ("a.json", '[\n"a",\n"b"', "line 3: the JSON array is never closed"),
        ("a.jsonl", '["a", "tool"]\n["b", "tool"]', "line 2: a second array"),
        ("a.json", "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_file_is_refused_with_the_cause(name, text, complaint):
    with pytest.raises(Unreadable, match=complaint):
        read(name, text)


def test_a_row_that_cannot_be_trusted_is_refused_alone():
    rows = [f"{ANNA},x", ANNA, ",x", '"Dune" is her favourite,x', "Tom rows,x", "Tom swims"]

    assert [text[:24] for text in read("a.csv", "\n".join(["fact,tags", *rows]))] == [
        "it has 3 cells and the h",
        "its text seems to go on ",
        "it has no text",
        '"Dune" is her favourite',
        "Tom rows",
        "Tom swims",
    ]


@pytest.mark.parametrize("day", ["2024-03-14", "14/03/2024", "3/14/24", "14.3.2024", "2024/3/14 0:00", "14 Mar 2024"])
@pytest.mark.parametrize("trust", ["0,65", "65 %", "6.5E-01"])
def test_days_and_numbers_are_read_as_spreadsheets_write_them(day, trust):
    (entry,) = entries("a.csv", f"Fact;Valid From;Trust;Category\n{TOM};{day};{trust};User Pref")

    assert (entry.valid_from, entry.trust, entry.category) == ("2024-03-14", 0.65, "user_pref")


def test_one_clear_day_settles_the_others_and_bad_values_refuse_their_row():
    text = "fact,valid_from,trust\na,03/04/2024,\nb,25/04/2024,n/a\nc,45000,\nd,,NaN\ne,31/02/2024,"

    assert [it.valid_from or it.fault[:14] for it in entries("a.csv", text)] == [
        *("2024-04-03", "2024-04-25"),
        *("its valid_from", "its trust is n", "its valid_from"),
    ]


def test_a_list_keeps_its_sentences_whole():
    text = "Text, call, or email\n-5 °C is too cold\n> 3 cups is too many\n"
    text += "- Anna\n  - likes tea\n- Tom rows daily\n  - Tom swims"

    assert read("a.txt", text) == [
        *("Text, call, or email", "-5 °C is too cold", "> 3 cups is too many"),
        *("Anna: likes tea", "Tom rows daily", "Tom swims"),
    ]


def test_a_heading_is_the_subject_only_of_items_that_lack_one():
    text = f"## Anna\n- likes tea\n## Tom\n- likes tea\n## Misc\n- {TOM}\n- nginx runs here\n\n3. Mai ist frei"

    assert read("a.md", text) == ["Anna: likes tea", "Tom: likes tea", TOM, "nginx runs here", "3. Mai ist frei"]


def test_letters_that_another_program_garbled_are_pointed_out():
    assert [it.remark for it in entries("a.txt", "KÃ¶ln is home\nSÃO PAULO is not")] == [sources.GARBLED, None]


def test_the_files_that_hermes_writes_are_read_entry_by_entry(home, tmp_path, monkeypatch):
    monkeypatch.setenv("HERMES_HOME", str(home))
    built_in = pytest.importorskip("tools.memory_tool").MemoryStore()
    long = " ".join(f"Server {number} stands in rack {number} of the cellar." for number in range(40))
    written = {"memory": ["Setup:\n- uses pnpm\n\n- see § 4", long], "user": ["Name: Ines\nDrinks tea"]}
    for target, texts in written.items():
        for text in texts:
            assert built_in.add(target, text)["success"]

    report = holographic("import", home, "--json", home=home).json

    first, *parts, last = sql(home / "memory_store.db", "SELECT content, category FROM facts")
    assert (first, last) == ((written["memory"][0], "general"), (written["user"][0], "user_pref"))
    assert " ".join(text for text, _ in parts) == long
    assert [(it["file"], it["line"]) for it in report["lines"]] == [
        *(("memories/MEMORY.md", line) for line in (1, 6, 6)),
        ("memories/USER.md", 1),
    ]


def test_the_report_accounts_for_every_line_and_a_second_run_adds_nothing(run, home):
    with Memory.open(home / "memory_store.db") as memory:
        memory.add(TOM)
        memory.forget(memory.add("Tom has a parrot").fact_id)
        memory.end(memory.add("The ferry sails at noon").fact_id)
    rows = ["Anna Berg moved yesterday,food", "tom drinks TEA.", "Tom has a parrot", "The ferry sails at noon"]
    rows += ["Anna Berg moved yesterday!", "The password is hunter2-Xq9!", "word " * 300]
    text = "\n".join(["fact,category,colour", *rows])

    assert run("a.csv", text).out.splitlines() == [
        "Columns that are not imported: colour.",
        "line 2: added as #4: its category became a tag",
        "line 5: known as #3: fact #3 had this text, and it was ended",
        "line 6: known as #4: it repeats line 2",
        "line 3: known as #1",
        "line 4: refused: it was forgotten on request, and only add brings it back",
        "line 7: refused: it contains a credential (password); store where it is kept, not its value",
        "line 8: refused: content is too long; the limit is 1000 characters",
        "1 added, 3 known, 3 refused.",
    ]
    before = dump(home / "memory_store.db")
    assert run("a.csv", text).out.endswith("0 added, 4 known, 3 refused.\n")
    assert dump(home / "memory_store.db") == before
    assert_sound(home / "memory_store.db")
    with Memory.open(home / "memory_store.db") as memory:
        assert [(it.fact.content, it.fact.tags) for it in memory.about("Anna Berg")] == [(rows[0][:-5], "food")]


def test_a_dry_run_creates_and_changes_nothing(run, home):
    assert run("a.csv", TABLE, "--dry-run", "--json").json["added"] == 2
    assert list(home.iterdir()) == []

    run("a.txt", TOM, "--category", "tool")
    before = (home / "memory_store.db").read_bytes()
    assert run("a.csv", TABLE, "--dry-run").out.endswith("1 added, 1 known, 0 refused.\n")
    assert (home / "memory_store.db").read_bytes() == before
    assert sql(home / "memory_store.db", "SELECT content, category FROM facts") == [(TOM, "tool")]


def test_progress_rises_to_the_total(home):
    seen = []
    with Memory.open(home / "memory_store.db") as memory:
        facts = [Entry(line, f"Shelf {line} is full") for line in range(1, 601)]
        import_entries(memory._context, facts, progress=lambda *step: seen.append(step))

    assert seen == sorted(seen) and seen[-1] == (600, 600) and len(set(seen)) > 2
