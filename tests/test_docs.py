"""The manual says what the product does."""

import doctest
import inspect
import json
import re

import pytest

import hermes_holographic
from hermes_holographic import Memory
from hermes_holographic.config import Profile
from hermes_holographic.scripts import demo, settings_table
from hermes_holographic.tools import schemas
from support.hermes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 5) == (0, True)


def test_everything_public_is_documented():
    methods = [name for name, _ in inspect.getmembers(Memory) if not name.startswith("_")]
    assert [name for name in (*methods, *hermes_holographic.__all__) if name not in page("docs/python.md")] == []


def test_the_tool_examples_run(agent):
    replies = [agent.do(**json.loads(line)) for line in blocks("docs/tools.md", "json")[0].splitlines()]
    assert [row["content"] for row in replies[2]["results"]] == ["User's office is in Lyon"]


def test_every_action_and_argument_is_documented():
    properties = [tool["parameters"]["properties"] for tool in schemas.offered(journal=True)]
    names = {name for listed in properties for name in (*listed, *listed["action"]["enum"])} - {"action"}
    assert {name for name in names if f"`{name}`" not in page("docs/tools.md")} == set()


def test_the_settings_table_is_the_declaration(home):
    assert settings_table.table() in page("docs/settings.md"), "paste in the output of scripts/settings_table.py"
    (home / "config.yaml").write_text(blocks("docs/settings.md", "yaml")[0])
    assert Profile.load(home).settings.given == {"auto_extract", "scope"}


def test_the_readme_shows_what_the_demo_prints(capsys):
    demo.main()
    printed = capsys.readouterr().out
    for exchange in blocks("README.md", "text")[0].strip().split("\n\n"):
        assert exchange in printed


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8")):
        linked = path.parent / (target or path.name)
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    assert [path.name for path in PAGES[1:] if f"docs/{path.name}" not in page("README.md")] == []
