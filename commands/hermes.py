"""Finding the Hermes on this machine and asking its interpreter what it has, which may not be what ours has."""

from __future__ import annotations

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ..config.profile import read_config
from ..model.errors import InvalidArgument
from .opening import path

NAME, SECOND_NAME = "holographic", "holographic_plus"
# By the module that each gives. PyStemmer only makes snowballstemmer quicker, so its absence is no fault.
REQUIREMENTS = {"numpy": "numpy>=1.26,<3", "snowballstemmer": "snowballstemmer>=3.1.1,<4", "yaml": "pyyaml>=6.0.1,<7"}
LOCAL_MODEL_REQUIREMENTS = {
    "huggingface_hub": "huggingface_hub>=0.26,<3",
    "onnxruntime": "onnxruntime>=1.18,<2",
    "tokenizers": "tokenizers>=0.20,<2",
}
PROBE_SECONDS = 60
# What an interpreter needs to start and to find its packages. It is given no keys.
PROBE_VARIABLES = ("PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA")
LAUNCHER_BYTES = 4096

# Runs in Hermes' interpreter. Its arguments: a provider to look up, the file that marks it as ours, modules to try.
PROBE = """
import importlib, importlib.util, json, pathlib, sys

provider, ours, *modules = sys.argv[1:]
root = pathlib.Path(importlib.util.find_spec("hermes_cli").origin).parent.parent

def works(attempt):
    try:
        return bool(attempt())
    except Exception:
        return False

answer = {
    "bundled": (root / "plugins" / "memory" / "holographic" / "__init__.py").exists(),
    "has_pip": importlib.util.find_spec("pip") is not None,
    "missing": [module for module in modules if not works(lambda: importlib.import_module(module))],
}
if provider:
    loader = importlib.import_module("plugins.memory")
    folder = loader.find_provider_dir(provider)
    answer["folder"] = folder and str(folder)
    if folder and (folder / ours).exists():
        answer["loads"] = works(lambda: loader.load_memory_provider(provider))
print("\\n" + json.dumps(answer))
"""
OUR_MARK = "commands/hermes.py"  # Both earlier providers have our name in their manifests, and neither has this file.


@dataclass(frozen=True, slots=True)
class Hermes:
    python: Path
    bundles_its_own: bool
    has_pip: bool
    missing: tuple[str, ...]  # Our requirements that its interpreter cannot import.
    provider_folder: Path | None = None  # Where it finds the provider that was asked about.
    provider_loads: bool = False  # Tried only if that one is ours.

    @property
    def install_command(self) -> str:
        """What to type to add the missing requirements."""
        python = str(self.python)
        words = [python, "-m", "pip", "install"] if self.has_pip else ["uv", "pip", "install", "--python", python]
        if os.name == "nt":
            return " ".join([subprocess.list2cmdline(words), *(f'"{wanted}"' for wanted in self.missing)])
        return shlex.join([*words, *self.missing])


def add_python_option(parser: ArgumentParser) -> None:
    parser.add_argument("--python", type=path, metavar="PATH", help="Hermes' interpreter, if it is not found")


def is_ours(folder: Path) -> bool:
    return (folder / OUR_MARK).is_file()


def selected_provider(home: Path) -> str:
    memory = read_config(home).get("memory")
    return str(memory.get("provider") or "") if isinstance(memory, Mapping) else ""


def is_disabled(home: Path, name: str) -> bool:
    plugins = read_config(home).get("plugins")
    disabled = plugins.get("disabled") if isinstance(plugins, Mapping) else None
    return isinstance(disabled, list) and name in disabled


def find(
    args: Namespace, home: Path, provider: str = "", requirements: Mapping[str, str] = REQUIREMENTS
) -> Hermes | None:
    if args.python:
        if hermes := _ask(args.python, home, provider, requirements):
            return hermes
        raise InvalidArgument(f"{args.python} is not a Python interpreter that can import Hermes.")
    pythons = [Path(sys.executable)] if args.inside_hermes else dict.fromkeys(_interpreters(home))
    return next(filter(None, (_ask(python, home, provider, requirements) for python in pythons)), None)


def _interpreters(home: Path) -> Iterator[Path]:
    """The likeliest first: behind the `hermes` command, where Hermes' installer puts it, and our own."""
    if command := shutil.which("hermes"):
        yield from _behind(Path(command))
    root = home.parent.parent if home.parent.name == "profiles" else home
    for environment in ("venv", ".venv"):
        yield root / "hermes-agent" / environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    yield Path(sys.executable)


def _behind(command: Path) -> Iterator[Path]:
    """A launcher names its interpreter in its first line, or is a shell script that names the real launcher."""
    try:
        with command.open("rb") as file:
            text = file.read(LAUNCHER_BYTES).decode(errors="replace")
    except OSError:
        return
    if text.startswith("#!"):
        for quoted, bare in re.findall(r"""["'](/[^"'\n]+)["']|(?<![^\s!])(/[^\s"']+)""", text):
            named = Path(quoted or bare)
            if re.fullmatch(r"python[\d.]*", named.name):
                yield named
            elif named.name == "hermes":
                yield named.with_name("python")
    yield command.resolve().with_name("python.exe" if os.name == "nt" else "python")


def _ask(python: Path, home: Path, provider: str, requirements: Mapping[str, str]) -> Hermes | None:
    # -P keeps out the working directory, where `tools` and `cli` may not be Hermes'.
    command = [str(python), "-B", "-P", "-c", PROBE, provider, OUR_MARK, *requirements]
    variables = {name: value for name in PROBE_VARIABLES if (value := os.getenv(name))}
    try:
        done = subprocess.run(
            command,
            env=variables | {"HERMES_HOME": str(home)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=PROBE_SECONDS,
            check=True,
        )
        answer = json.loads(done.stdout.rstrip().rpartition(b"\n")[2])
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    missing = tuple(requirements[module] for module in answer["missing"])
    folder = Path(answer["folder"]) if answer.get("folder") else None
    return Hermes(python, answer["bundled"], answer["has_pip"], missing, folder, answer.get("loads", False))
