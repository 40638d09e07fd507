"""The console examples of the manual, run in order in a new home. `...` stands for any text."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from hermes_holographic.commands import COMMANDS
from support.commands import holographic
from support.hermes import ROOT


def examples(page):
    for block in re.findall(r"```console\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL):
        for example in re.split(r"(?m)^\$ holographic ", block)[1:]:
            command, _, output = example.partition("\n")
            yield shlex.split(command), output.strip()


@pytest.mark.parametrize("page", ["commands.md", "install.md"])
def test_the_examples_print_what_the_page_shows(page, home, tmp_path, monkeypatch):
    if page == "install.md":
        pytest.importorskip("hermes_cli")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    shown = list(examples(page))
    assert shown

    for arguments, output in shown:
        done = holographic(*arguments, home=home)

        assert done.status == 0, done.out + done.err
        assert re.fullmatch(re.escape(output).replace(re.escape("..."), ".*?"), done.out.strip(), re.DOTALL), done.out


def test_the_manual_names_every_command():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")

    assert [command for command in COMMANDS if f"`{command}`" not in page] == []
