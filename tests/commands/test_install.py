"""Each way of installing, as far as real Hermes loading the result."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
import venv
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pytest
import yaml

from hermes_holographic.commands import hermes, version
from support.commands import PROGRAM, holographic
from support.hermes import NOT_COPIED, ROOT, Hermes

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
CONFIG = """\
# My agent
model: small  # cheap

memory:
  # What it remembers with
  provider: honcho  # for now
  nudge_interval: 5
"""


class Environment(NamedTuple):
    python: Path
    packages: Path


@pytest.fixture
def bare(tmp_path):
    """An interpreter that has what looks like a Hermes with no bundled provider, and none of our dependencies."""
    venv.create(tmp_path / "bare env", symlinks=True)
    (packages,) = (tmp_path / "bare env").glob("lib/*/site-packages")
    (packages / "hermes_cli").mkdir()
    (packages / "hermes_cli" / "__init__.py").touch()
    return Environment(tmp_path / "bare env" / "bin" / "python", packages)


@pytest.fixture
def install(home, bare):
    return partial(holographic, "install", "--python", bare.python, home=home)


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def provider_finding(home):
    report = holographic("doctor", "--json", "--python", sys.executable, home=home)
    return json.loads(report.out)["findings"][0]


def test_install_changes_one_word_of_the_config_and_can_be_run_twice(install, home):
    (home / "config.yaml").write_text(CONFIG)
    plugin = home / "plugins" / "holographic"

    assert "in place of honcho" in install().out
    first = files_in(home)
    (plugin / "left_by_an_older_release.py").touch()
    assert install().status == 0

    assert (home / "config.yaml").read_text() == CONFIG.replace("honcho", "holographic")
    assert files_in(home) == first
    assert {"provider.py", "store/layout.py", "skills/tidy-memory/SKILL.md", "data/NOTICE"} <= files_in(plugin)
    assert {path.name for path in plugin.glob("*.py")} == {path.name for path in ROOT.glob("*.py")}
    assert not any((plugin / name).exists() for name in ("tests", "bench", "scripts", ".git"))


def test_the_dependencies_are_those_of_hermes_interpreter_not_ours(install, bare):
    def advised():
        return [shlex.split(line) for line in install().out.splitlines() if "pip install" in line]

    wanted = list(hermes.REQUIREMENTS.values())
    assert advised() == [["uv", "pip", "install", "--python", str(bare.python), *wanted]]

    for module, text in {"pip": "", "yaml": "", "snowballstemmer": "", "numpy": "raise OSError('bad build')"}.items():
        (bare.packages / f"{module}.py").write_text(text)
    assert advised() == [[str(bare.python), "-m", "pip", "install", hermes.REQUIREMENTS["numpy"]]]

    (bare.packages / "numpy.py").write_text("")
    assert advised() == []


def test_in_a_hermes_without_pyyaml_doctor_still_runs_and_gives_the_command(home, bare):
    (home / "config.yaml").write_text(CONFIG)

    done = subprocess.run(
        [bare.python, *PROGRAM[1:], "doctor", "--home", home, "--python", bare.python], capture_output=True, text=True
    )

    assert done.returncode == 1
    assert "Cure: uv pip install" in done.stdout
    assert "pyyaml>=" in done.stdout


def test_what_install_checks_is_what_the_project_declares():
    assert set(hermes.REQUIREMENTS.values()) == {need for need in PROJECT["dependencies"] if "PyStemmer" not in need}
    assert list(hermes.LOCAL_MODEL_REQUIREMENTS.values()) == PROJECT["optional-dependencies"]["local"]
    assert version() == PROJECT["version"]


@pytest.mark.parametrize(
    "launcher",
    [
        '#!/usr/bin/env bash\nunset PYTHONPATH\nexec "{bin}/hermes" "$@"\n',
        "#!/bin/sh\n'''exec' \"{bin}/python\" \"$0\" \"$@\"\n' '''\n",
        "#!{link}/bin/python3\nfrom hermes_cli.main import main\n",
    ],
)
def test_hermes_interpreter_is_found_behind_its_command(home, bare, tmp_path, monkeypatch, launcher):
    (tmp_path / "link").symlink_to(bare.python.parent.parent)
    (tmp_path / "hermes").write_text(launcher.format(bin=bare.python.parent, link=tmp_path / "link"))
    (tmp_path / "hermes").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))

    (advice,) = [line for line in holographic("install", home=home).out.splitlines() if "pip install" in line]

    assert str(tmp_path) in advice


def test_without_a_hermes_to_ask_the_name_that_always_works_is_taken(home, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    (home / "profiles" / "work").mkdir(parents=True)

    said = holographic("install", home=home).out

    assert "Hermes was not found" in said
    assert f"--home {home / 'profiles' / 'work'}" in said
    assert yaml.safe_load((home / "config.yaml").read_text()) == {"memory": {"provider": "holographic_plus"}}


def test_after_hermes_drops_its_own_a_second_install_takes_the_plain_name(install, home, bare):
    bundled = bare.packages / "plugins" / "memory" / "holographic"
    bundled.mkdir(parents=True)
    (bundled / "__init__.py").touch()
    assert "ours is called holographic_plus" in install().out

    shutil.rmtree(bundled)
    install()

    assert [folder.name for folder in (home / "plugins").iterdir()] == ["holographic"]
    assert hermes.selected_provider(home) == "holographic"


def test_another_plugin_of_our_name_is_moved_aside_whole(install, home):
    theirs = home / "plugins" / "holographic"
    theirs.mkdir(parents=True)
    (theirs / "__init__.py").write_text("# The community's MemoryProvider")

    assert "Moved what was in" in install().out

    assert hermes.is_ours(theirs)
    assert files_in(home / "plugins-replaced") == {"holographic/__init__.py"}


def test_a_store_kept_in_the_plugins_folder_stops_the_install(install, home):
    install()
    store = home / "plugins" / "holographic" / "facts.db"
    holographic("add", "Ana drinks tea", "--store", store, home=home)

    assert "holds a database" in install().err
    assert store.exists()


def test_a_broken_config_or_a_wrong_interpreter_changes_nothing(install, home, tmp_path):
    assert holographic("install", "--python", tmp_path / "absent", home=home).status == 1
    (home / "config.yaml").write_text("memory: [")

    assert "not valid YAML" in install().err
    assert files_in(home) == {"config.yaml"}


def test_beside_the_bundled_provider_ours_loads_as_holographic_plus(tmp_path):
    with Hermes(tmp_path, hide_bundled=False) as host:
        run = partial(holographic, home=host.home)
        assert "its own bundled provider" in provider_finding(host.home)["text"]

        said = run("install", "--python", sys.executable).out
        run("add", "The staging database listens on port 6543")

        assert "ours is called holographic_plus" in said
        assert "pip install" not in said
        assert provider_finding(host.home)["level"] == "ok"
        stats = host.run("holographic_plus", "stats", "--json")
        assert (stats.returncode, json.loads(stats.stdout)["facts"]) == (0, 1)
        (request,) = host.chat("Which port does the staging database use?")
        assert "- #1 [0.6] The staging database listens on port 6543" in request["messages"][-1]["content"]


def test_hermes_installs_the_plugin_from_a_repository_and_runs_its_commands(tmp_path):
    repository = shutil.copytree(ROOT, tmp_path / "any-name", ignore=NOT_COPIED)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Release", "--no-gpg-sign"]):
        subprocess.run([*git, *step], check=True)

    with Hermes(tmp_path) as host:
        installed = host.run("plugins", "install", repository.as_uri())
        assert installed.returncode == 0, installed.stdout
        holographic("add", "Ana drinks tea", home=host.home)

        stats, failed = host.run("holographic", "stats"), host.run("holographic", "show", "7")

        assert (stats.returncode, stats.stdout.split()[:2]) == (0, ["facts", "1"])
        assert (failed.returncode, failed.stdout) == (1, "")
        assert "#7 does not exist" in failed.stderr

        # Where Hermes bundles its own, that clone never loads, and docs/install.md gives this way out.
        rescue = [sys.executable, "-m", "holographic.commands", "install", "--home", host.home]
        subprocess.run([*rescue, "--python", sys.executable], cwd=host.home / "plugins", check=True)
        assert hermes.is_ours(host.home / "plugins" / "holographic_plus")


def test_the_built_wheel_works_outside_the_checkout(tmp_path, bare):
    pytest.importorskip("pip")
    source, target = shutil.copytree(ROOT, tmp_path / "source", ignore=NOT_COPIED), tmp_path / "target"
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, source], cwd=tmp_path, check=True)
    shutil.rmtree(source)
    (wheel,) = tmp_path.glob("hermes_holographic-*.whl")
    subprocess.run([*pip, "install", "--no-deps", "--no-compile", "--target", target, wheel], cwd=tmp_path, check=True)

    def run(*arguments):
        variables = os.environ | {"PYTHONPATH": str(target), "HERMES_HOME": str(tmp_path / "home")}
        return subprocess.check_output(
            [target / "bin" / "holographic", *arguments], cwd=tmp_path, env=variables, text=True
        )

    (tmp_path / "facts.txt").write_text("My brother Tomas lives in Lisbon\nMein Hund heißt Bello\n", "utf-8")
    run("import", "facts.txt")
    assert "Tomas lives in Lisbon" in run("recall", "Where does my brother live?")
    run("export", "all.jsonl")
    run("import", "all.jsonl", "--store", "second.db")
    assert run("list", "--json", "--store", "second.db") == run("list", "--json")
    run("map", "map.html")
    assert "Bello" in (tmp_path / "map.html").read_text("utf-8")

    run("install", "--python", bare.python)
    holographic("install", "--python", bare.python, home=tmp_path / "from-checkout")
    from_wheel, from_checkout = (files_in(tmp_path / name / "plugins") for name in ("home", "from-checkout"))
    assert from_checkout - from_wheel == {f"holographic/{name}" for name in ("LICENSE", "README.md", "pyproject.toml")}
