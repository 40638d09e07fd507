"""The plugin inside real Hermes."""

import re
import subprocess

import pytest
import yaml

from support.hermes import ROOT, Hermes

FACT = "The staging database of project Kestrel listens on port 6543"


@pytest.fixture
def hermes(tmp_path):
    with Hermes(tmp_path) as running:
        running.copy_plugin()
        yield running


def said_by(role, request):
    return "\n".join(str(message["content"]) for message in request["messages"] if message["role"] == role)


def test_a_fact_stored_in_one_conversation_is_recalled_in_the_next(hermes):
    first = hermes.chat("Please remember where our staging database listens.", {"action": "add", "content": FACT})
    offered = {tool["function"]["name"] for tool in first[0]["tools"]}
    assert {name for name in offered if name.startswith("fact_")} == {"fact_store", "fact_feedback"}
    assert "# Holographic Memory" in said_by("system", first[0])
    assert '"status": "added"' in said_by("tool", first[-1])

    second = hermes.chat("Which port does the Kestrel staging database use?")

    (block,) = re.findall(r"<memory-context>(.*?)</memory-context>", said_by("user", second[0]), re.DOTALL)
    assert f"- #1 [0.5] {FACT}" in block


def test_the_setup_wizard_selects_the_provider(hermes):
    config = hermes.home / "config.yaml"
    config.write_text(config.read_text().replace("  provider: holographic\n", ""))

    done = hermes.run("memory", "setup", "holographic")

    assert done.returncode == 0, done.stderr
    assert yaml.safe_load(config.read_text())["memory"]["provider"] == "holographic"


def test_the_plugin_scanner_finds_nothing_that_would_stop_an_install():
    guard = pytest.importorskip("tools.skills_guard")
    listing = subprocess.run(["git", "ls-files"], cwd=ROOT, capture_output=True, text=True)
    if listing.returncode:
        pytest.skip("not a git checkout")
    files = listing.stdout.splitlines()
    shipped = [name for name in files if not name.startswith("tests/") and (ROOT / name).exists()]
    findings = [finding for name in shipped for finding in guard.scan_file(ROOT / name, name)]

    assert "provider.py" in shipped
    assert [(f.file, f.line, f.pattern_id) for f in findings if f.severity in ("critical", "high")] == []
    assert [name for name in shipped if (ROOT / name).stat().st_size > 1_000_000] == []
